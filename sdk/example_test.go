package sdk_test

import (
	"context"
	"fmt"
	"log"

	"github.com/latentopt/latentopt/sdk"
)

// Designs of three numbers that lie on a plane need two latent variables. The model
// goes through its checkpoint's bytes, and the search stays on the plane.
func Example() {
	data := sdk.Data{Shape: []int{25, 3}, Columns: []string{"root", "middle", "tip"}}
	for i := range 25 {
		root, tip := 2+float64(i%5)/4, 1+float64(i/5)/4
		data.Values = append(data.Values, root, (root+tip)/2, tip)
	}
	trained, err := sdk.Train(context.Background(), data, sdk.TrainSettings{Kind: "pca"})
	if err != nil {
		log.Fatal(err)
	}
	saved, err := trained.MarshalBinary()
	if err != nil {
		log.Fatal(err)
	}
	model, err := sdk.Unmarshal(saved, sdk.LoadSettings{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model)

	optimizer, err := sdk.NewOptimizer(model, sdk.OptimizerSettings{})
	if err != nil {
		log.Fatal(err)
	}
	for range 20 {
		trial, err := optimizer.Ask()
		if err != nil {
			log.Fatal(err)
		}
		root, tip := trial.X[0]-2.6, trial.X[2]-1.4
		if err := optimizer.Tell(trial.ID, []float64{root*root + tip*tip}); err != nil {
			log.Fatal(err)
		}
	}
	best, _ := optimizer.Best()
	fmt.Printf("%.1f\n", best.X)
	// Output:
	// pca model: 2 latent variables to designs of shape [3]
	// [2.6 2.0 1.4]
}
