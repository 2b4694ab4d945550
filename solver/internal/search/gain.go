package search

// Gain returns the logarithm of what a run is worth, given the distribution of
// its objective and the level to beat. It is finite and smooth, since the search climbs it.
type Gain func(n normal, level float64) float64

// Gains has a line for each value of the option acquisition. Every language lists them from here.
var Gains = map[string]Gain{
	"logei": normal.logImprovement,
	"ucb":   normal.logBound,
}

// logBound is the confidence bound μ - 2σ, as a gain over the level. It is smoothed so as to stay positive.
func (n normal) logBound(level float64) float64 {
	return normal{n.mean - 2*n.deviation, n.deviation / 10}.logImprovement(level)
}
