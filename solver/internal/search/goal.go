package search

import "math"

// Value returns the goal's number for a run's outputs y.
func (g Goal) Value(y []float64) float64 {
	value := g.Terms[0].value(y)
	for _, t := range g.Terms[1:] {
		if g.Worst {
			value = max(value, t.value(y))
		} else {
			value += t.value(y)
		}
	}
	return value
}

func (t Term) value(y []float64) float64 {
	if t.Over < 0 {
		return t.Weight*y[t.Output] + t.Offset
	}
	return t.Weight*y[t.Output]/y[t.Over] + t.Offset
}

// plain reports whether the goal is one output, scaled and shifted.
func (g Goal) plain() bool { return len(g.Terms) == 1 && g.Terms[0].Over < 0 && g.Terms[0].Weight != 0 }

// output returns the output at which a plain goal has the value.
func (g Goal) output(value float64) float64 { return (value - g.Terms[0].Offset) / g.Terms[0].Weight }

// normal is a normal distribution.
type normal struct{ mean, deviation float64 }

// outlook holds, for each raw output, its median and its values one deviation below and above in warped units.
type outlook struct{ median, below, above []float64 }

// spread approximates the distribution of the goal. A sum is linearized over one
// deviation of each output, and the greatest of several terms is taken by Clark's moments.
func (g Goal) spread(o outlook) normal {
	if g.Worst && len(g.Terms) > 1 {
		worst := Goal{Terms: g.Terms[:1]}.spread(o)
		for i := 1; i < len(g.Terms); i++ {
			worst = greater(worst, Goal{Terms: g.Terms[i : i+1]}.spread(o))
		}
		return worst
	}
	deviation := 0.0
	for j, median := range o.median {
		if o.above[j] == o.below[j] {
			continue
		}
		o.median[j] = o.above[j]
		rise := g.Value(o.median)
		o.median[j] = o.below[j]
		deviation = math.Hypot(deviation, (rise-g.Value(o.median))/2)
		o.median[j] = median
	}
	return normal{g.Value(o.median), deviation}
}

// greater returns the mean and deviation of the greater of two independent normals (Clark, 1961).
func greater(a, b normal) normal {
	s := math.Hypot(a.deviation, b.deviation)
	if s == 0 {
		return normal{max(a.mean, b.mean), 0}
	}
	if a.mean > b.mean {
		a, b = b, a
	}
	t, va, vb := (a.mean-b.mean)/s, square(a.deviation/s), square(b.deviation/s)
	first := t*cdf(t) + pdf(t)
	second := (t*t+va)*cdf(t) + vb*cdf(-t) + t*pdf(t)
	return normal{b.mean + s*first, s * math.Sqrt(max(second-first*first, 0))}
}
