// Command go is the Go host of the speed benchmark. host.py describes the protocol.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/latentopt/latentopt/internal/option"
	"github.com/latentopt/latentopt/sdk"
)

type driver struct {
	options     map[string]string
	model, made *sdk.Model
	optimizer   *sdk.Optimizer
	x, y        sdk.Data
	out         []float64
	path        string
	operation   func()
}

func main() {
	log.SetFlags(0)
	var d driver
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		word, rest, _ := strings.Cut(lines.Text(), " ")
		fmt.Println(d.answer(word, rest))
	}
}

func (d *driver) answer(word, rest string) float64 {
	switch word {
	case "run":
		var before, after runtime.MemStats
		runs := must(strconv.ParseUint(rest, 10, 64))
		runtime.ReadMemStats(&before)
		for range runs {
			d.operation()
		}
		runtime.ReadMemStats(&after)
		return float64((after.Mallocs - before.Mallocs) / runs)
	case "begin":
		d.options, d.made, d.out = map[string]string{}, nil, make([]float64, must(strconv.Atoi(rest)))
	case "option":
		name, value, _ := strings.Cut(rest, " ")
		d.options[name] = value
	case "model":
		d.model = must(sdk.Load(rest, sdk.LoadSettings{}))
	case "x":
		d.x = must(sdk.ReadData([]string{rest}, sdk.ReadSettings{}))
	case "y":
		d.y = must(sdk.ReadData([]string{rest}, sdk.ReadSettings{}))
	case "path":
		d.path = rest
	case "prepare":
		d.operation = d.prepare(rest)
		clear(d.out)         // makes it resident, and no part of the call's memory
		debug.FreeOSMemory() // so that the call cannot hide in the garbage of earlier ones
	case "sum":
		return floats.Sum(d.out)
	case "keep":
		check(d.made.Save(rest))
	default:
		log.Fatalf("no request %s", word)
	}
	return 0
}

// settings returns the driver's options as the settings of a call.
func settings[S any](d *driver) (s S) {
	for name, value := range d.options {
		check(option.Set(&s, name, value))
	}
	return s
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[V any](value V, err error) V {
	check(err)
	return value
}
