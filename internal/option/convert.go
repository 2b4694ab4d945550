package option

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// convert returns a checked copy of the value, in the option's own Go type.
func (s Spec) convert(value any) (any, error) {
	switch s.Type {
	case Bool:
		b, err := strconv.ParseBool(fmt.Sprint(value))
		if err != nil {
			return nil, fmt.Errorf("want true or false, got %v", value)
		}
		return b, nil
	case Int:
		return s.integer(value)
	case Real:
		return s.real(value)
	case Text:
		return s.text(value)
	case Reals:
		return list(value, s.real)
	default:
		return list(value, s.text)
	}
}

func (s Spec) real(value any) (float64, error) {
	x, ok := value.(float64)
	if !ok {
		var err error
		if x, err = strconv.ParseFloat(fmt.Sprint(value), 64); err != nil {
			return 0, fmt.Errorf("want a number, got %q", fmt.Sprint(value))
		}
	}
	if math.IsNaN(x) || math.IsInf(x, 0) && s.Max != "Inf" {
		return 0, fmt.Errorf("want a finite number, got %v", x)
	}
	if low, err := strconv.ParseFloat(s.Min, 64); err == nil && x < low {
		return 0, fmt.Errorf("%v is below the least value, %s", value, s.Min)
	}
	if high, err := strconv.ParseFloat(s.Max, 64); err == nil && x > high {
		return 0, fmt.Errorf("%v is above the greatest value, %s", value, s.Max)
	}
	return x, nil
}

func (s Spec) integer(value any) (int, error) {
	x, err := s.real(value)
	if err != nil {
		return 0, err
	}
	if n, err := strconv.Atoi(fmt.Sprint(value)); err == nil {
		return n, nil // exact beyond 2^53, where x is not
	}
	if x != math.Trunc(x) || math.Abs(x) > 1<<53 {
		return 0, fmt.Errorf("want a whole number that fits 64 bits, got %v", value)
	}
	return int(x), nil
}

func (s Spec) text(value any) (string, error) {
	word, ok := value.(string)
	if !ok {
		return "", fmt.Errorf("want text, got %v", value)
	}
	if len(s.Choices) == 0 {
		return word, nil
	}
	if lower := strings.ToLower(word); slices.Contains(s.Choices, lower) {
		return lower, nil
	}
	return "", fmt.Errorf("%q is none of %s", word, strings.Join(s.Choices, ", "))
}

// list converts a slice, text with commas, or a single item.
func list[T any](value any, item func(any) (T, error)) ([]T, error) {
	var items []any
	switch v := value.(type) {
	case []T:
		for _, x := range v {
			items = append(items, x)
		}
	case string:
		for word := range strings.SplitSeq(v, ",") {
			items = append(items, strings.TrimSpace(word))
		}
	default:
		items = []any{v}
	}
	converted := make([]T, len(items))
	for i, x := range items {
		var err error
		if converted[i], err = item(x); err != nil {
			return nil, fmt.Errorf("item %d: %w", i+1, err)
		}
	}
	return converted, nil
}
