package solver

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/solver/internal/search"
)

const maxVariables = 10000

// Space is where the search goes. Only Bounds is needed. Features and Limits
// take batches, one point after another, and are called from several threads.
type Space struct {
	// Bounds holds the low and the high of each variable. Where they are equal, the variable is frozen.
	Bounds []float64
	// Extra counts the last variables, which stand beside the design and are no part of it.
	Extra int
	// Design, if set, makes the DesignSize numbers of Trial.X from the variables before the extra ones.
	Design     func(x, z []float64)
	DesignSize int

	// Features, if set, gives the FeatureDim numbers that the surrogates see in
	// place of the variables before the extra ones. Each spans about a unit.
	Features   func(dst, z []float64)
	FeatureDim int
	// Limits, if set, gives one value for each of LimitNames from the variables before the
	// extra ones. They cost no run, and are <= 0 in every trial. The first Equalities of them are 0.
	Limits     func(dst, z []float64)
	LimitNames []string
	Equalities int

	// Start, if set, is tried first unless Settings.Start is given: at the middle of
	// the extra variables, which it leaves out, and moved as far as the limits demand.
	Start []float64
	// Charts above 1 cuts the first variable into that many equal pieces, with jumps between them.
	Charts int

	// Description is a JSON object that says what the functions above stand for.
	// A journal keeps it, and is refused if it holds another.
	Description json.RawMessage
	// Restate, if set, returns a journal's description as it would be written
	// now, so that one which says the same in an older form is not refused.
	Restate func(stored json.RawMessage) (json.RawMessage, error)
}

// box maps the unit box of the variables that are free onto the bounds.
type box struct {
	bounds []float64
	free   []int
}

func newBox(bounds []float64) (box, error) {
	b := box{bounds: slices.Clone(bounds)}
	if len(bounds) == 0 || len(bounds)%2 != 0 {
		return b, fmt.Errorf("bounds: want a low and a high for each variable, got %d numbers", len(bounds))
	}
	if b.dim() > maxVariables {
		return b, fmt.Errorf("bounds: %d variables are above the limit of %d", b.dim(), maxVariables)
	}
	for i := range b.dim() {
		switch low, high := b.at(i); {
		case !finite.Is(high - low):
			return b, fmt.Errorf("%s: the bounds (%v, %v) do not span a finite range", b.name(i), low, high)
		case low > high:
			return b, fmt.Errorf("%s: the low bound %v is above the high bound %v", b.name(i), low, high)
		case low < high:
			b.free = append(b.free, i)
		}
	}
	return b, nil
}

func (b box) dim() int                     { return len(b.bounds) / 2 }
func (b box) at(i int) (low, high float64) { return b.bounds[2*i], b.bounds[2*i+1] }
func (b box) name(i int) string            { return fmt.Sprintf("variable %d of %d", i+1, b.dim()) }

func (b box) check(z []float64) error {
	if len(z) != b.dim() {
		return fmt.Errorf("want a point of %d variables, got %d", b.dim(), len(z))
	}
	for i, x := range z {
		if low, high := b.at(i); !(low <= x && x <= high) {
			return fmt.Errorf("%s is %v, outside its bounds (%v, %v)", b.name(i), x, low, high)
		}
	}
	return nil
}

// place sets z to the first len(z) variables of the point u. A face maps to its bound exactly, and no rounding leaves the bounds.
func (b box) place(z, u []float64) {
	for i := range z {
		z[i], _ = b.at(i)
	}
	for j, i := range b.free {
		if i >= len(z) {
			break
		}
		low, high := b.at(i)
		if z[i] = min(max(low+u[j]*(high-low), low), high); u[j] >= 1 {
			z[i] = high
		}
	}
}

func (b box) unit(z []float64) []float64 {
	u := make([]float64, len(b.free))
	for j, i := range b.free {
		low, high := b.at(i)
		u[j] = (z[i] - low) / (high - low)
	}
	return u
}

// placeAll returns the first width variables of each point of the batch u.
func (b box) placeAll(width int, u []float64) []float64 {
	free := len(b.free)
	z := make([]float64, len(u)/free*width)
	for row := range len(u) / free {
		b.place(z[row*width:][:width], u[row*free:][:free])
	}
	return z
}

// own returns the count of variables before the extra ones.
func (s Space) own() int { return len(s.Bounds)/2 - s.Extra }

// view gives the search the space's functions, as functions of the unit box.
func (s Space) view(p *search.Problem, b box) {
	p.Dim, p.Charts = len(b.free), s.Charts
	if s.Limits != nil {
		p.LimitCount, p.Equalities = len(s.LimitNames), s.Equalities
		p.Limits = func(dst, u []float64) { s.Limits(dst, b.placeAll(s.own(), u)) }
	}
	if s.Features == nil {
		return
	}
	firstExtra, _ := slices.BinarySearch(b.free, s.own())
	p.FeatureDim = s.FeatureDim + p.Dim - firstExtra
	p.Features = func(dst, u []float64) {
		rows := len(u) / p.Dim
		s.Features(dst[:rows*s.FeatureDim], b.placeAll(s.own(), u))
		for row := rows - 1; row >= 0 && firstExtra < p.Dim; row-- { // from the end, to spread the rows in place
			seen := dst[row*p.FeatureDim:][:p.FeatureDim]
			copy(seen, dst[row*s.FeatureDim:][:s.FeatureDim])
			copy(seen[s.FeatureDim:], u[row*p.Dim+firstExtra:(row+1)*p.Dim])
		}
	}
}

// broken returns the name of a limit that the point breaks, or "".
func (s Space) broken(z []float64) string {
	if s.Limits == nil {
		return ""
	}
	values := make([]float64, len(s.LimitNames))
	s.Limits(values, z[:s.own()])
	for i, value := range values {
		if i < s.Equalities {
			value = math.Abs(value) - search.EqualityTolerance
		}
		if value > 0 || math.IsNaN(value) {
			return s.LimitNames[i]
		}
	}
	return ""
}

// starts returns the points to try first.
func (s Space) starts(b box, given []float64) ([][]float64, error) {
	if len(given) == 0 && s.Start != nil {
		z := slices.Clone(s.Start)
		for i := s.own(); i < b.dim(); i++ {
			low, high := b.at(i)
			z = append(z, low+(high-low)/2)
		}
		return [][]float64{z}, b.check(z)
	}
	starts := slices.Collect(slices.Chunk(slices.Clone(given), b.dim()))
	for i, z := range starts {
		if err := b.check(z); err != nil {
			return nil, fmt.Errorf("option start, point %d: %w", i+1, err)
		}
		if limit := s.broken(z); limit != "" {
			return nil, fmt.Errorf("option start, point %d: it breaks the limit %s", i+1, limit)
		}
	}
	return starts, nil
}
