package airfoil

import (
	"bytes"
	"fmt"

	"github.com/latentopt/latentopt/sdk/table"
)

// Parse is [Read] for a file's content. The name is used in errors.
func Parse(name string, text []byte) (Contour, Transform, error) {
	var xy, row []float64
	for line := range bytes.Lines(text) {
		var rest []byte
		if row, rest = table.Numbers(row[:0], line); len(row) == 2 && len(rest) == 0 {
			xy = append(xy, row...)
		}
	}
	c, frame, err := Normalize(xy)
	if err != nil {
		return nil, Transform{}, fmt.Errorf("%s: %w", name, err)
	}
	return c, frame, nil
}
