package airfoil

import (
	"os"
	"path/filepath"
)

// Read returns the points of a coordinate file, normalized as by [Normalize].
func Read(path string) (Contour, Transform, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, Transform{}, err
	}
	return Parse(path, text)
}

// Skipped is a file that was not used, and the reason.
type Skipped struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// Collection is the airfoils of many files.
type Collection struct {
	Names    []string
	Contours []Contour
	Skipped  []Skipped
}

// ReadAll reads folders of coordinate files.
func ReadAll(paths ...string) (Collection, error) {
	var all Collection
	for _, path := range paths {
		entries, err := os.ReadDir(path)
		if err != nil {
			return Collection{}, err
		}
		for _, entry := range entries {
			if c, _, err := Read(filepath.Join(path, entry.Name())); err != nil {
				all.Skipped = append(all.Skipped, Skipped{entry.Name(), err.Error()})
			} else {
				all.Names, all.Contours = append(all.Names, entry.Name()), append(all.Contours, c)
			}
		}
	}
	return all, nil
}
