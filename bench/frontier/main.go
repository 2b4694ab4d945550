// Command frontier measures how much past runs save on the next one, and
// remakes the experiments of Drake, Chen and Fuge, "An ε-frontier for faster
// optimization in nonlinear manifold learning" (2022).
//
//	go run ./bench/frontier [-seeds 10] [-o build/frontier] easy hard family sweeps
//
// It prints Markdown tables, and writes figures to the folder. The runs in the
// full space are kept there too, and used again until they are deleted.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

type study struct {
	folder string
	seeds  int
}

func main() {
	var s study
	flag.StringVar(&s.folder, "o", "build/frontier", "folder for figures and past runs")
	flag.IntVar(&s.seeds, "seeds", 10, "count of seeds")
	flag.Parse()
	parts := map[string]func(){"easy": s.easy, "hard": s.hard, "family": s.family, "sweeps": s.sweeps}
	check(os.MkdirAll(filepath.Join(s.folder, "runs"), 0o777))
	if flag.NArg() == 0 || s.seeds < 1 {
		check(fmt.Errorf("give at least one seed, and some of easy, hard, family and sweeps"))
	}
	for _, name := range flag.Args() {
		if parts[name] == nil {
			check(fmt.Errorf("%q is none of easy, hard, family and sweeps", name))
		}
		parts[name]()
	}
}
