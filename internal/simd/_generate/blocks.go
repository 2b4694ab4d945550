package main

import (
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// pack emits the copy of two vectors from each of depth rows of b to consecutive memory at c.
func (t *target) pack() string {
	name := t.begin("pack", "block")
	from, to, depth := Mem{Base: reg.RSI}, Mem{Base: reg.RDI}, reg.RCX
	t.MOVQ(t.field("b"), from.Base)
	t.MOVQ(t.field("c"), to.Base)
	t.MOVQ(t.field("depth"), depth)
	t.repeat("row", depth, func() {
		for j := range 2 {
			t.store(t.load(from.Offset(j*t.width), nil), to.Offset(j*t.width), nil)
		}
		t.ADDQ(t.field("bStride"), from.Base)
		t.ADDQ(U32(2*t.width), to.Base)
	})
	t.end()
	return name
}

// transpose emits c = the transpose of a, which has as many rows as there are
// elements in 32 bytes, and count groups of 16 bytes in a row. Each register is
// loaded with halves from two rows, so that no shuffle crosses its middle.
func (t *target) transpose() string {
	name := t.begin("transpose", "block")
	side, count, c, cStride := 16/t.size, reg.RCX, reg.RBX, reg.RDX
	a := t.rowAddresses(t.field("aStride"), 2*side)
	bases := a.start(t, t.field("a"), 2*side)
	t.MOVQ(t.field("c"), c)
	t.MOVQ(t.field("cStride"), cStride)
	t.MOVQ(t.field("count"), count)
	t.repeat("group", count, func() {
		v := make([]reg.VecVirtual, side)
		for i := range v {
			v[i] = t.YMM()
			t.VMOVUPS(a.row(i), v[i].AsX())
			t.VINSERTF128(U8(1), a.row(i+side), v[i], v[i])
		}
		for range side / 2 { // log2(side) perfect shuffles
			var mixed []reg.VecVirtual
			for i := range side / 2 {
				low, high := t.YMM(), t.YMM()
				pick(t, t.VUNPCKLPS, t.VUNPCKLPD)(v[i+side/2], v[i], low)
				pick(t, t.VUNPCKHPS, t.VUNPCKHPD)(v[i+side/2], v[i], high)
				mixed = append(mixed, low, high)
			}
			v = mixed
		}
		for _, column := range v {
			t.VMOVUPS(column, Mem{Base: c})
			t.ADDQ(cStride, c)
		}
		for _, base := range bases {
			t.ADDQ(U8(16), base)
		}
	})
	t.end()
	return name
}

// substitute emits forward substitution on count <= 8 rows of c, depth long and
// one vector at a time. a holds the rows of the triangle one after another, with
// the diagonal inverted.
func (t *target) substitute() string {
	name := t.begin("substitute", "block")
	n, at, spare, triangle, row, count := reg.RCX, reg.RDX, reg.RBX, reg.RSI, reg.RDI, reg.R8
	t.MOVQ(t.field("a"), triangle)
	t.MOVQ(t.field("depth"), n)
	t.MOVQ(t.field("count"), count)
	t.sweep(n, at, spare, 1, func(_ int, mask reg.Register) {
		done, factor := "solved", Mem{Base: triangle}
		if mask != nil {
			done = "solvedRest"
		}
		var solved []Op
		t.MOVQ(t.field("c"), row)
		for i := range 8 {
			place := Mem{Base: row, Index: at, Scale: 1}
			x := t.load(place, mask)
			for j, earlier := range solved {
				pick(t, t.VFNMADD231PS, t.VFNMADD231PD)(earlier, t.broadcast(factor.Offset(j*t.size)), x)
			}
			pick(t, t.VMULPS, t.VMULPD)(t.broadcast(factor.Offset(i*t.size)), x, x)
			t.store(x, place, mask)
			solved, factor = append(solved, x), factor.Offset((i+1)*t.size)
			t.CMPQ(count, U8(i+1))
			t.JE(LabelRef(done))
			t.ADDQ(t.field("cStride"), row)
		}
		t.Label(done)
	})
	t.end()
	return name
}
