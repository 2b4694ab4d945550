package simd

import "math"

// Dot returns the sum of x[i] y[i].
func Dot[T Float](x, y []T) (sum T) {
	if kernel := kernelsOf[T]().dot; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(x, len(x)), first(y, len(x))}}
		return T(s.total(kernel, sizeOf[T]()))
	}
	var s1, s2, s3 T
	for y = y[:len(x)]; len(x) >= 4 && len(y) >= 4; x, y = x[4:], y[4:] {
		sum, s1, s2, s3 = sum+x[0]*y[0], s1+x[1]*y[1], s2+x[2]*y[2], s3+x[3]*y[3]
	}
	sum += s1 + s2 + s3
	for i, v := range x {
		sum += v * y[i]
	}
	return sum
}

// Sum returns the sum of x[i].
func Sum[T Float](x []T) (sum T) {
	if kernel := kernelsOf[T]().sum; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(x, len(x))}}
		return T(s.total(kernel, sizeOf[T]()))
	}
	for _, v := range x {
		sum += v
	}
	return sum
}

// Min returns the least x[i]. It passes over a NaN, unless that is x[0].
func Min[T Float](x []T) T {
	least := x[0]
	if kernel := kernelsOf[T]().min; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(x, len(x))}, result: float64(least)}
		s.apply(kernel, sizeOf[T]())
		return T(s.result)
	}
	for _, v := range x {
		if v < least {
			least = v
		}
	}
	return least
}

// Max returns the greatest x[i]. It passes over a NaN, unless that is x[0].
func Max[T Float](x []T) T {
	most := x[0]
	if kernel := kernelsOf[T]().max; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(x, len(x))}, result: float64(most)}
		s.apply(kernel, sizeOf[T]())
		return T(s.result)
	}
	for _, v := range x {
		if v > most {
			most = v
		}
	}
	return most
}

// SquaredDistance returns the sum of (x[i] - y[i])².
func SquaredDistance[T Float](x, y []T) (sum T) {
	if kernel := kernelsOf[T]().squaredDistance; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(x, len(x)), first(y, len(x))}}
		return T(s.total(kernel, sizeOf[T]()))
	}
	for i, v := range x {
		sum += (v - y[i]) * (v - y[i])
	}
	return sum
}

// Manhattan returns the sum of |x[i] - y[i]|.
func Manhattan[T Float](x, y []T) (sum T) {
	if kernel := kernelsOf[T]().manhattan; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(x, len(x)), first(y, len(x))}}
		return T(s.total(kernel, sizeOf[T]()))
	}
	for i, v := range x {
		sum += T(math.Abs(float64(v - y[i])))
	}
	return sum
}

// Below returns the first index i >= from with x[i] < limit, or len(x) if there is none.
func Below[T Float](x []T, from int, limit T) int {
	if kernel := kernelsOf[T]().below; kernel != nil && len(x)-from <= longest {
		s := stream{n: len(x) - from, slices: pointers{first(x[from:], len(x)-from)}, scalars: numbers{float64(limit)}}
		kernel(hide(&s))
		return min(from+s.n, len(x))
	}
	for i, v := range x[from:] {
		if v < limit {
			return from + i
		}
	}
	return len(x)
}
