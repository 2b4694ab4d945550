//go:build unix

// Command reproduce remakes the experiments in sections VI and VII of Chen, Pope
// and Fuge, "Learning Airfoil Manifolds with Optimal Transport".
//
//	go run ./bench/reproduce [-seeds 3] [-o build/reproduce] [-data FOLDER] [PART...]
//
// The parts are latent, weight and collapse, which make their own data, and table,
// dimension and codes, which read the paper's train.npy and test.npy from the folder.
// With none named it runs them all. It prints Markdown tables, and writes the figures.
package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"gonum.org/v1/plot"

	"github.com/latentopt/latentopt/bench/internal/figure"
	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/simd"
)

type study struct {
	folder, data string
	seeds        int
}

func main() {
	var s study
	flag.StringVar(&s.folder, "o", "build/reproduce", "folder for the figures")
	flag.StringVar(&s.data, "data", "", "folder of the paper's train.npy and test.npy")
	flag.IntVar(&s.seeds, "seeds", 3, "count of seeds; figures show the first")
	flag.Parse()
	parts := map[string]func(){
		"latent": s.latent, "weight": s.weight, "collapse": s.collapse, "table": s.table, "dimension": s.dimension, "codes": s.codes,
	}
	all, names := []string{"latent", "weight", "collapse", "table", "dimension", "codes"}, flag.Args()
	if len(names) == 0 {
		names = all
	}
	for _, name := range names {
		switch i := slices.Index(all, name); {
		case i < 0 || s.seeds < 1:
			check(fmt.Errorf("give at least one seed, and parts from %v", all))
		case i >= 3 && s.data == "":
			check(fmt.Errorf("the part %s needs -data, the folder of the paper's train.npy and test.npy", name))
		}
	}
	check(os.MkdirAll(s.folder, 0o777))
	for _, name := range names {
		parts[name]()
	}
}

func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "reproduce:", err)
		os.Exit(1)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func (s study) save(name string, width, height float64, panels ...[]*plot.Plot) {
	check(figure.Save(filepath.Join(s.folder, name+".png"), width, height, panels...))
}

// job is a training on one thread.
func job(rows kind.Matrix, latentDim, codeDim, seed int) kind.Job {
	return kind.Job{
		Rows: rows, LatentDim: latentDim, CodeDim: codeDim, Seed: uint64(seed), Threads: 1,
		Progress: func(int, int) {}, Record: func(float64) {},
	}
}

// medians returns the median over the seeds of each figure that measure returns.
func (s study) medians(measure func(seed int) []float64) []float64 {
	var all [][]float64
	for seed := range s.seeds {
		all = append(all, measure(seed))
	}
	medians := make([]float64, len(all[0]))
	for k := range medians {
		values := make([]float64, len(all))
		for seed := range all {
			values[seed] = all[seed][k]
		}
		slices.Sort(values)
		medians[k] = (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	}
	return medians
}

// uniform returns n random points of the unit box, the same ones each time.
func uniform(n, d int) kind.Matrix {
	z, rng := simd.New[float64](n, d), rand.New(rand.NewPCG(1, 1))
	for i := range z.Data {
		z.Data[i] = rng.Float64()
	}
	return z
}

func decode(m kind.Map, z kind.Matrix) kind.Matrix {
	_, size := m.Dims()
	x := simd.New[float64](z.Rows, size)
	m.Decode(x, z)
	return x
}

// sample returns n designs from all over the box.
func sample(m kind.Map, n int) kind.Matrix {
	d, _ := m.Dims()
	return decode(m, uniform(n, d))
}

// cpuSeconds returns the processor time that the program has used.
func cpuSeconds() float64 {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return float64(usage.Utime.Nano()) / 1e9
}
