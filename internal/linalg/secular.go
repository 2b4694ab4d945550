package linalg

import (
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/simd"
)

// rankOne returns the count greatest eigenvalues of diag(d) + z zᵀ, and their vectors as columns. It overwrites d and z.
//
// Where z is negligible, d is an eigenvalue already, and a rotation brings that about for one of
// two that are nearly equal. The others are the roots of the secular equation, which lie between the d.
func rankOne(d, z []float64, count int) (values []float64, vectors Matrix) {
	type rotation struct {
		i, j int
		c, s float64
	}
	var rotations []rotation
	var live []int // by rising d
	square := simd.Dot(z, z)
	negligible := 0x1p-50 * max(simd.Max(d), -simd.Min(d), square, 1e-3)
	for _, j := range slices.Backward(descending(d)) {
		if math.Abs(z[j])*math.Sqrt(square) <= negligible {
			continue
		}
		if len(live) > 0 {
			i := live[len(live)-1]
			length := math.Hypot(z[i], z[j])
			if c, s, gap := z[j]/length, z[i]/length, d[j]-d[i]; math.Abs(gap*c*s) <= negligible {
				d[i], d[j], z[j] = d[i]+gap*s*s, d[j]-gap*s*s, length
				rotations, live = append(rotations, rotation{i, j, c, s}), live[:len(live)-1]
			}
		}
		live = append(live, j)
	}

	m := len(live)
	poles, weights, work := make([]float64, m), make([]float64, m), simd.New[float64](2, m)
	for k, i := range live {
		poles[k], weights[k] = d[i], z[i]*z[i]
	}
	// Orthogonal vectors need the z for which the computed roots are exact (Gu and Eisenstat):
	// z[i]² = Π (root[k] - pole[i]) / Π (pole[k] - pole[i]), without k = i in the second product.
	gaps, exact, root := simd.New[float64](m, m), slices.Repeat([]float64{1}, m), make(map[int][]float64, m)
	for k, i := range live {
		d[i], root[i] = secularRoot(gaps.Row(k), poles, weights, k, work), gaps.Row(k)
		ratios := work.Row(0)
		simd.Affine(ratios, 1, poles, -poles[k])
		ratios[k] = -1
		simd.Quot(ratios, gaps.Row(k), ratios)
		simd.Prod(exact, exact, ratios)
	}
	for k, i := range live {
		exact[k] = math.Copysign(math.Sqrt(exact[k]), z[i])
	}

	values, vectors = make([]float64, count), simd.New[float64](len(d), count)
	for j, i := range descending(d)[:count] {
		values[j] = d[i]
		v, found := root[i]
		if !found {
			vectors.Row(i)[j] = 1
			continue
		}
		simd.Quot(v, exact, v)
		scale := 1 / math.Sqrt(simd.Dot(v, v))
		for k, row := range live {
			vectors.Data[row*count+j] = scale * v[k]
		}
	}
	for _, r := range slices.Backward(rotations) {
		simd.Rotate(vectors.Row(r.i), vectors.Row(r.j), r.c, -r.s)
	}
	return values, vectors
}

// secularRoot returns the x just above pole k at which f = 1 + Σ weights / (poles - x) is 0, and sets gaps = poles - x.
// These keep their digits, as x is sought as an offset from the nearer pole. Each step matches f and the slopes of
// its lower and upper terms with a function that has only the two poles beside x, and takes the root of that.
func secularRoot(gaps, poles, weights []float64, k int, work Matrix) float64 {
	width := 2 * simd.Sum(weights) // above the last pole, imagine one without weight
	if k+1 < len(poles) {
		width = poles[k+1] - poles[k]
	}
	origin, other, offset, low, high := poles[k], width, width/2, 0.0, width
	terms, slopes := work.Row(0), work.Row(1)
	for step := 0; ; step++ {
		simd.Affine(gaps, 1, poles, -origin)
		simd.Affine(gaps, 1, gaps, -offset)
		simd.Quot(terms, weights, gaps)
		lower, upper := simd.Sum(terms[:k+1]), simd.Sum(terms[k+1:])
		f := 1 + lower + upper
		if math.Abs(f) <= 0x1p-50*(1+upper-lower) || step == 200 {
			return origin + offset
		}
		if step == 0 && f < 0 && k+1 < len(poles) {
			origin, other, offset, low, high = poles[k+1], -width, -offset, -width, 0
		}
		if f < 0 {
			low = offset
		} else {
			high = offset
		}
		simd.Quot(slopes, terms, gaps)
		near, far := simd.Sum(slopes[:k+1]), simd.Sum(slopes[k+1:])
		if other < 0 {
			near, far = far, near
		}
		// c - a/t + b/(other - t) = 0 is c t² - sum t + a other = 0.
		a, b, c := near*offset*offset, far*(other-offset)*(other-offset), f+near*offset-far*(other-offset)
		sum := c*other + a + b
		radical := math.Sqrt(math.Abs(sum*sum - 4*c*a*other))
		next := 2 * a * other / (sum + radical)
		if sum < 0 {
			next = (sum - radical) / (2 * c)
		}
		if math.Abs(next-offset) <= 0x1p-51*math.Abs(offset) {
			return origin + offset
		}
		if offset = next; !(low < next && next < high) {
			offset = (low + high) / 2
		}
	}
}
