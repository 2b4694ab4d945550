package main

// #include "bridge.h"
import "C"

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// record is a result in JSON, which a host takes whole or reads field by field.
type record struct {
	encoded []byte
	tree    func() (any, error)
}

func newRecord(value any, err error) (*record, error) {
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errInternal, err)
	}
	return &record{encoded, sync.OnceValues(func() (tree any, err error) {
		err = json.Unmarshal(encoded, &tree)
		return tree, err
	})}, nil
}

// report gives the host a record of what build returns.
func report(out C.argument, build func() (any, error)) C.int32_t {
	return create(out, func() (*record, error) { return newRecord(build()) })
}

// field returns the value at a path of names and indices with dots between them.
func (r *record) field(path string) any {
	value, err := r.tree()
	if err == nil {
		value, err = descend(value, strings.FieldsFunc(path, func(c rune) bool { return c == '.' }))
	}
	if err != nil {
		refuse("path %q: %w", path, err)
	}
	return value
}

func descend(value any, steps []string) (any, error) {
	if len(steps) == 0 || value == nil {
		return value, nil
	}
	switch v := value.(type) {
	case map[string]any:
		if field, ok := v[steps[0]]; ok {
			return descend(field, steps[1:])
		}
		return nil, fmt.Errorf("%q is none of the fields %s", steps[0], strings.Join(slices.Sorted(maps.Keys(v)), ", "))
	case []any:
		i, err := strconv.Atoi(steps[0])
		if err != nil {
			return descendEach(v, steps)
		}
		if i < 0 || i >= len(v) {
			return nil, fmt.Errorf("no item %d in a list of %d", i, len(v))
		}
		return descend(v[i], steps[1:])
	default:
		return nil, fmt.Errorf("%v has no field %q", v, steps[0])
	}
}

// descendEach follows the steps in each item. Those that lack the field give null, unless all do.
func descendEach(items []any, steps []string) ([]any, error) {
	fields, errs := make([]any, len(items)), make([]error, len(items))
	for i, item := range items {
		fields[i], errs[i] = descend(item, steps)
	}
	if len(items) > 0 && !slices.Contains(errs, nil) {
		return nil, errs[0]
	}
	return fields, nil
}

// numbers returns those at a path, however their lists are nested.
func (r *record) numbers(path string) (flat []float64) {
	var add func(value any)
	add = func(value any) {
		switch value {
		case true:
			value = 1.0
		case false:
			value = 0.0
		case nil, "nan":
			value = math.NaN()
		case "inf":
			value = math.Inf(1)
		case "-inf":
			value = math.Inf(-1)
		}
		switch v := value.(type) {
		case float64:
			flat = append(flat, v)
		case []any:
			for _, item := range v {
				add(item)
			}
		default:
			refuse("path %q does not lead to numbers", path)
		}
	}
	if value := r.field(path); value != nil {
		add(value)
	}
	return flat
}

func (r *record) text(path string) ([]byte, error) {
	if path == "" {
		return slices.Clip(r.encoded), nil
	}
	value := r.field(path)
	if s, ok := value.(string); ok {
		return []byte(s), nil
	}
	return json.Marshal(value)
}

//export goRecordFree
func goRecordFree(h C.handle) C.int32_t { return free[record](h) }

//export goRecordCount
func goRecordCount(h C.handle, path, count C.argument) C.int32_t {
	return call(func() error {
		value := lookup[record](h).field(text(path))
		items, ok := value.([]any)
		if !ok && value != nil {
			return fmt.Errorf("path %q does not lead to a list", text(path))
		}
		*pointer[int64](count) = int64(len(items))
		return nil
	})
}

//export goRecordNumber
func goRecordNumber(h C.handle, path, value C.argument) C.int32_t {
	return call(func() error {
		numbers := lookup[record](h).numbers(text(path))
		if len(numbers) != 1 {
			return fmt.Errorf("path %q leads to %d numbers, not one", text(path), len(numbers))
		}
		*pointer[float64](value) = numbers[0]
		return nil
	})
}

//export goRecordNumbers
func goRecordNumbers(h C.handle, path, values, length C.argument) C.int32_t {
	return call(func() error { return fill(values, length, lookup[record](h).numbers(text(path))) })
}

//export goRecordText
func goRecordText(h C.handle, path, buffer, length C.argument) C.int32_t {
	return call(func() error {
		s, err := lookup[record](h).text(text(path))
		if err != nil {
			return err
		}
		return fill(buffer, length, append(s, 0))
	})
}
