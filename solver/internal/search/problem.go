// Package search chooses the next point of a Bayesian optimization over the
// unit box. It keeps no state: a proposal is a function of the problem, the
// history, the last proposal's warm state and a random stream.
package search

// Problem is what is optimized. Its functions take batches, one point after
// another, and may be called from several threads.
type Problem struct {
	Dim     int // variables, none of them frozen
	Outputs int // raw outputs of a run

	Objectives  []Goal // one or two, minimized
	Constraints []Goal // each holds at <= 0

	// Features, if set, gives the FeatureDim inputs that the surrogates see in place of a point. They span about a unit each.
	Features   func(dst, u []float64)
	FeatureDim int
	// Limits, if set, gives LimitCount values that cost no run and are <= 0 at every point offered.
	// The first Equalities of them are within EqualityTolerance of 0 instead.
	Limits                 func(dst, u []float64)
	LimitCount, Equalities int

	Starts  [][]float64 // tried first, in order, each moved to meet the limits
	Initial *int        // size of the initial design, starts and added results included; nil lets the search choose
	Charts  int         // above 1: the first variable is cut into that many equal pieces, with jumps between them

	Gain    Gain // of one objective; two have the hypervolume's
	Threads int
}

// EqualityTolerance is how nearly an equality limit is met.
const EqualityTolerance = 1e-9

// Goal makes one number of a run's outputs y: the sum, or with Worst the greatest, of its terms.
type Goal struct {
	Terms []Term
	Worst bool
}

// Term is Weight * y[Output] / y[Over] + Offset, with no division where Over is negative.
type Term struct {
	Weight, Offset float64
	Output, Over   int
}

// History is what is known so far.
type History struct {
	Points  [][]float64 // of the finished runs, in the order told
	Outputs [][]float64 // finite, or nil for a failed run
	Pending [][]float64 // asked, and neither told nor abandoned
}
