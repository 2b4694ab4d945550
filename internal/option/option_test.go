package option

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type Inner struct {
	Seed int `option:"seed" min:"0" help:"seed"`
}

type settings struct {
	Inner
	K      int       `option:"k" default:"10" min:"2" max:"99" help:"neighbours"`
	Dim    int       `option:"dim" min:"1" zero:"auto" help:"size"`
	Method string    `option:"method" default:"mle" choices:"mle,twonn" help:"estimator"`
	Gap    *float64  `option:"gap" default:"0.002" min:"0" help:"gap"`
	At     []float64 `option:"at" max:"1" help:"stations"`
	Names  []string  `option:"names" help:"names"`
	Up     bool      `option:"up" help:"maximize"`
}

func TestSetThenResolve(t *testing.T) {
	got := settings{Dim: 3}
	for name, value := range map[string]any{
		"seed": int64(math.MaxInt64), "dim": "Auto", "method": "TwoNN", "gap": 0, "at": "0.25, .5", "names": []string{"a,b"}, "up": 1,
	} {
		if err := Set(&got, name, value); err != nil {
			t.Fatal(err)
		}
	}
	if err := Resolve(&got); err != nil {
		t.Fatal(err)
	}
	want := settings{Inner{math.MaxInt64}, 10, 0, "twonn", new(0.0), []float64{0.25, 0.5}, []string{"a,b"}, true}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestErrorsNameTheOption(t *testing.T) {
	for _, c := range []struct {
		name  string
		value any
	}{
		{"kk", 1}, {"k", 0}, {"k", 100}, {"k", 2.5}, {"k", "many"}, {"method", "pca"}, {"method", 1},
		{"gap", math.NaN()}, {"gap", -1}, {"at", []float64{0, 2}}, {"up", 2}, {"seed", 1e30},
	} {
		if err := Set(&settings{}, c.name, c.value); err == nil || !strings.Contains(err.Error(), c.name) {
			t.Errorf("%s = %v gave %v", c.name, c.value, err)
		}
	}
	if err := Resolve(&settings{K: 1}); err == nil {
		t.Error("a field out of range passed")
	}
}

func TestList(t *testing.T) {
	want := Spec{Name: "k", Type: Int, Default: "10", Min: "2", Max: "99", Choices: []string{}, Help: "neighbours"}
	if diff := cmp.Diff(want, List(settings{})[1]); diff != "" {
		t.Error(diff)
	}
}
