package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"slices"
	"sync"

	"github.com/latentopt/latentopt/internal/tensor"
	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/solver"
)

// data guards an sdk.Data, whose slices are replaced and never written.
type data struct {
	sync.Mutex
	sdk.Data
}

// designs returns the data as it is now, for a job to keep.
func designs(h C.handle) sdk.Data {
	d := lookup[data](h)
	d.Lock()
	defer d.Unlock()
	return d.Data
}

// rows returns the designs as one array, and the count of numbers in each.
func rows(d sdk.Data, threads int) (values []float64, width int) {
	values, _, err := d.Rows(threads)
	if err != nil {
		panic(refusal{err})
	}
	return values, len(values) / d.Len()
}

func createData(out C.argument, build func() (sdk.Data, error)) C.int32_t {
	return create(out, func() (*data, error) {
		built, err := build()
		return &data{Data: built}, err
	})
}

func changeData(h C.handle, change func(*sdk.Data) error) C.int32_t {
	return call(func() error {
		d := lookup[data](h)
		d.Lock()
		defer d.Unlock()
		return change(&d.Data)
	})
}

// borrow returns the host's array as data, once its length agrees with its shape.
func borrow(values, shape C.argument) sdk.Data {
	d := sdk.Data{Shape: ints(shape)}
	if len(d.Shape) < 2 {
		refuse("the data has shape %v; want the count of designs, then the shape of one", d.Shape)
	}
	size := tensor.Size(d.Shape)
	if size < 0 {
		refuse("the data's shape %v is negative or too large", d.Shape)
	}
	d.Values = exactly(values, size)
	return d
}

//export goDataRead
func goDataRead(paths C.argument, options C.handle, out C.argument) C.int32_t {
	return createData(out, func() (sdk.Data, error) { return sdk.ReadData(texts(paths), settings[sdk.ReadSettings](options)) })
}

//export goDataReadFrontier
func goDataReadFrontier(paths C.argument, options C.handle, out C.argument) C.int32_t {
	return createData(out, func() (sdk.Data, error) {
		return sdk.ReadFrontier(texts(paths), settings[sdk.FrontierSettings](options))
	})
}

//export goDataBorrow
func goDataBorrow(values, shape, out C.argument) C.int32_t {
	return createData(out, func() (sdk.Data, error) { return borrow(values, shape), nil })
}

//export goDataCreate
func goDataCreate(values, shape, out C.argument) C.int32_t {
	return createData(out, func() (sdk.Data, error) {
		d := borrow(values, shape)
		d.Values = slices.Clone(d.Values)
		return d, nil
	})
}

//export goDataCreateAirfoils
func goDataCreateAirfoils(xy, points, out C.argument) C.int32_t {
	return createData(out, func() (d sdk.Data, err error) {
		rest := reals(xy)
		for i, count := range ints(points) {
			if count < 1 || count > len(rest)/2 {
				return d, fmt.Errorf("airfoil %d (counting from 0) has %d points, and %d are left in xy", i, count, len(rest)/2)
			}
			d.Contours, rest = append(d.Contours, slices.Clone(rest[:2*count])), rest[2*count:]
		}
		if len(rest) > 0 {
			return d, fmt.Errorf("xy has %d numbers more than its airfoils", len(rest))
		}
		return d, nil
	})
}

//export goDataFree
func goDataFree(h C.handle) C.int32_t { return free[data](h) }

//export goDataSetConditions
func goDataSetConditions(h C.handle, conditions C.argument) C.int32_t {
	return changeData(h, func(d *sdk.Data) error {
		given := reals(conditions)
		if d.Len() == 0 || len(given)%d.Len() != 0 {
			return fmt.Errorf("conditions has length %d, which is not an equal count for each of %d designs", len(given), d.Len())
		}
		d.Conditions = slices.Clone(given)
		return nil
	})
}

//export goDataSetRuns
func goDataSetRuns(h C.handle, runs C.argument) C.int32_t {
	return changeData(h, func(d *sdk.Data) error {
		if len(array[int64](runs)) != d.Len() {
			return fmt.Errorf("runs has length %d, and the data has %d designs", runs.length, d.Len())
		}
		d.Runs = ints(runs)
		return nil
	})
}

//export goDataSetNames
func goDataSetNames(h C.handle, what, names C.argument) C.int32_t {
	return changeData(h, func(d *sdk.Data) error {
		field, ok := map[string]*[]string{"columns": &d.Columns, "conditions": &d.ConditionNames}[text(what)]
		if !ok {
			return fmt.Errorf("only columns and conditions have names, not %q", text(what))
		}
		*field = texts(names)
		return nil
	})
}

//export goDataInfo
func goDataInfo(h C.handle, out C.argument) C.int32_t {
	return report(out, func() (any, error) {
		d := designs(h)
		var conditions any
		if len(d.Conditions) > 0 {
			conditions = solver.Numbers(d.Conditions) // which may hold NaN until training refuses it
		}
		return fields{
			"count": d.Len(), "shape": d.Shape, "names": d.Names, "columns": d.Columns, "skipped": d.Skipped,
			"notes": d.Notes, "conditions": conditions, "condition_names": d.ConditionNames, "runs": d.Runs,
		}, nil
	})
}

//export goDataValues
func goDataValues(h C.handle, values, length C.argument) C.int32_t {
	return call(func() error {
		all, _ := rows(designs(h), 0)
		return fill(values, length, all)
	})
}
