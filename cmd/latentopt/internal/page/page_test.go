package page

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTicks(t *testing.T) {
	for _, test := range []struct {
		low, high float64
		log       bool
		want      string
	}{
		{-0.31, 0.27, false, "-0.3 -0.2 -0.1 0 0.1 0.2"},
		{1, 3, false, "1 2 3"},
		{0, 100, false, "0 20 40 60 80 100"},
		{9e-6, 0.02, true, "1e-5 0.0001 0.001 0.01"},
		{1.5, 60, true, "2 5 10 20 50"},
		{-1, 1.5, true, "-1 -0.5 0 0.5 1 1.5"},
	} {
		a := newAxis([]float64{test.low, 0, math.NaN(), 0, test.high, 0}, 0, test.log)
		a.to = 1000
		var labels []string
		for _, tick := range a.ticks() {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != test.want {
			t.Errorf("%v to %v: got %s", test.low, test.high, got)
		}
	}
}

func TestShapesKeepTheirProportions(t *testing.T) {
	d := Chart{Shape: true, Series: []Series{{Style: Outline, XY: []float64{0, 0, 2, 0, 2, 1}}}}.draw()
	if want := []path{{Outline, Blue, "M10 510 990 510 990 20Z", ""}}; !cmp.Equal(d.Paths, want) {
		t.Errorf("got %v", d.Paths)
	}
}

func TestTextStaysTextAndNumbersStayFinite(t *testing.T) {
	const name = `"></svg></script><img src=x>`
	chart := Chart{Title: name, XLabel: name, Note: name, LogY: true, Series: []Series{
		{Name: name, XY: []float64{1, math.Inf(1), 1, 1e308, 1, -1e308}, Tips: []string{name}}, {XY: []float64{1, 1}}, {},
	}}
	text, err := Page{name, name, []Section{{
		name, name, []Fact{{name, name}}, []Chart{chart, {}}, []Chart{{Shape: true}},
		[]Sweep{{Chart: chart, Frames: []Frame{{Note: name}}}}, [][]string{{name}, {name}},
	}}}.HTML()
	if err != nil {
		t.Fatal(err)
	}
	for _, bad := range []string{"<img", "NaN", "Inf", "ZgotmplZ"} {
		if strings.Contains(string(text), bad) {
			t.Errorf("the page holds %s", bad)
		}
	}
}
