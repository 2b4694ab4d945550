package sdk

import (
	"encoding/json"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/latentopt/latentopt/checkpoint"
	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/tensor"
)

// The files in testdata/version1 hold the checkpoint format: every later release
// must open them as they are and decode the same designs. Never rewrite them.
const fixtures = "testdata/version1"

func storedTypes(found map[string]bool, stored kind.Stored) {
	found[stored.Type] = true
	for _, part := range stored.Parts {
		storedTypes(found, part)
	}
}

func TestStoredCheckpointsOpen(t *testing.T) {
	var expected map[string]struct{ Z, X []float64 }
	text, err := os.ReadFile(filepath.Join(fixtures, "expected.json"))
	if err != nil || json.Unmarshal(text, &expected) != nil {
		t.Fatal("cannot read the expected designs:", err)
	}
	kindsSeen, typesSeen := map[string]bool{}, map[string]bool{}
	for name, want := range expected {
		m, err := Load(filepath.Join(fixtures, name), LoadSettings{})
		if err != nil {
			t.Fatal(err)
		}
		near := func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*(1+math.Abs(b)) }
		if got := decodeAll(t, m, want.Z); !slices.EqualFunc(got, want.X, near) {
			t.Errorf("%s decodes to %v, want %v", name, got, want.X)
		}
		kindsSeen[m.Kind()] = true
		storedTypes(typesSeen, m.manifold.Store(map[string]checkpoint.Tensor{}, ""))
	}
	if len(kindsSeen) != len(kinds) || len(typesSeen) != len(restorers) {
		t.Errorf("a kind or a type of map has no fixture; these have: %v, %v", kindsSeen, typesSeen)
	}
}

// FuzzRestore alters what a checksum cannot vouch for: the manifest, and the shape of one tensor.
func FuzzRestore(f *testing.F) {
	paths, _ := filepath.Glob(filepath.Join(fixtures, "*.lopt"))
	files := make([]checkpoint.File, len(paths))
	for i, path := range paths {
		var err error
		if files[i], err = checkpoint.Read(path); err != nil {
			f.Fatal(err)
		}
		f.Add(uint8(i), files[i].Metadata["manifest"], uint8(255), []byte{2, 3})
		f.Add(uint8(i), files[i].Metadata["manifest"], uint8(0), []byte{2, 3})
	}
	f.Fuzz(func(t *testing.T, which uint8, manifest string, reshaped uint8, lengths []byte) {
		whole := files[int(which)%len(files)]
		file := checkpoint.File{Metadata: maps.Clone(whole.Metadata), Tensors: maps.Clone(whole.Tensors)}
		file.Metadata["manifest"] = manifest
		if names := slices.Sorted(maps.Keys(file.Tensors)); int(reshaped) < len(names) {
			var shape []int
			for _, length := range lengths[:min(3, len(lengths))] {
				shape = append(shape, int(length%64))
			}
			file.Tensors[names[reshaped]] = checkpoint.Tensor{Shape: shape, Values: randomUnit(1, tensor.Size(shape))}
		}
		m, err := restoreModel(file)
		if err != nil {
			return
		}
		z := slices.Repeat([]float64{0.5}, m.LatentDim())
		x := decodeAll(t, m, z)
		if err := m.VJP(make([]float64, len(z)), z, make([]float64, len(x))); err != nil {
			t.Fatal(err)
		}
		_, _ = m.Fit(z, x)
		_, _ = m.Given(make([]float64, m.ConditionDim()))
		_ = m.Info()
	})
}
