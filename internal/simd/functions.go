package simd

import "math"

// These kernels are element-wise too. They pass a NaN on, and are right to a few rounding errors.

// tailLimit is the x at which a factor exp(-x) stops falling, to keep denormals out of later products.
const tailLimit = 40

// Sqrt sets y[i] = sqrt(max(x[i], floor)).
func Sqrt[T Float](y, x []T, floor T) {
	if kernel := kernelsOf[T]().sqrt; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(y, len(x)), first(x, len(x))}, scalars: numbers{float64(floor)}}
		s.apply(kernel, sizeOf[T]())
		return
	}
	for i, v := range x {
		y[i] = T(math.Sqrt(float64(max(v, floor))))
	}
}

// Exp sets y[i] = exp(max(a x[i] + b, floor)). The floor keeps denormals out of
// later products. Within a factor of 2 of the type's range, it may give 0 or infinity.
func Exp[T Float](y []T, a T, x []T, b, floor T) {
	if kernel := kernelsOf[T]().exp; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(y, len(x)), first(x, len(x))}, scalars: numbers{float64(a), float64(b), float64(floor)}}
		s.apply(kernel, sizeOf[T]())
		return
	}
	for i, v := range x {
		y[i] = T(math.Exp(float64(max(a*v+b, floor))))
	}
}

// Log sets y[i] = ln x[i], for positive normal x[i].
func Log[T Float](y, x []T) {
	if kernel := kernelsOf[T]().log; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(y, len(x)), first(x, len(x))}}
		s.apply(kernel, sizeOf[T]())
		return
	}
	for i, v := range x {
		y[i] = T(math.Log(float64(v)))
	}
}

// SiLU sets y[i] = x[i] / (1 + exp(-x[i])), and slope[i] to its derivative.
func SiLU[T Float](y, slope, x []T) {
	if kernel := kernelsOf[T]().silu; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(y, len(x)), first(slope, len(x)), first(x, len(x))}}
		s.apply(kernel, sizeOf[T]())
		return
	}
	for i, v := range x {
		v = max(v, -tailLimit)
		s := T(1 / (1 + math.Exp(-float64(v))))
		y[i], slope[i] = v*s, s*(1+v*(1-s))
	}
}

// ELU sets y[i] to x[i], or to exp(x[i]) - 1 where that is negative, and slope[i] to its derivative.
func ELU[T Float](y, slope, x []T) {
	if kernel := kernelsOf[T]().elu; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(y, len(x)), first(slope, len(x)), first(x, len(x))}}
		s.apply(kernel, sizeOf[T]())
		return
	}
	for i, v := range x {
		s := T(math.Exp(float64(max(min(v, 0), -tailLimit))))
		y[i], slope[i] = max(v, 0)+(s-1), s
	}
}

// Softplus sets y[i] = ln(1 + exp(x[i])) > 0, and slope[i] to its derivative, the logistic function.
func Softplus[T Float](y, slope, x []T) {
	if kernel := kernelsOf[T]().softplus; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(y, len(x)), first(slope, len(x)), first(x, len(x))}}
		s.apply(kernel, sizeOf[T]())
		return
	}
	for i, v := range x {
		u := max(float64(v), -tailLimit)
		y[i], slope[i] = T(max(u, 0)+math.Log1p(math.Exp(-math.Abs(u)))), T(1/(1+math.Exp(-u)))
	}
}

// Adam takes one step on the weights w with gradient g and moments m and v:
// m += (1-beta1)(g-m), v += (1-beta2)(g²-v), w -= rate m / (sqrt(v) + eps).
func Adam[T Float](w, m, v, g []T, rate, beta1, beta2, eps T) {
	if kernel := kernelsOf[T]().adam; kernel != nil {
		s := stream{n: len(g), slices: pointers{first(w, len(g)), first(m, len(g)), first(v, len(g)), first(g, len(g))}, scalars: numbers{float64(rate), float64(1 - beta1), float64(1 - beta2), float64(eps)}}
		s.apply(kernel, sizeOf[T]())
		return
	}
	for i, d := range g {
		m[i] += (1 - beta1) * (d - m[i])
		v[i] += (1 - beta2) * (d*d - v[i])
		w[i] -= rate * m[i] / (T(math.Sqrt(float64(v[i]))) + eps)
	}
}

// Matern52 takes squared distances r², and with s = sqrt(5 max(r², 0)) sets
// k[i] = (1 + s + s²/3) exp(-s) and slope[i] = dk/d(r²) = -5/6 (1 + s) exp(-s).
func Matern52[T Float](k, slope, r2 []T) {
	if kernel := kernelsOf[T]().matern52; kernel != nil {
		s := stream{n: len(r2), slices: pointers{first(k, len(r2)), first(slope, len(r2)), first(r2, len(r2))}}
		s.apply(kernel, sizeOf[T]())
		return
	}
	for i, v := range r2 {
		s := min(math.Sqrt(5*float64(max(v, 0))), tailLimit)
		e := math.Exp(-s)
		k[i], slope[i] = T((1+s+s*s/3)*e), T(-5.0/6*(1+s)*e)
	}
}
