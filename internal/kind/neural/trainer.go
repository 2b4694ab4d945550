package neural

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
)

// networks is the networks that are trained together, or their gradients. The decoder is the first.
type networks[T simd.Float] []nn.Net[T]

func newNetworks[T simd.Float](layouts ...nn.Layout) networks[T] {
	nets := make(networks[T], len(layouts))
	for i, l := range layouts {
		nets[i] = nn.View(l, make([]T, l.Size()))
	}
	return nets
}

// zeros returns networks of the same layouts.
func (n networks[T]) zeros() networks[T] {
	layouts := make([]nn.Layout, len(n))
	for i, net := range n {
		layouts[i] = net.Layout
	}
	return newNetworks[T](layouts...)
}

func (n networks[T]) blocks() (all []simd.Matrix[T]) {
	for _, net := range n {
		all = append(all, net.Blocks()...)
	}
	return all
}

// double returns network i in the precision of decoding.
func (n networks[T]) double(i int) nn.Net[float64] {
	return nn.View(n[i].Layout, nn.Convert[float64](n[i].Params))
}

// term is one summand of a loss, estimated on a batch of its own. Terms run side by side on the threads.
type term[T simd.Float] interface {
	// Add draws a batch and adds the term's gradient to grad. It returns the term's value if asked to measure.
	Add(grad networks[T], rng *rand.Rand, measure bool) float64
}

// schedule is a learning rate that rises for a twentieth of the steps and then falls to zero in a line.
type schedule struct {
	steps       int
	rate, decay float64
}

func (s schedule) at(step int) float64 {
	done := (float64(step) + 0.5) / float64(s.steps)
	return s.rate * min(20*done, (1-done)/0.95)
}

// fit lowers the sum of the terms by changing nets. Each term has its own
// random stream and gradient, summed in a fixed order, so the result does not
// depend on the threads.
func fit(ctx context.Context, job kind.Job, nets networks[float32], terms []term[float32], plan schedule) error {
	const curvePoints = 100
	grads, blocks := make([]networks[float32], len(terms)), make([][]simd.Matrix[float32], len(terms))
	streams, losses := make([]*rand.Rand, len(terms)), make([]float64, len(terms))
	for i := range terms {
		grads[i], streams[i] = nets.zeros(), rand.New(rand.NewPCG(job.Seed, uint64(i+1)))
		blocks[i] = grads[i].blocks()
	}
	var optimizers []*soap
	for _, block := range nets.blocks() {
		optimizers = append(optimizers, newSoap(block))
	}
	interval := max(1, plan.steps/curvePoints)
	for step := range plan.steps {
		if err := ctx.Err(); err != nil {
			if job.Stopped == nil || step < plan.steps/10 { // before that there is nothing worth keeping
				return err
			}
			job.Stopped(step, plan.steps)
			return nil
		}
		measure := (plan.steps-1-step)%interval == 0
		parallel.For(job.Threads, len(terms), func(_, i int) { losses[i] = terms[i].Add(grads[i], streams[i], measure) })
		parallel.For(job.Threads, len(optimizers), func(_, b int) {
			sum := blocks[0][b]
			for _, other := range blocks[1:] {
				simd.Axpy(sum.Data, 1, other[b].Data)
				clear(other[b].Data)
			}
			optimizers[b].step(sum, plan.at(step), plan.decay)
			clear(sum.Data)
		})
		if measure {
			loss := simd.Sum(losses)
			for _, net := range nets {
				loss += 0 * float64(simd.Sum(net.Params)) // NaN if a weight is not finite
			}
			if !finite.Is(loss) {
				return fmt.Errorf("training diverged by step %d of %d", step+1, plan.steps)
			}
			job.Record(float64(float32(loss)))
		}
		if measure || step%256 == 0 {
			job.Progress(step+1, plan.steps)
		}
	}
	return nil
}
