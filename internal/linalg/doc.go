// Package linalg holds dense linear algebra, built on the kernels of package simd:
// Cholesky and its solves, symmetric eigenpairs, principal components, matrices
// of distances, and products and passes over rows that use several threads.
//
// Matrices are not transposed views, unless a function allows it. A threads
// argument is as for package parallel, and no result depends on it.
package linalg

import "github.com/latentopt/latentopt/internal/simd"

// Matrix is a matrix of float64.
type Matrix = simd.Matrix[float64]
