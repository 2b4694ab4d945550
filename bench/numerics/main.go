// Command numerics is our side of the comparisons in this folder. The Python
// scripts start it, and send it one request a line: an operation to set up, or a
// count of times to run it.
package main

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"

	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/sdk/dimension"
	"github.com/latentopt/latentopt/sdk/sinkhorn"
)

// array is a file of float64 rows.
type array struct {
	Path       string
	Rows, Cols int
	Transposed bool
}

type request struct {
	Runs      int
	Operation string
	Arrays    []array
	Threads   int
	K         int
	Sinkhorn  sinkhorn.Settings
	Dimension dimension.Settings
}

// operation returns a figure by which to check it against the peer.
type operation func() (any, error)

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	var run operation
	for {
		var r request
		if err := in.Decode(&r); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		if r.Operation != "" {
			run = prepare(r)
		}
		var result any
		for range r.Runs {
			result = must(run())
		}
		must(0, out.Encode(result))
	}
}

func must[V any](value V, err error) V {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func load[T simd.Float](a array) simd.Matrix[T] {
	values, m := make([]float64, a.Rows*a.Cols), simd.New[T](a.Rows, a.Cols)
	must(binary.Decode(must(os.ReadFile(a.Path)), binary.NativeEndian, values))
	for i, v := range values {
		m.Data[i] = T(v)
	}
	if a.Transposed {
		return m.T()
	}
	return m
}

func product[T simd.Float](r request) operation {
	a, b := load[T](r.Arrays[0]), load[T](r.Arrays[1])
	c := simd.New[T](a.Rows, b.Cols)
	if b.Cols == 1 {
		return func() (any, error) { simd.MulVec(c.Data, a, b.Data); return &c.Data[0], nil }
	}
	return func() (any, error) { simd.Mul(c, a, b); return &c.Data[0], nil }
}

func prepare(r request) operation {
	ctx, a := context.Background(), load[float64](r.Arrays[0])
	work := a.Clone()
	r.Sinkhorn.Threads, r.Dimension.Threads = r.Threads, r.Threads
	switch r.Operation {
	case "float32":
		return product[float32](r)
	case "float64":
		return product[float64](r)
	case "cholesky":
		return func() (any, error) {
			simd.Copy(work, a)
			return &work.Data[len(work.Data)-1], linalg.Cholesky(work, r.Threads)
		}
	case "inverse":
		return func() (any, error) { linalg.Inverse(work, a, r.Threads); return work.Data[0], nil }
	case "eigen":
		return func() (any, error) { values, _, err := linalg.Eigen(a); return must(values, err)[0], nil }
	case "pca":
		return func() (any, error) { return must(linalg.PCA(a, r.K, r.Threads)).Variances[0], nil }
	case "dimension":
		return func() (any, error) { return must(dimension.Estimate(ctx, a.Data, a.Cols, r.Dimension)).Dimension, nil }
	case "divergence":
		x, y := sinkhorn.Cloud{Points: a.Data, Width: a.Cols}, sinkhorn.Cloud{Points: load[float64](r.Arrays[1]).Data, Width: a.Cols}
		return func() (any, error) { return sinkhorn.Divergence(ctx, x, y, r.Sinkhorn) }
	}
	log.Fatalf("unknown operation %q", r.Operation)
	return nil
}
