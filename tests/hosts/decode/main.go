// Decode is decode.c in Go.
package main

import (
	"fmt"
	"log"
	"os"
	"strconv"

	"github.com/latentopt/latentopt/sdk"
)

func main() {
	model, err := sdk.Load(os.Args[1], sdk.LoadSettings{})
	check(err)
	z, x := make([]float64, len(os.Args)-2), make([]float64, model.Size())
	for i := range z {
		z[i], err = strconv.ParseFloat(os.Args[2+i], 64)
		check(err)
	}
	check(model.Decode(x, z))
	for _, value := range x {
		fmt.Printf("%x\n", value)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
