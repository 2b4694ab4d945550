package formula

import (
	"errors"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/solver/internal/search"
)

// combination is how terms become one number. Negating the terms negates it.
type combination int

const (
	least combination = iota - 1
	total
	greatest
)

// value is a combination of terms, plus a constant. Its methods may reuse the terms.
type value struct {
	terms    []search.Term
	how      combination
	constant float64
}

func (v value) times(factor float64) value {
	for i := range v.terms {
		v.terms[i].Weight *= factor
		v.terms[i].Offset *= factor
	}
	if v.constant *= factor; factor < 0 {
		v.how = -v.how
	}
	return v
}

func (v value) plus(w value) (value, error) {
	if len(v.terms) > 0 && len(w.terms) > 0 && (v.how != total || w.how != total) {
		return v, errors.New("only a number can be added to max or min")
	}
	return value{append(v.terms, w.terms...), v.how + w.how, v.constant + w.constant}, nil
}

func (v value) multiply(w value) (value, error) {
	switch {
	case len(w.terms) == 0:
		return v.times(w.constant), nil
	case len(v.terms) == 0:
		return w.times(v.constant), nil
	}
	return v, errors.New("outputs cannot be multiplied together: return the product as an output")
}

// plain reports whether the value is a weighted sum of outputs and nothing else.
func (v value) plain() bool {
	return len(v.terms) > 0 && v.how == total && v.constant == 0 &&
		!slices.ContainsFunc(v.terms, func(t search.Term) bool { return t.Over >= 0 || t.Offset != 0 })
}

func (v value) divide(w value) (value, error) {
	if len(w.terms) == 0 {
		return v.times(1 / w.constant), nil
	}
	if !v.plain() || !w.plain() || len(w.terms) > 1 {
		return v, errors.New("a ratio is outputs over one output: return anything else as an output of its own")
	}
	for i := range v.terms {
		v.terms[i].Over = w.terms[0].Output
	}
	return v.times(1 / w.terms[0].Weight), nil
}

func (v value) goal() (search.Goal, error) {
	goal := search.Goal{Terms: v.terms, Worst: v.how == greatest}
	if len(v.terms) == 0 {
		return goal, errors.New("it uses no output")
	}
	if v.how == least {
		return goal, errors.New("this is the best case; the worst is the max of what is kept low, or the min of what is kept high")
	}
	for i := range v.terms {
		term := &v.terms[i]
		if i == 0 || goal.Worst {
			term.Offset += v.constant
		}
		if size := math.Abs(term.Weight) + math.Abs(term.Offset); !finite.Is(size) {
			return goal, errors.New("it divides by zero or overflows")
		}
	}
	return goal, nil
}
