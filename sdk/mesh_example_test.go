package sdk_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/sdk/airfoil"
)

// Every MPI rank embeds the whole wall once, and then its own share.
func ExampleModel_Embed() {
	wall := airfoil.Transform{X: 3, Chord: 2.5, Angle: 4}.Undo(airfoil.NACA(0.02, 0.4, 0.12, 201))
	share := wall[80:160]

	model, err := sdk.Load("", sdk.LoadSettings{})
	if err != nil {
		log.Fatal(err)
	}
	whole, err := model.Embed(wall, sdk.AroundSettings{Radius: 0.2})
	if err != nil {
		log.Fatal(err)
	}
	mine, err := whole.Embed(share, sdk.AroundSettings{})
	if err != nil {
		log.Fatal(err)
	}
	moved := make([]float64, mine.Size())
	if err := mine.Decode(moved, mine.Start()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(mine.Shape(), slices.Equal(moved, share))
	// Output: [40 2] true
}
