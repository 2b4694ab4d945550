// Package kind defines what a kind of model provides. Each kind lives in a
// package below this one, and package sdk lists them.
package kind

import (
	"encoding/json"

	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/internal/tensor"
)

// Matrix holds one sample in each row.
type Matrix = simd.Matrix[float64]

// Batch is how many points a map decodes at a time: enough to repay reading the
// weights of a wide design, and few enough for the work to stay in cache.
const Batch = 96

// Map is an immutable smooth function from the unit box to designs. Its
// callers have checked every length and value, and pass matrices with no gaps
// between rows. Decode, Push and Pull run on the caller's thread and do not allocate.
type Map interface {
	// Dims returns the count of latent variables and of numbers in a design.
	Dims() (latent, size int)
	// Decode sets each row of x to the design of that row of z, with bits that do not depend on the other rows.
	Decode(x, z Matrix)
	// Push sets each row of dx to the derivative of the design at z along that row of dz.
	Push(dx Matrix, z []float64, dz Matrix)
	// Pull sets dz to the gradient at z of the design's dot product with dx, at about the cost of two decodes.
	Pull(dz, z, dx []float64)
	// Guess sets z to a point of the box from which a local search finds the design nearest to x.
	Guess(z, x []float64)
	// Store adds the map's tensors to the set, with names that start with the prefix, and describes the rest.
	Store(set tensor.Set, prefix string) Stored
}

// Stored is the part of a saved map that is no tensor.
type Stored struct {
	Type   string          `json:"type"` // picks the Restore function
	Params json.RawMessage `json:"params,omitempty"`
	Parts  []Stored        `json:"parts,omitempty"` // maps inside this one; part i has the prefix PartPrefix(prefix, i)
}

// Restore undoes Map.Store, given the restored parts. It trusts nothing that it reads.
type Restore func(params json.RawMessage, parts []Map, set tensor.Set, prefix string) (Map, error)

// Job is what training needs, whatever the kind.
type Job struct {
	Rows      Matrix // finite designs
	Runs      []int  // nil, or the run that each row came from
	LatentDim int    // at least 1
	CodeDim   int    // leading variables that are ordered codes, where the kind has them
	Steps     int    // of training; 0 is the kind's default
	Seed      uint64
	Threads   int
	Progress  func(done, total int)              // never nil
	Stopped   func(done, total int)              // if set, a cancelled trainer may call it and return its map so far
	Record    func(loss float64)                 // takes the training curve at even intervals; never nil
	Chose     func(option string, value float64) // takes what training chose for an option left to it; never nil
}

// On returns the job for the listed rows alone.
func (j Job) On(rows []int) Job {
	j.Rows = Pick(j.Rows, rows)
	if all := j.Runs; all != nil {
		j.Runs = make([]int, len(rows))
		for i, row := range rows {
			j.Runs[i] = all[row]
		}
	}
	return j
}
