package checkpoint

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"
)

func sample() File {
	rng, noise := rand.New(rand.NewPCG(1, 2)), make([]float64, 300)
	for i := range noise {
		noise[i] = float64(rng.Float32())
	}
	return File{map[string]string{"kind": "sample"}, map[string]Tensor{
		"a":     {Shape: []int{3, 100}, Values: noise, Single: true},
		"b":     {Shape: []int{2}, Values: []float64{math.Pi, -1e-300}},
		"empty": {Shape: []int{0, 4}, Values: []float64{}},
	}}
}

func marshal(t testing.TB) []byte {
	packed, err := Marshal(sample())
	if err != nil {
		t.Fatal(err)
	}
	return packed
}

func pack(plain []byte, options ...zstd.EOption) []byte {
	encoder, _ := zstd.NewWriter(nil, options...)
	return encoder.EncodeAll(plain, nil)
}

func safetensors(header string, body []byte) []byte {
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), []byte(header), body)
}

func TestRoundTrip(t *testing.T) {
	got, err := Unmarshal(marshal(t))
	if diff := cmp.Diff(sample(), got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if !bytes.Equal(marshal(t), marshal(t)) {
		t.Error("equal files gave different bytes")
	}
}

func TestStockZstdUnpacks(t *testing.T) {
	command := exec.Command("zstd", "-dc")
	command.Stdin = bytes.NewReader(marshal(t))
	plain, err := command.Output()
	if errors.Is(err, exec.ErrNotFound) {
		t.Skip("zstd is not installed")
	}
	if want, _ := marshalSafetensors(sample()); err != nil || !bytes.Equal(plain, want) {
		t.Errorf("zstd gave %d bytes, want %d: %v", len(plain), len(want), err)
	}
}

func TestEveryCutIsRefused(t *testing.T) {
	packed := marshal(t)
	for n := range packed {
		if _, err := Unmarshal(packed[:n]); !errors.Is(err, ErrDamaged) || n > 0 && !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("the first %d bytes gave %v", n, err)
		}
	}
}

func TestEveryBitFlipIsRefusedOrHarmless(t *testing.T) {
	packed, stride := marshal(t), 1
	if 8*len(packed) < 10_000 {
		t.Fatal("the sample is too small")
	}
	if testing.Short() {
		stride = 13
	}
	for bit := 0; bit < 8*len(packed); bit += stride {
		packed[bit/8] ^= 1 << (bit % 8)
		if got, err := Unmarshal(packed); !errors.Is(err, ErrDamaged) && !cmp.Equal(got, sample()) {
			t.Fatalf("flipping bit %d gave another file, and the error %v", bit, err)
		}
		packed[bit/8] ^= 1 << (bit % 8)
	}
}

func TestDamageIsNamed(t *testing.T) {
	nan := binary.LittleEndian.AppendUint64(nil, math.Float64bits(math.NaN()))
	one := func(entry string, body []byte) []byte { return pack(safetensors(`{"w":{`+entry+`}}`, body)) }
	for want, packed := range map[string][]byte{
		"not a zstd file":         []byte("1.0 0.0\n0.5 0.06\n"),
		"no checksum":             pack(safetensors("{}", nil), zstd.WithEncoderCRC(false)),
		"no safetensors header":   pack([]byte("plain text, compressed")),
		"its safetensors header":  pack(safetensors("{", nil)),
		`type "I8"`:               one(`"dtype":"I8","shape":[1],"data_offsets":[0,1]`, []byte{1}),
		"do not fit the data":     one(`"dtype":"F64","shape":[100000000],"data_offsets":[0,800000000]`, nan),
		"the shape and offsets":   one(`"dtype":"F64","shape":[4294967296,4294967296],"data_offsets":[0,0]`, nil),
		"NaN":                     one(`"dtype":"F64","shape":[1],"data_offsets":[0,8]`, nan),
		"8 bytes belong to no te": pack(safetensors("{}", nan)),
	} {
		if _, err := Unmarshal(packed); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

// A frame of run-length blocks holds 128 KiB in every 4 bytes, and need not state its size.
func TestSmallFileOfGigabytesIsRefused(t *testing.T) {
	const runOf128KiB = 1<<1 | 128<<10<<3
	blocks := bytes.Repeat(binary.LittleEndian.AppendUint32(nil, runOf128KiB), 32<<10)
	for name, header := range map[string][]byte{
		"unstated": {0x04, 0x38},
		"stated":   binary.LittleEndian.AppendUint64([]byte{0xc4, 0x38}, 4<<30),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Unmarshal(slices.Concat([]byte{0x28, 0xb5, 0x2f, 0xfd}, header, blocks))
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), "limit") || after.TotalAlloc-before.TotalAlloc > 200e6 {
			t.Errorf("%s size: %v, after allocating %d bytes", name, err, after.TotalAlloc-before.TotalAlloc)
		}
	}
}

func TestMarshalRefusesWhatWouldNotLoadAsItWas(t *testing.T) {
	for _, bad := range []Tensor{
		{Shape: []int{2}, Values: []float64{1}},
		{Shape: []int{1}, Values: []float64{math.Inf(1)}},
		{Shape: []int{1}, Values: []float64{0.1}, Single: true},
	} {
		if _, err := Marshal(File{Tensors: map[string]Tensor{"w": bad}}); err == nil {
			t.Errorf("%v was stored", bad)
		}
	}
}

func FuzzSafetensors(f *testing.F) {
	plain, _ := marshalSafetensors(sample())
	f.Add(plain)
	f.Fuzz(func(t *testing.T, plain []byte) {
		file, err := unmarshalSafetensors(plain)
		if err != nil {
			return
		}
		again, err := marshalSafetensors(file)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := unmarshalSafetensors(again); err != nil || !cmp.Equal(got.Tensors, file.Tensors, cmp.Comparer(slices.Equal[[]int])) {
			t.Fatalf("the tensors changed: %v", err)
		}
	})
}
