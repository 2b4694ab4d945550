package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// rowAddresses reaches up to twelve rows from two base registers and the
// multiples 1, 3 and 5 of the stride.
type rowAddresses struct {
	bases   [2]reg.GPPhysical
	strides [3]reg.GPPhysical
}

func (t *target) rowAddresses(stride Mem, rows int) rowAddresses {
	r := rowAddresses{[2]reg.GPPhysical{reg.RSI, reg.RDI}, [3]reg.GPPhysical{reg.R8, reg.R9, reg.R10}}
	one := r.strides[0]
	t.MOVQ(stride, one)
	if rows > 3 {
		t.LEAQ(Mem{Base: one, Index: one, Scale: 2}, r.strides[1])
	}
	if rows > 5 {
		t.LEAQ(Mem{Base: one, Index: one, Scale: 4}, r.strides[2])
	}
	return r
}

// start points r at the first row, and returns the base registers in use.
func (r rowAddresses) start(t *target, first Op, rows int) []reg.GPPhysical {
	t.MOVQ(first, r.bases[0])
	if rows <= 6 {
		return r.bases[:1]
	}
	t.LEAQ(Mem{Base: r.bases[0], Index: r.strides[1], Scale: 2}, r.bases[1])
	return r.bases[:]
}

func (r rowAddresses) row(i int) Mem {
	m := Mem{Base: r.bases[i/6]}
	if i %= 6; i > 0 {
		m.Index, m.Scale = r.strides[[]int{0, 0, 0, 1, 0, 2}[i]], []uint8{0, 1, 2, 1, 4, 1}[i]
	}
	return m
}

// tile emits the product of count tiles of c, each of rows by vectors, held in
// registers. Tiles of one row follow each other to the right, the others
// downwards. Each element is one chain of fused multiply-adds over the depth,
// so its bits do not depend on the shape of the tile.
func (t *target) tile(rows, vectors int, masked bool) string {
	name := t.begin(fmt.Sprintf("tile%dx%d%s", rows, vectors, map[bool]string{true: "Masked"}[masked]), "block")
	b, bStride, aStep, depth, c := reg.RBX, reg.RDX, reg.R11, reg.RCX, reg.R12
	masks := make([]reg.Register, vectors)
	if masked {
		t.MOVQ(t.field("lanes"), depth)
		masks[vectors-1] = t.mask(depth, b)
	}
	a := t.rowAddresses(t.field("aStride"), rows)
	t.MOVQ(t.field("aStep"), aStep)
	t.MOVQ(t.field("bStride"), bStride)
	sums := make([][]Op, rows)
	eachOfC := func(do func(sum Op, at Mem, mask reg.Register)) {
		t.MOVQ(t.field("c"), c)
		for i := range rows {
			if i > 0 {
				t.ADDQ(t.field("cStride"), c)
			}
			for j, sum := range sums[i] {
				do(sum, Mem{Base: c, Disp: j * t.width}, masks[j])
			}
		}
	}
	t.Label("tile")
	for i := range sums {
		for range vectors {
			sums[i] = append(sums[i], t.zero())
		}
	}
	if rows >= 4 { // the first and the last byte of each row
		eachOfC(func(_ Op, at Mem, _ reg.Register) { t.PREFETCHT0(at.Offset(max(at.Disp-1, 0))) })
	}
	bases := a.start(t, t.field("a"), rows)
	t.MOVQ(t.field("b"), b)
	t.MOVQ(t.field("depth"), depth)
	t.repeat("depth", depth, func() {
		factors := make([]Op, vectors)
		for j := range factors {
			if factors[j] = (Mem{Base: b, Disp: j * t.width}); rows > 1 || masks[j] != nil {
				factors[j] = t.load(factors[j], masks[j])
			}
		}
		for i := range rows {
			scale := t.broadcast(a.row(i))
			for j, factor := range factors {
				pick(t, t.VFMADD231PS, t.VFMADD231PD)(factor, scale, sums[i][j])
			}
		}
		t.ADDQ(bStride, b)
		for _, base := range bases {
			t.ADDQ(aStep, base)
		}
	})
	t.CMPB(t.field("add"), U8(0))
	t.JE(LabelRef("store"))
	alpha := t.scalar(t.field("alpha"))
	eachOfC(func(sum Op, at Mem, mask reg.Register) {
		old := Op(at)
		if mask != nil {
			old = t.load(at, mask)
		}
		pick(t, t.VFMADD213PS, t.VFMADD213PD)(old, alpha, sum)
	})
	t.Label("store")
	eachOfC(t.store)
	t.DECQ(t.field("count"))
	t.JE(LabelRef("done")) // the garbage collector must not find a pointer past the last tile
	if rows == 1 {
		t.ADDQ(U32(vectors*t.width), t.field("b"))
		t.ADDQ(U32(vectors*t.width), t.field("c"))
	} else {
		t.ADDQ(t.field("cStride"), c)
		t.MOVQ(c, t.field("c"))
		t.IMUL3Q(U8(rows), a.strides[0], c)
		t.ADDQ(c, t.field("a"))
	}
	t.JMP(LabelRef("tile"))
	t.Label("done")
	t.end()
	return name
}

// dots emits c[i] = the dot product of row i of a with the vector b, for count groups of four rows.
func (t *target) dots() string {
	const rows, unroll = 4, 2
	name := t.begin("dots", "block")
	n, at, spare, b, c := reg.RCX, reg.RDX, reg.RBX, reg.R12, reg.R13
	a := []reg.Register{reg.RSI, reg.RDI, reg.R8, reg.R9}
	t.MOVQ(t.field("a"), reg.R10)
	t.MOVQ(t.field("b"), b)
	t.MOVQ(t.field("c"), c)
	t.repeat("group", t.field("count"), func() {
		var sums [rows][unroll]reg.VecVirtual
		for i, row := range a {
			t.MOVQ(reg.R10, row)
			t.ADDQ(t.field("aStride"), reg.R10)
			sums[i] = [unroll]reg.VecVirtual{t.zero(), t.zero()}
		}
		t.MOVQ(t.field("depth"), n)
		t.sweep(n, at, spare, unroll, func(vectors int, mask reg.Register) {
			for j := range vectors {
				x := t.load(Mem{Base: b, Index: at, Scale: 1, Disp: j * t.width}, mask)
				for i, row := range a {
					factor := t.load(Mem{Base: row, Index: at, Scale: 1, Disp: j * t.width}, mask)
					pick(t, t.VFMADD231PS, t.VFMADD231PD)(factor, x, sums[i][j])
				}
			}
		})
		for i, sum := range sums {
			t.plus()(sum[1], sum[0], sum[0])
			pick(t, t.VMOVSS, t.VMOVSD)(t.fold(t.plus(), sum[0]), Mem{Base: c, Disp: i * t.size})
		}
		t.ADDQ(U8(rows*t.size), c)
	})
	t.end()
	return name
}
