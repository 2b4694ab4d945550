package main

import (
	"math"

	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// stream describes a kernel that passes once over its slices. Slices and scalars
// are numbered in the order of the exported function's arguments.
type stream struct {
	name                    string
	slices, scalars, unroll int
	// An element-wise kernel has a body.
	body func(e *expression)
	// A reduction has a step, which returns the new running value, and the operation that joins two of those.
	step func(e *expression, running value) value
	join func(t *target) func(...Op)
}

// tailLimit is where the activation functions and the Matérn kernel are cut off, at exp(-40).
const tailLimit = 40

var streams = []stream{
	{name: "dot", slices: 2, unroll: 4, join: (*target).plus, step: func(e *expression, sum value) value {
		return e.accumulate(sum, e.load(0), e.load(1))
	}},
	{name: "sum", slices: 1, unroll: 4, join: (*target).plus, step: func(e *expression, sum value) value {
		return e.add(sum, e.load(0))
	}},
	{name: "min", slices: 1, unroll: 4, join: (*target).least, step: func(e *expression, least value) value {
		return e.atMost(least, e.load(0))
	}},
	{name: "max", slices: 1, unroll: 4, join: (*target).most, step: func(e *expression, most value) value {
		return e.atLeast(most, e.load(0))
	}},
	{name: "squaredDistance", slices: 2, unroll: 4, join: (*target).plus, step: func(e *expression, sum value) value {
		d := e.sub(e.load(0), e.load(1))
		return e.accumulate(sum, d, d)
	}},
	{name: "manhattan", slices: 2, unroll: 4, join: (*target).plus, step: func(e *expression, sum value) value {
		return e.add(sum, e.abs(e.sub(e.load(0), e.load(1))))
	}},
	{name: "axpy", slices: 2, scalars: 1, unroll: 4, body: func(e *expression) {
		e.store(0, e.accumulate(e.load(0), e.scalar(0), e.load(1)))
	}},
	{name: "affine", slices: 2, scalars: 2, unroll: 4, body: func(e *expression) {
		e.store(0, e.fma(e.scalar(0), e.load(1), e.scalar(1)))
	}},
	{name: "combine", slices: 3, scalars: 3, unroll: 2, body: func(e *expression) {
		e.store(0, e.accumulate(e.fma(e.scalar(0), e.load(1), e.scalar(2)), e.scalar(1), e.load(2)))
	}},
	{name: "prod", slices: 3, unroll: 4, body: func(e *expression) { e.store(0, e.mul(e.load(1), e.load(2))) }},
	{name: "prodAdd", slices: 3, scalars: 1, unroll: 2, body: func(e *expression) {
		e.store(0, e.accumulate(e.load(0), e.mul(e.scalar(0), e.load(1)), e.load(2)))
	}},
	{name: "addSign", slices: 3, scalars: 1, unroll: 2, body: func(e *expression) {
		steep := e.mul(e.sub(e.load(1), e.load(2)), e.number(pick(e.t, math.MaxFloat32, math.MaxFloat64)))
		e.store(0, e.accumulate(e.load(0), e.scalar(0), e.atMost(e.atLeast(steep, e.number(-1)), e.number(1))))
	}},
	{name: "addDistance", slices: 2, scalars: 1, unroll: 2, body: func(e *expression) {
		e.store(0, e.add(e.load(0), e.abs(e.sub(e.load(1), e.scalar(0)))))
	}},
	{name: "quot", slices: 3, unroll: 1, body: func(e *expression) { e.store(0, e.div(e.load(1), e.load(2))) }},
	{name: "lesser", slices: 3, unroll: 2, body: func(e *expression) { e.store(0, e.atMost(e.load(1), e.load(2))) }},
	{name: "rotate", slices: 2, scalars: 3, unroll: 2, body: func(e *expression) {
		x, y := e.load(0), e.load(1)
		e.store(0, e.accumulate(e.mul(e.scalar(0), x), e.scalar(2), y))
		e.store(1, e.accumulate(e.mul(e.scalar(0), y), e.scalar(1), x))
	}},
	{name: "sqrt", slices: 2, scalars: 1, unroll: 1, body: func(e *expression) {
		e.store(0, e.sqrt(e.atLeast(e.load(1), e.scalar(0))))
	}},
	{name: "exp", slices: 2, scalars: 3, unroll: 4, body: func(e *expression) {
		low, high := e.expLimit()
		x := e.atLeast(e.fma(e.scalar(0), e.load(1), e.scalar(1)), e.scalar(2))
		e.store(0, e.exp(e.atMost(e.atLeast(x, e.number(low)), e.number(high))))
	}},
	{name: "log", slices: 2, unroll: 2, body: func(e *expression) { e.store(0, e.log(e.load(1))) }},
	{name: "silu", slices: 3, unroll: 4, body: func(e *expression) {
		x, one := e.atLeast(e.load(2), e.number(-tailLimit)), e.number(1)
		s := e.div(one, e.add(e.exp(e.neg(e.atMost(x, e.number(tailLimit)))), one))
		y := e.mul(x, s)
		e.store(0, y)
		e.store(1, e.fma(y, e.sub(one, s), s))
	}},
	{name: "elu", slices: 3, unroll: 4, body: func(e *expression) {
		x := e.load(2)
		slope := e.exp(e.atLeast(e.atMost(x, e.number(0)), e.number(-tailLimit)))
		e.store(0, e.add(e.atLeast(x, e.number(0)), e.sub(slope, e.number(1))))
		e.store(1, slope)
	}},
	{name: "softplus", slices: 3, unroll: 2, body: func(e *expression) {
		x, one := e.atLeast(e.load(2), e.number(-tailLimit)), e.number(1)
		q := e.exp(e.neg(e.atMost(e.abs(x), e.number(tailLimit))))
		e.store(0, e.add(e.atLeast(x, e.number(0)), e.logRatio(e.div(q, e.add(q, e.number(2))), 1.0/3)))
		// The numerator is q for negative x and 1 for positive x.
		e.store(1, e.div(e.atMost(e.atLeast(e.mul(x, e.number(1e20)), q), one), e.add(q, one)))
	}},
	{name: "adam", slices: 4, scalars: 4, unroll: 1, body: func(e *expression) {
		w, m, v, g := e.load(0), e.load(1), e.load(2), e.load(3)
		e.store(1, e.accumulate(m, e.scalar(1), e.sub(g, m)))
		e.store(2, e.accumulate(v, e.scalar(2), e.sub(e.mul(g, g), v)))
		e.store(0, e.sub(w, e.div(e.mul(e.scalar(0), m), e.add(e.sqrt(v), e.scalar(3)))))
	}},
	{name: "matern52", slices: 3, unroll: 4, body: func(e *expression) {
		s := e.sqrt(e.mul(e.atLeast(e.load(2), e.number(0)), e.number(5)))
		s = e.atMost(s, e.number(tailLimit))
		decay, linear := e.exp(e.neg(s)), e.add(s, e.number(1))
		e.store(0, e.mul(e.fma(e.mul(s, s), e.number(1.0/3), linear), decay))
		e.store(1, e.mul(e.mul(linear, e.number(-5.0/6)), decay))
	}},
}

// stream emits s. Each lane of a reduction starts from the result in the argument block.
func (t *target) stream(s stream) string {
	name := t.begin(s.name, "stream")
	n, at, spare := reg.RCX, reg.RDX, reg.RBX
	t.MOVQ(t.field("n"), n)
	e := expression{t: t}
	for i, base := range []reg.Register{reg.RDI, reg.RSI, reg.R8, reg.R9}[:s.slices] {
		t.MOVQ(t.field("slices").Offset(8*i), base)
		e.slices = append(e.slices, Mem{Base: base, Index: at, Scale: 1})
	}
	for i := range s.scalars {
		e.scalars = append(e.scalars, t.scalar(t.field("scalars").Offset(8*i)))
	}
	if s.body != nil {
		t.sweep(n, at, spare, s.unroll, func(vectors int, mask reg.Register) {
			e.vectors, e.mask = vectors, mask
			s.body(&e)
		})
		t.end()
		return name
	}

	total := t.scalar(t.field("result"))
	running := value{total}
	for len(running) < s.unroll {
		running = append(running, t.load(total, nil))
	}
	t.sweep(n, at, spare, s.unroll, func(vectors int, mask reg.Register) {
		e.vectors, e.mask = vectors, mask
		for i, next := range s.step(&e, running[:vectors]) {
			if next != running[i] {
				t.merge(next, running[i], mask)
			}
		}
	})
	for count := s.unroll / 2; count > 0; count /= 2 {
		for i := range count {
			s.join(t)(running[i+count], running[i], running[i])
		}
	}
	result := t.fold(s.join(t), total)
	if t.size == 4 {
		t.VCVTSS2SD(result, result, result)
	}
	t.VMOVSD(result, t.field("result"))
	t.end()
	return name
}

// below emits the search for the first element that is less than the scalar, and
// lowers n to its index. A hit in a lane beyond the mask leaves n no lower.
func (t *target) below() string {
	const less = 0x11 // false for NaN
	name := t.begin("below", "stream")
	n, at, hits, x := reg.RCX, reg.RDX, reg.RBX, reg.RSI
	t.MOVQ(t.field("n"), n)
	t.MOVQ(t.field("slices"), x)
	limit := t.scalar(t.field("scalars"))
	t.sweep(n, at, hits, 1, func(_ int, mask reg.Register) {
		v := t.load(Mem{Base: x, Index: at, Scale: 1}, mask)
		if compare := pick(t, t.VCMPPS, t.VCMPPD); t.wide() {
			k := t.K()
			compare(U8(less), limit, v, k)
			t.KMOVW(k, hits.As32())
		} else {
			compare(U8(less), limit, v, v)
			pick(t, t.VMOVMSKPS, t.VMOVMSKPD)(v, hits.As32())
		}
		t.TESTL(hits.As32(), hits.As32())
		t.JNE(LabelRef("hit"))
	})
	t.end()
	t.Label("hit")
	t.TZCNTL(hits.As32(), hits.As32())
	t.SHRQ(U8(pick(t, 2, 3)), at)
	t.ADDQ(hits, at)
	t.MOVQ(at, t.field("n"))
	t.end()
	return name
}
