package search

import "math"

func square(x float64) float64 { return x * x }

func pdf(t float64) float64 { return math.Exp(-t*t/2) / math.Sqrt(2*math.Pi) }

func cdf(t float64) float64 { return math.Erfc(-t/math.Sqrt2) / 2 }

// tail is where the logarithms below turn to their asymptotic series.
const tail = -20

func logPDF(t float64) float64 { return -t*t/2 - math.Log(2*math.Pi)/2 }

// logCDF returns ln Φ(t), also where Φ underflows.
func logCDF(t float64) float64 {
	if t > tail {
		return math.Log(cdf(t))
	}
	r := 1 / (t * t)
	return logPDF(t) - math.Log(-t) + math.Log1p(r*(-1+r*(3-15*r)))
}

// standard returns how many deviations the level lies above the mean, as a finite number.
func (n normal) standard(level float64) float64 {
	return min(max((level-n.mean)/max(n.deviation, 1e-300), -1e100), 1e100)
}

// logImprovement returns ln E max(level - X, 0) = ln σ + ln(φ(t) + t Φ(t)), with t = (level - μ) / σ.
func (n normal) logImprovement(level float64) float64 {
	t, log := n.standard(level), math.Log(max(n.deviation, 1e-300))
	if t > 10 {
		return math.Log(level - n.mean)
	}
	if t > tail {
		return log + math.Log(pdf(t)+t*cdf(t))
	}
	r := 1 / (t * t)
	return log + logPDF(t) + math.Log(r) + math.Log1p(r*(-3+r*(15-105*r)))
}

// logHypervolumeImprovement returns the logarithm of the expected area that a point
// (A, B) adds to a front sorted by its first objective. The free area is cut into
// strips at the front's points; with Ψ(c) = E max(c - X, 0), a strip from x₀ to
// x₁ under the height y adds (Ψ_A(x₁) - Ψ_A(x₀)) Ψ_B(y).
func logHypervolumeImprovement(a, b normal, front [][2]float64, reference [2]float64) float64 {
	total, left, height := math.Inf(-1), math.Inf(-1), reference[1]
	for i := range len(front) + 1 {
		corner := reference
		if i < len(front) {
			corner = front[i]
		}
		right := a.logImprovement(corner[0])
		if right > left {
			strip := right + math.Log(-math.Expm1(left-right)) + b.logImprovement(height)
			total = max(total, strip) + math.Log1p(math.Exp(-math.Abs(total-strip)))
		}
		left, height = right, corner[1]
	}
	return total
}
