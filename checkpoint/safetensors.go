package checkpoint

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/internal/tensor"
)

// A safetensors file is the length of its header (8 bytes), the header (JSON),
// and the tensors' bytes with no gaps, all little-endian.

const (
	metadataKey = "__metadata__"
	maxHeader   = 4 << 20
)

var widths = map[string]int{"F32": 4, "F64": 8}

// entry is one tensor in the header.
type entry struct {
	name    string
	Dtype   string `json:"dtype"`
	Shape   []int  `json:"shape"`
	Offsets [2]int `json:"data_offsets"`
}

func marshalSafetensors(f File) ([]byte, error) {
	header, size := map[string]any{metadataKey: f.Metadata}, 0
	var order []string
	for _, dtype := range []string{"F64", "F32"} { // the wider first keeps each aligned
		for _, name := range slices.Sorted(maps.Keys(f.Tensors)) {
			t := f.Tensors[name]
			if t.Single != (dtype == "F32") {
				continue
			}
			if name == metadataKey || tensor.Size(t.Shape) != len(t.Values) {
				return nil, fmt.Errorf("cannot store %d values of shape %v as tensor %q", len(t.Values), t.Shape, name)
			}
			end := size + widths[dtype]*len(t.Values)
			header[name] = entry{name, dtype, append([]int{}, t.Shape...), [2]int{size, end}}
			order, size = append(order, name), end
		}
	}
	text, err := json.Marshal(header)
	if err != nil {
		return nil, err
	}
	text = append(text, bytes.Repeat([]byte(" "), -len(text)&7)...)
	if len(text) > maxHeader {
		return nil, fmt.Errorf("the checkpoint's header would be over the limit of %d bytes", maxHeader)
	}
	plain := append(binary.LittleEndian.AppendUint64(make([]byte, 0, 8+len(text)+size), uint64(len(text))), text...)
	for _, name := range order {
		t := f.Tensors[name]
		for _, v := range t.Values {
			switch {
			case !finite.Is(v) || t.Single && float64(float32(v)) != v:
				return nil, fmt.Errorf("tensor %q cannot hold %v", name, v)
			case t.Single:
				plain = binary.LittleEndian.AppendUint32(plain, math.Float32bits(float32(v)))
			default:
				plain = binary.LittleEndian.AppendUint64(plain, math.Float64bits(v))
			}
		}
	}
	return plain, nil
}

func unmarshalSafetensors(plain []byte) (File, error) {
	if len(plain) < 8 || binary.LittleEndian.Uint64(plain) > uint64(min(maxHeader, len(plain)-8)) {
		return File{}, Damaged("it holds no safetensors header")
	}
	end := 8 + binary.LittleEndian.Uint64(plain)
	metadata, entries, err := parseHeader(plain[8:end])
	if err != nil {
		return File{}, Damaged("its safetensors header: %w", err)
	}
	f, body, at := File{metadata, map[string]Tensor{}}, plain[end:], 0
	for _, e := range entries {
		n, width := tensor.Size(e.Shape), widths[e.Dtype]
		switch {
		case width == 0:
			return File{}, Damaged("tensor %q has type %q, want F32 or F64", e.name, e.Dtype)
		case n < 0 || e.Offsets != [2]int{at, at + n*width} || e.Offsets[1] > len(body):
			return File{}, Damaged("the shape and offsets of tensor %q do not fit the data", e.name)
		}
		t := Tensor{Shape: e.Shape, Values: make([]float64, n), Single: width == 4}
		for i := range t.Values {
			if t.Single {
				t.Values[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(body[at+4*i:])))
			} else {
				t.Values[i] = math.Float64frombits(binary.LittleEndian.Uint64(body[at+8*i:]))
			}
		}
		if !finite.All(t.Values...) {
			return File{}, Damaged("tensor %q holds NaN or infinity", e.name)
		}
		f.Tensors[e.name], at = t, e.Offsets[1]
	}
	if at != len(body) {
		return File{}, Damaged("%d bytes belong to no tensor", len(body)-at)
	}
	return f, nil
}

// parseHeader returns the entries in the order of their data.
func parseHeader(text []byte) (metadata map[string]string, entries []entry, err error) {
	var header map[string]json.RawMessage
	if err := json.Unmarshal(text, &header); err != nil {
		return nil, nil, err
	}
	for name, raw := range header {
		e := entry{name: name}
		if name == metadataKey {
			err = json.Unmarshal(raw, &metadata)
		} else {
			err = json.Unmarshal(raw, &e)
			entries = append(entries, e)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%q: %w", name, err)
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(slices.Compare(a.Offsets[:], b.Offsets[:]), cmp.Compare(a.name, b.name))
	})
	return metadata, entries, nil
}
