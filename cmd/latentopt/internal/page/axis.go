package page

import (
	"fmt"
	"math"
	"strings"

	"github.com/latentopt/latentopt/internal/finite"
)

// axis maps the values from low to high, or their logarithms, to places in a drawing.
type axis struct {
	low, high  float64
	log, whole bool // whole: all values are whole numbers, and so are the ticks
	from, to   int
}

type tick struct {
	At    int
	Label string
}

// newAxis spans coordinate k of the pairs xy.
func newAxis(xy []float64, k int, log bool) axis {
	a := axis{low: math.Inf(1), high: math.Inf(-1), whole: true}
	for i := k; i < len(xy); i += 2 {
		if v := xy[i]; finite.Is(v) {
			a.low, a.high, a.whole = min(a.low, v), max(a.high, v), a.whole && v == math.Trunc(v)
		}
	}
	if a.low > a.high {
		a.low, a.high = 0, 1
	}
	if a.log = log && a.low > 0 && a.high > 8*a.low; a.log {
		a.low, a.high = math.Log10(a.low), math.Log10(a.high)
	}
	if a.span() == 0 {
		a.widen(max(math.Abs(a.low)/5, 1e-3))
	}
	a.widen(1e-9 * math.Abs(a.low))
	return a
}

func (a axis) span() float64 { return a.high - a.low }

// widen gives the axis at least this span, about the same middle.
func (a *axis) widen(span float64) {
	more := max(span-a.span(), 0) / 2
	a.low, a.high = a.low-more, a.high+more
}

func (a axis) place(v float64) float64 {
	if a.log {
		v = math.Log10(v)
	}
	return float64(a.from) + (v-a.low)/a.span()*float64(a.to-a.from)
}

// ticks stand at 1, 2 or 5 times a power of ten, or at the multiples of such a step.
func (a axis) ticks() (ticks []tick) {
	step := math.Pow(10, math.Floor(math.Log10(a.span()/7)))
	for _, factor := range []float64{2, 2.5, 2} {
		if a.span()/step > 7 {
			step *= factor
		}
	}
	if a.log || a.whole {
		step = max(step, 1)
	}
	add := func(v float64) {
		if at := a.place(v); (at-float64(a.from))*(at-float64(a.to)) <= 0 {
			ticks = append(ticks, tick{int(math.Round(at)), strings.NewReplacer("e-0", "e-", "e+0", "e", "e+", "e").Replace(fmt.Sprintf("%.6g", v))})
		}
	}
	for i := range 10 {
		v := (math.Floor(a.low/step) + float64(i)) * step
		if !a.log {
			add(v)
			continue
		}
		if add(math.Pow(10, v)); a.span() < 2.5 {
			add(2 * math.Pow(10, v))
			add(5 * math.Pow(10, v))
		}
	}
	return ticks
}
