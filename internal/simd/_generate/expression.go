package main

import (
	"math"

	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// value is an operand for each vector of an unrolled loop body, so that their
// instructions interleave.
type value []Op

// expression builds one loop body of an element-wise kernel.
type expression struct {
	t       *target
	vectors int
	mask    reg.Register
	slices  []Mem
	scalars []Op
}

func (e *expression) each(f func(i int) Op) value {
	v := make(value, e.vectors)
	for i := range v {
		v[i] = f(i)
	}
	return v
}

func (e *expression) same(op Op) value       { return e.each(func(int) Op { return op }) }
func (e *expression) pattern(b uint64) value { return e.same(e.t.pattern(b)) }
func (e *expression) number(c float64) value { return e.pattern(e.t.bits(c)) }
func (e *expression) scalar(index int) value { return e.same(e.scalars[index]) }
func (e *expression) at(slice, i int) Mem    { return e.slices[slice].Offset(i * e.t.width) }
func (e *expression) mantissa() int          { return pick(e.t, 23, 52) }
func (e *expression) bias() float64          { return pick(e.t, 127.0, 1023) }

// load reads a slice. A kernel loads all before it stores, as slices may be the same.
func (e *expression) load(slice int) value {
	return e.each(func(i int) Op { return e.t.load(e.at(slice, i), e.mask) })
}

func (e *expression) store(slice int, v value) {
	for i := range v {
		e.t.store(v[i], e.at(slice, i), e.mask)
	}
}

// held returns v in registers.
func (e *expression) held(v value) value {
	if IsMem(v[0]) {
		return e.same(e.t.load(v[0], nil))
	}
	return v
}

// apply returns a op b.
func (e *expression) apply(op func(...Op), a, b value) value {
	a = e.held(a)
	return e.each(func(i int) Op {
		result := e.t.vector()
		op(b[i], a[i], result)
		return result
	})
}

func (t *target) plus() func(...Op)  { return pick(t, t.VADDPS, t.VADDPD) }
func (t *target) least() func(...Op) { return pick(t, t.VMINPS, t.VMINPD) }
func (t *target) most() func(...Op)  { return pick(t, t.VMAXPS, t.VMAXPD) }

func (e *expression) add(a, b value) value { return e.apply(e.t.plus(), a, b) }
func (e *expression) sub(a, b value) value { return e.apply(pick(e.t, e.t.VSUBPS, e.t.VSUBPD), a, b) }
func (e *expression) mul(a, b value) value { return e.apply(pick(e.t, e.t.VMULPS, e.t.VMULPD), a, b) }
func (e *expression) div(a, b value) value { return e.apply(pick(e.t, e.t.VDIVPS, e.t.VDIVPD), a, b) }
func (e *expression) and(a, b value) value { return e.apply(e.t.VANDPS, a, b) }
func (e *expression) or(a, b value) value  { return e.apply(e.t.VORPS, a, b) }
func (e *expression) neg(a value) value    { return e.apply(e.t.VXORPS, a, e.pattern(1<<(8*e.t.size-1))) }
func (e *expression) abs(a value) value    { return e.and(a, e.pattern(1<<(8*e.t.size-1)-1)) }

// atLeast and atMost bound x, and keep it if it is NaN.
func (e *expression) atLeast(x, floor value) value  { return e.apply(e.t.most(), floor, x) }
func (e *expression) atMost(x, ceiling value) value { return e.apply(e.t.least(), ceiling, x) }

// addBits adds as integers.
func (e *expression) addBits(a value, bits uint64) value {
	return e.apply(pick(e.t, e.t.VPADDD, e.t.VPADDQ), a, e.pattern(bits))
}

// shift moves the bits of x by the length of the mantissa.
func (e *expression) shift(op func(...Op), x value) value {
	return e.apply(op, x, e.same(U8(e.mantissa())))
}

func (e *expression) sqrt(x value) value {
	return e.each(func(i int) Op {
		result := e.t.vector()
		pick(e.t, e.t.VSQRTPS, e.t.VSQRTPD)(x[i], result)
		return result
	})
}

func (e *expression) copy(x value) value {
	return e.each(func(i int) Op { return e.t.load(x[i], nil) })
}

// accumulate adds a b to sum in place, with one rounding, and returns sum.
func (e *expression) accumulate(sum, a, b value) value {
	a = e.held(a)
	for i := range sum {
		pick(e.t, e.t.VFMADD231PS, e.t.VFMADD231PD)(b[i], a[i], sum[i])
	}
	return sum
}

// fma returns a b + c, with one rounding.
func (e *expression) fma(a, b, c value) value { return e.accumulate(e.copy(c), a, b) }

// polynomial returns the sum of coefficient(k) x^k for k <= degree, by Horner's rule.
func (e *expression) polynomial(x value, degree int, coefficient func(k int) float64) value {
	p := e.copy(e.number(coefficient(degree)))
	for k := degree - 1; k >= 0; k-- {
		for i, c := range e.number(coefficient(k)) {
			pick(e.t, e.t.VFMADD213PS, e.t.VFMADD213PD)(c, x[i], p[i])
		}
	}
	return p
}

// expLimit bounds the argument of exp. Beyond it, exp gives 0 and infinity.
func (e *expression) expLimit() (low, high float64) {
	return -e.bias() * math.Ln2, (e.bias() + 1) * math.Ln2
}

// exp returns 2^n exp(r), with n = round(x / ln 2), r = x - n ln 2 and a Taylor
// series in r. Adding 1.5 2^mantissa + bias rounds n and leaves the exponent of
// 2^n in the last bits. x lies within expLimit.
func (e *expression) exp(x value) value {
	rounder := e.number(math.Ldexp(1.5, e.mantissa()) + e.bias())
	const single, double = 0.693359375, 0x1.62e42feep-1 // leading bits of ln 2
	exponent := e.fma(x, e.number(math.Log2E), rounder)
	n := e.sub(exponent, rounder)
	r := e.fma(n, e.number(pick(e.t, -single, -double)), x)
	e.accumulate(r, n, e.number(pick(e.t, single-math.Ln2, double-math.Ln2)))
	series := e.polynomial(r, pick(e.t, 7, 12), func(k int) float64 { return 1 / math.Gamma(float64(k+1)) })
	return e.mul(series, e.shift(pick(e.t, e.t.VPSLLD, e.t.VPSLLQ), exponent))
}

// logRatio returns ln((1+s) / (1-s)) = 2 (s + s³/3 + s⁵/5 ...), for |s| <= bound.
func (e *expression) logRatio(s value, bound float64) value {
	degree := int(float64(e.mantissa()) * math.Ln2 / math.Log(1/(bound*bound)))
	return e.mul(s, e.polynomial(e.mul(s, s), degree, func(k int) float64 { return 2 / float64(2*k+1) }))
}

// log returns n ln 2 + ln m, where x = 2^n m and m lies between √½ and √2.
func (e *expression) log(x value) value {
	root, one := e.t.bits(math.Sqrt(0.5)), e.number(1)
	integer := math.Ldexp(1, e.mantissa())
	moved := e.addBits(x, e.t.bits(1)-root)
	n := e.sub(e.or(e.shift(pick(e.t, e.t.VPSRLD, e.t.VPSRLQ), moved), e.number(integer)), e.number(integer+e.bias()))
	m := e.addBits(e.and(moved, e.pattern(1<<e.mantissa()-1)), root)
	result := e.accumulate(e.logRatio(e.div(e.sub(m, one), e.add(m, one)), 0.1716), n, e.number(math.Ln2))
	return e.accumulate(result, x, e.number(0)) // NaN stays NaN
}
