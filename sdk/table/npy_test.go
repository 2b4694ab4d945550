package table

import (
	"bytes"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// NumPy wrote the files in testdata, from arange(24).reshape(2, 3, 4) - 5.
func TestNumPyFiles(t *testing.T) {
	want := Table{Shape: []int{2, 3, 4}}
	for i := range 24 {
		want.Values = append(want.Values, float64(i-5))
	}
	for file, array := range map[string]string{"c.npy": "", "fortran.npy": "", "big-endian.npy": "", "version3.npy": "", "one.npz": "", "two.npz": "x"} {
		got, err := Settings{Array: array}.Read("testdata/" + file)
		if err != nil || !cmp.Equal(got.Values, want.Values) || !cmp.Equal(got.Shape, want.Shape) {
			t.Errorf("%s: got %+v, %v", file, got, err)
		}
	}
	if got, err := (Settings{}).Parse(want.MarshalNPY()); err != nil || !cmp.Equal(got, want) {
		t.Errorf("written: got %+v, %v", got, err)
	}
}

func TestDamagedArrays(t *testing.T) {
	content := func(file string) []byte {
		data, err := os.ReadFile("testdata/" + file)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	good := content("c.npy")
	for want, data := range map[string][]byte{
		"cut short":       good[:len(good)-1],
		"more data":       append(bytes.Clone(good), good...),
		"more than":       bytes.Replace(good, []byte("(2, 3, 4), }      "), []byte("(99999, 999999), }"), 1),
		"is cut":          bytes.Replace(good, []byte("(2, 3, 4), }    "), []byte("(9999, 49999), }"), 1),
		"no plain":        content("complex.npy"),
		"one of x, y":     content("two.npz"),
		"row 1, column 0": Table{Values: []float64{1, 2, math.NaN(), 4}, Shape: []int{2, 2}}.MarshalNPY(),
	} {
		if _, err := (Settings{}).Parse(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	altered := bytes.Replace(content("two.npz"), []byte{1, 2, 3, 4, 5}, []byte{1, 2, 3, 4, 6}, 1)
	if _, err := (Settings{Array: "x"}).Parse(altered); err == nil || !strings.Contains(err.Error(), "checksum") {
		t.Errorf("an altered archive: got %v", err)
	}
}
