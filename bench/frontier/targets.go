package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/latentopt/latentopt/sdk/frontier"
)

// contender is a way to solve a new member of a family.
type contender struct {
	name, kind  string
	conditional bool
}

func header(first string, calls ...int) {
	fmt.Printf("\n| %s |", first)
	for _, n := range calls {
		fmt.Printf(" %d |", n)
	}
	fmt.Printf("\n|%s\n", strings.Repeat("---|", len(calls)+1))
}

// compare prints the gaps of each contender, with default settings, at unseen
// conditions in each of some ranges. Each seed has past runs of its own.
func (s study) compare(p problem, count int, ranges [][2]float64, contenders ...contender) {
	calls := []int{1, 5, 8, 10, 12, 20, 35}
	header(p.name+": median gap after calls", calls...)
	for _, c := range contenders {
		results, sizes := make([]gaps, len(ranges)), map[string]int{}
		for seed := range s.seeds {
			solve := func(g *gaps, conditions []float64) { g.add(p, s.trajectory(p, conditions, defaults, 35, seed)) }
			if c.kind != "" {
				model := learn(s.past(p, count, 2, seed), 0.25, c.kind, map[string]int{"pca": 1}[c.kind], c.conditional, seed)
				sizes[fmt.Sprintf("%d-D in %d", model.LatentDim(), max(1, int(model.Info().Chosen["charts"])))]++
				solve = func(g *gaps, conditions []float64) {
					g.solve(p, model, conditions, defaults, 35, 100*seed+len(*g))
				}
			}
			for i, r := range ranges {
				for _, conditions := range unseen(6/len(ranges), r[0], r[1], seed) {
					solve(&results[i], conditions)
				}
			}
		}
		for i, r := range ranges {
			fmt.Println(results[i].row(fmt.Sprintf("%s, t in %v", c.name, r), calls...), "seeds by size and charts:", sizes)
		}
	}
}

func (s study) easy() {
	s.compare(easy, 10, [][2]float64{{0, 1}}, contender{name: "full space"}, contender{"pca, 1-D", "pca", false},
		contender{"kpca", "kpca", false}, contender{"autoencoder", "autoencoder", false}, contender{"autoencoder, given t", "autoencoder", true})
}

func (s study) hard() {
	s.compare(hard, 25, [][2]float64{{0, 0.5}, {0.5, 1}}, contender{name: "full space"},
		contender{"autoencoder", "autoencoder", false}, contender{"atlas", "atlas", false}, contender{"atlas, given t", "atlas", true})
}

// family compares a fresh run of 100 calls with 20 calls on models of 25 such runs on
// a grid of conditions. The seeds share those and the models, and each has a new condition of its own.
func (s study) family() {
	p := family()
	var past []frontier.Run
	for _, a := range evenly(5) {
		for _, b := range evenly(5) {
			past = append(past, s.trajectory(p, []float64{a[0], b[0]}, defaults, 100, 1000+len(past)))
		}
	}
	conditions := func(seed int) []float64 {
		rng := rand.New(rand.NewPCG(uint64(seed), 2))
		return []float64{rng.Float64(), rng.Float64()}
	}
	var fresh gaps
	for seed := range s.seeds {
		fresh.add(p, s.trajectory(p, conditions(seed), defaults, 100, seed))
	}
	header("30 variables: median gap after calls", 1, 5, 10, 20, 100)
	fmt.Println(fresh.row("full space", 1, 5, 10, 20, 100))
	for _, c := range []contender{{"pca", "pca", false}, {"autoencoder", "autoencoder", false}, {"pca, given", "pca", true}, {"autoencoder, given", "autoencoder", true}} {
		var g gaps
		model := learn(past, 0.25, c.kind, 0, c.conditional, 0)
		for seed := range s.seeds {
			g.solve(p, model, conditions(seed), defaults, 20, seed)
		}
		fmt.Println(g.row(fmt.Sprintf("%s, %d-D", c.name, model.LatentDim()), 1, 5, 10, 20), "|")
	}
}
