package simd

import "math"

// The element-wise kernels allow a result to be the very slice of an argument,
// and give an element the same bits wherever it lies in its slice.

// Dot returns the sum of x[i] y[i].
func Dot[T Float](x, y []T) (sum T) {
	for i, v := range x {
		sum += v * y[i]
	}
	return sum
}

// Sum returns the sum of x[i].
func Sum[T Float](x []T) (sum T) {
	for _, v := range x {
		sum += v
	}
	return sum
}

// Min returns the least x[i].
func Min[T Float](x []T) T {
	least := x[0]
	for _, v := range x {
		least = min(least, v)
	}
	return least
}

// Axpy sets y[i] += a x[i].
func Axpy[T Float](y []T, a T, x []T) {
	for i, v := range x {
		y[i] += a * v
	}
}

// Affine sets y[i] = a x[i] + b.
func Affine[T Float](y []T, a T, x []T, b T) {
	for i, v := range x {
		y[i] = a*v + b
	}
}

// Prod sets z[i] = x[i] y[i].
func Prod[T Float](z, x, y []T) {
	for i, v := range x {
		z[i] = v * y[i]
	}
}

// Quot sets z[i] = x[i] / y[i].
func Quot[T Float](z, x, y []T) {
	for i, v := range x {
		z[i] = v / y[i]
	}
}

// Sqrt sets y[i] = sqrt(max(x[i], floor)).
func Sqrt[T Float](y, x []T, floor T) {
	for i, v := range x {
		y[i] = T(math.Sqrt(float64(max(v, floor))))
	}
}

// Exp sets y[i] = exp(max(a x[i] + b, floor)). The floor keeps denormals out of later products.
func Exp[T Float](y []T, a T, x []T, b, floor T) {
	for i, v := range x {
		y[i] = T(math.Exp(float64(max(a*v+b, floor))))
	}
}

// Log sets y[i] = ln x[i], for positive normal x[i].
func Log[T Float](y, x []T) {
	for i, v := range x {
		y[i] = T(math.Log(float64(v)))
	}
}

// SiLU sets y[i] = x[i] / (1 + exp(-x[i])), and slope[i] to its derivative.
func SiLU[T Float](y, slope, x []T) {
	for i, v := range x {
		s := T(1 / (1 + math.Exp(-float64(v))))
		y[i], slope[i] = v*s, s*(1+v*(1-s))
	}
}

// Softplus sets y[i] = ln(1 + exp(x[i])) > 0, and slope[i] to its derivative, the logistic function.
func Softplus[T Float](y, slope, x []T) {
	for i, v := range x {
		u := max(float64(v), -40)
		y[i], slope[i] = T(max(u, 0)+math.Log1p(math.Exp(-math.Abs(u)))), T(1/(1+math.Exp(-u)))
	}
}

// Adam takes one step on the weights w with gradient g and moments m and v:
// m += (1-beta1)(g-m), v += (1-beta2)(g²-v), w -= rate m / (sqrt(v) + eps).
func Adam[T Float](w, m, v, g []T, rate, beta1, beta2, eps T) {
	for i, d := range g {
		m[i] += (1 - beta1) * (d - m[i])
		v[i] += (1 - beta2) * (d*d - v[i])
		w[i] -= rate * m[i] / (T(math.Sqrt(float64(v[i]))) + eps)
	}
}

// Matern52 takes squared distances r², and with s = sqrt(5 max(r², 0)) sets
// k[i] = (1 + s + s²/3) exp(-s) and slope[i] = dk/d(r²) = -5/6 (1 + s) exp(-s).
func Matern52[T Float](k, slope, r2 []T) {
	for i, v := range r2 {
		s := math.Sqrt(5 * float64(max(v, 0)))
		e := math.Exp(-min(s, 40))
		k[i], slope[i] = T((1+s+s*s/3)*e), T(-5.0/6*(1+s)*e)
	}
}
