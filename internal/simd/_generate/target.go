package main

import (
	"fmt"
	"math"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// target emits one assembly file. It hides what differs between the instruction
// sets (masks, register width) and between the float types.
type target struct {
	*build.Context
	set         string
	width, size int // bytes of a vector and of an element
	stubs       strings.Builder
	constants   map[uint64]Mem
	ramp        Mem    // 32 bytes of ones, then 32 of zeros: AVX2 masks are windows on it
	block       string // Go type of the current function's argument
}

// args points to the argument block, throughout every kernel.
var args = reg.RAX

func newTarget(set string, width, size int) *target {
	t := &target{Context: build.NewContext(), set: set, width: width, size: size, constants: map[uint64]Mem{}}
	if !t.wide() {
		ones := uint64(math.MaxUint64)
		t.ramp = t.data("ramp", ones, ones, ones, ones, 0, 0, 0, 0)
	}
	return t
}

func (t *target) wide() bool     { return t.width == 64 }
func (t *target) lanes() int     { return t.width / t.size }
func (t *target) suffix() string { return fmt.Sprintf("%sF%d", t.set, 8*t.size) }

// pick chooses by float type.
func pick[V any](t *target, single, double V) V {
	if t.size == 4 {
		return single
	}
	return double
}

// pickSet chooses by instruction set.
func pickSet[V any](t *target, avx2, avx512 V) V {
	if t.wide() {
		return avx512
	}
	return avx2
}

// begin starts a function that takes a pointer to the Go struct named block, and returns its full name.
func (t *target) begin(name, block string) string {
	name += t.suffix()
	fmt.Fprintf(&t.stubs, "func %s(args *%s)\n", name, block)
	t.block = block
	t.Function(name)
	t.Attributes(attr.NOSPLIT)
	t.SignatureExpr("func(args *byte)")
	t.Load(t.Param("args"), args)
	return name
}

func (t *target) end() {
	t.VZEROUPPER()
	t.RET()
}

// field addresses a field of the argument block by its offset in go_asm.h.
func (t *target) field(name string) Mem {
	return Mem{Symbol: Symbol{Name: t.block + "_" + name}, Base: args}
}

func (t *target) data(name string, words ...uint64) Mem {
	m := t.StaticGlobal(name)
	t.DataAttributes(attr.RODATA | attr.NOPTR)
	for _, word := range words {
		t.AppendDatum(U64(word))
	}
	return m
}

// bits returns the bit pattern of v in the target's float type.
func (t *target) bits(v float64) uint64 {
	return pick(t, uint64(math.Float32bits(float32(v))), math.Float64bits(v))
}

// pattern returns a vector in memory with the given bits in each lane.
func (t *target) pattern(bits uint64) Mem {
	if _, ok := t.constants[bits]; !ok {
		words := make([]uint64, t.width/8)
		for i := range words {
			words[i] = pick(t, bits<<32|bits, bits)
		}
		t.constants[bits] = t.data(fmt.Sprintf("x%x", bits), words...)
	}
	return t.constants[bits]
}

func (t *target) vector() reg.VecVirtual { return pickSet(t, t.YMM, t.ZMM)() }

func (t *target) zero() reg.VecVirtual {
	v := t.vector()
	t.VXORPS(v, v, v)
	return v
}

// broadcast returns the element at m in each lane.
func (t *target) broadcast(m Op) reg.VecVirtual {
	v := t.vector()
	pick(t, t.VBROADCASTSS, t.VBROADCASTSD)(m, v)
	return v
}

// scalar returns the float64 at m in each lane, in the target's type.
func (t *target) scalar(m Mem) reg.VecVirtual {
	x := t.XMM()
	t.VMOVSD(m, x)
	if t.size == 4 {
		t.VCVTSD2SS(x, x, x)
	}
	return t.broadcast(x)
}

// mask selects the first count lanes. It overwrites count and spare.
func (t *target) mask(count, spare reg.GPPhysical) reg.Register {
	if t.wide() {
		k := t.K()
		t.MOVQ(I32(-1), spare)
		t.BZHIQ(count, spare, spare)
		t.KMOVW(spare.As32(), k)
		return k
	}
	v := t.vector()
	t.LEAQ(t.ramp, spare)
	t.NEGQ(count)
	t.VMOVUPS(Mem{Base: spare, Index: count, Scale: uint8(t.size), Disp: 32}, v)
	return v
}

// load reads the lanes of the mask, or all if it is nil, and zeroes the others.
func (t *target) load(m Op, mask reg.Register) reg.VecVirtual {
	v := t.vector()
	switch {
	case mask == nil:
		t.VMOVUPS(m, v)
	case t.wide():
		pick(t, t.VMOVUPS_Z, t.VMOVUPD_Z)(m, mask, v)
	default:
		pick(t, t.VMASKMOVPS, t.VMASKMOVPD)(m, mask, v)
	}
	return v
}

// store writes the lanes of the mask, or all if it is nil.
func (t *target) store(v Op, m Mem, mask reg.Register) {
	switch {
	case mask == nil:
		t.VMOVUPS(v, m)
	case t.wide():
		pick(t, t.VMOVUPS, t.VMOVUPD)(v, mask, m)
	default:
		pick(t, t.VMASKMOVPS, t.VMASKMOVPD)(v, mask, m)
	}
}

// merge copies the lanes of the mask, or all if it is nil, from one register to another.
func (t *target) merge(from, to Op, mask reg.Register) {
	switch {
	case mask == nil:
		t.VMOVUPS(from, to)
	case t.wide():
		pick(t, t.VMOVUPS, t.VMOVUPD)(from, mask, to)
	default:
		pick(t, t.VBLENDVPS, t.VBLENDVPD)(mask, from, to, to)
	}
}

// fold combines the lanes of v with op, and returns a register whose first lane holds the result.
func (t *target) fold(op func(...Op), v reg.VecVirtual) reg.Register {
	half := t.YMM()
	if t.wide() {
		t.VEXTRACTF64X4(U8(1), v, half)
		op(half, v.AsY(), v.AsY())
	}
	low, high := v.AsX(), half.AsX()
	t.VEXTRACTF128(U8(1), v.AsY(), high)
	op(high, low, low)
	t.VPERMILPD(U8(1), low, high)
	op(high, low, low)
	if t.size == 4 {
		t.VMOVSHDUP(low, high)
		op(high, low, low)
	}
	return low
}

// repeat emits body, and a jump back to it until count, which is positive, has run down to 0.
func (t *target) repeat(label string, count Op, body func()) {
	t.Label(label)
	body()
	t.DECQ(count)
	t.JNE(LabelRef(label))
}

// sweep emits loops over n elements, n being in a register that it overwrites,
// as it does spare. The body handles unroll vectors at a time, then one, then
// the rest under a mask. The register at holds the offset in bytes.
func (t *target) sweep(n, at, spare reg.GPPhysical, unroll int, body func(vectors int, mask reg.Register)) {
	t.XORL(at.As32(), at.As32())
	for vectors := unroll; ; vectors = 1 {
		loop, done := fmt.Sprintf("by%d", vectors), fmt.Sprintf("after%d", vectors)
		step := U32(vectors * t.lanes())
		t.SUBQ(step, n)
		t.JL(LabelRef(done))
		t.Label(loop)
		body(vectors, nil)
		t.ADDQ(U32(vectors*t.width), at)
		t.SUBQ(step, n)
		t.JGE(LabelRef(loop))
		t.Label(done)
		t.ADDQ(step, n)
		t.JE(LabelRef("swept"))
		if vectors == 1 {
			break
		}
	}
	body(1, t.mask(n, spare))
	t.Label("swept")
}
