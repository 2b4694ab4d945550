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

// record is a result, which a host takes whole as JSON or reads field by field. Each form is made when first wanted.
type record struct {
	encoded func() []byte
	tree    func() any
}

// fields is a result with long arrays of numbers among its values. Those reach the host without passing through text.
type fields = map[string]any

func newRecord(value any, err error) (*record, error) {
	return &record{
		encoded: sync.OnceValue(func() []byte { return encode(value) }),
		tree:    sync.OnceValue(func() any { return plain(value) }),
	}, err
}

func encode(value any) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return encoded
}

// plain returns the value as it would be read back from JSON, but for its fields that are a []float64.
func plain(value any) (tree any) {
	switch v := value.(type) {
	case []float64:
		return v
	case fields:
		converted := fields{}
		for name, field := range v {
			converted[name] = plain(field)
		}
		return converted
	}
	if err := json.Unmarshal(encode(value), &tree); err != nil {
		panic(err)
	}
	return tree
}

// report gives the host a record of what build returns.
func report(out C.argument, build func() (any, error)) C.int32_t {
	return create(out, func() (*record, error) { return newRecord(build()) })
}

// field returns the value at a path of names and indices with dots between them.
func (r *record) field(path string) any {
	value, err := descend(r.tree(), strings.FieldsFunc(path, func(c rune) bool { return c == '.' }))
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
	case fields:
		if field, ok := v[steps[0]]; ok {
			return descend(field, steps[1:])
		}
		return nil, fmt.Errorf("%q is none of the fields %s", steps[0], strings.Join(slices.Sorted(maps.Keys(v)), ", "))
	case []any:
		return descendList(v, steps)
	case []float64:
		return descendList(v, steps)
	default:
		return nil, fmt.Errorf("%v has no field %q", v, steps[0])
	}
}

func descendList[T any](items []T, steps []string) (any, error) {
	i, err := strconv.Atoi(steps[0])
	if err != nil {
		return descendEach(items, steps)
	}
	if i < 0 || i >= len(items) {
		return nil, fmt.Errorf("no item %d in a list of %d", i, len(items))
	}
	return descend(items[i], steps[1:])
}

// descendEach follows the steps in each item. Those that lack the field give null, unless all do.
func descendEach[T any](items []T, steps []string) ([]any, error) {
	found, errs := make([]any, len(items)), make([]error, len(items))
	for i, item := range items {
		found[i], errs[i] = descend(item, steps)
	}
	if len(items) > 0 && !slices.Contains(errs, nil) {
		return nil, errs[0]
	}
	return found, nil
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
	switch value := r.field(path).(type) {
	case nil:
	case []float64:
		return value
	default:
		add(value)
	}
	return flat
}

func (r *record) text(path string) []byte {
	if path == "" {
		return slices.Clip(r.encoded())
	}
	value := r.field(path)
	if s, ok := value.(string); ok {
		return []byte(s)
	}
	return encode(value)
}

//export goRecordFree
func goRecordFree(h C.handle) C.int32_t { return free[record](h) }

//export goRecordCount
func goRecordCount(h C.handle, path, count C.argument) C.int32_t {
	return call(func() error {
		length := pointer[int64](count)
		switch items := lookup[record](h).field(text(path)).(type) {
		case nil:
			*length = 0
		case []any:
			*length = int64(len(items))
		case []float64:
			*length = int64(len(items))
		default:
			return fmt.Errorf("path %q does not lead to a list", text(path))
		}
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
	return call(func() error { return fill(buffer, length, append(lookup[record](h).text(text(path)), 0)) })
}
