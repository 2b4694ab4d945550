package simd

// The element-wise kernels allow a result to be the very slice of an argument,
// and give an element the same bits wherever it lies in its slice.

// Axpy sets y[i] += a x[i].
func Axpy[T Float](y []T, a T, x []T) {
	if kernel := kernelsOf[T]().axpy; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(y, len(x)), first(x, len(x))}, scalars: numbers{float64(a)}}
		s.apply(kernel, sizeOf[T]())
		return
	}
	for i, v := range x {
		y[i] += a * v
	}
}

// Affine sets y[i] = a x[i] + b.
func Affine[T Float](y []T, a T, x []T, b T) {
	if kernel := kernelsOf[T]().affine; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(y, len(x)), first(x, len(x))}, scalars: numbers{float64(a), float64(b)}}
		s.apply(kernel, sizeOf[T]())
		return
	}
	for i, v := range x {
		y[i] = a*v + b
	}
}

// Combine sets z[i] = a x[i] + b y[i] + c.
func Combine[T Float](z []T, a T, x []T, b T, y []T, c T) {
	if kernel := kernelsOf[T]().combine; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(z, len(x)), first(x, len(x)), first(y, len(x))}, scalars: numbers{float64(a), float64(b), float64(c)}}
		s.apply(kernel, sizeOf[T]())
		return
	}
	for i, v := range x {
		z[i] = a*v + c + b*y[i]
	}
}

// Prod sets z[i] = x[i] y[i].
func Prod[T Float](z, x, y []T) {
	if kernel := kernelsOf[T]().prod; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(z, len(x)), first(x, len(x)), first(y, len(x))}}
		s.apply(kernel, sizeOf[T]())
		return
	}
	for i, v := range x {
		z[i] = v * y[i]
	}
}

// ProdAdd sets z[i] += a x[i] y[i].
func ProdAdd[T Float](z []T, a T, x, y []T) {
	if kernel := kernelsOf[T]().prodAdd; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(z, len(x)), first(x, len(x)), first(y, len(x))}, scalars: numbers{float64(a)}}
		s.apply(kernel, sizeOf[T]())
		return
	}
	for i, v := range x {
		z[i] += a * v * y[i]
	}
}

// AddSign sets z[i] += a sign(x[i] - y[i]), where that difference is 0 or not denormal.
func AddSign[T Float](z []T, a T, x, y []T) {
	if kernel := kernelsOf[T]().addSign; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(z, len(x)), first(x, len(x)), first(y, len(x))}, scalars: numbers{float64(a)}}
		s.apply(kernel, sizeOf[T]())
		return
	}
	for i, v := range x {
		sign := v - y[i]
		if sign > 0 {
			sign = 1
		} else if sign < 0 {
			sign = -1
		}
		z[i] += a * sign
	}
}

// AddDistance sets y[i] += |x[i] - c|.
func AddDistance[T Float](y, x []T, c T) {
	if kernel := kernelsOf[T]().addDistance; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(y, len(x)), first(x, len(x))}, scalars: numbers{float64(c)}}
		s.apply(kernel, sizeOf[T]())
		return
	}
	for i, v := range x {
		y[i] += max(v-c, c-v)
	}
}

// Quot sets z[i] = x[i] / y[i].
func Quot[T Float](z, x, y []T) {
	if kernel := kernelsOf[T]().quot; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(z, len(x)), first(x, len(x)), first(y, len(x))}}
		s.apply(kernel, sizeOf[T]())
		return
	}
	for i, v := range x {
		z[i] = v / y[i]
	}
}

// Lesser sets z[i] to y[i] if that is less than x[i], and else to x[i].
func Lesser[T Float](z, x, y []T) {
	if kernel := kernelsOf[T]().lesser; kernel != nil {
		s := stream{n: len(x), slices: pointers{first(z, len(x)), first(x, len(x)), first(y, len(x))}}
		s.apply(kernel, sizeOf[T]())
		return
	}
	for i, v := range x {
		if y[i] < v {
			v = y[i]
		}
		z[i] = v
	}
}

// Rotate sets x[i], y[i] = c x[i] - s y[i], s x[i] + c y[i].
func Rotate[T Float](x, y []T, c, s T) {
	if kernel := kernelsOf[T]().rotate; kernel != nil {
		args := stream{n: len(x), slices: pointers{first(x, len(x)), first(y, len(x))}, scalars: numbers{float64(c), float64(s), float64(-s)}}
		args.apply(kernel, sizeOf[T]())
		return
	}
	for i, v := range x {
		x[i], y[i] = c*v-s*y[i], s*v+c*y[i]
	}
}

// Fill sets x[i] = value.
func Fill[T Float](x []T, value T) {
	for i := range x {
		x[i] = value
	}
}
