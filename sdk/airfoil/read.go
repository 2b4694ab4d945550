package airfoil

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Limits on what is read: the size of one coordinate file, and the number and
// total size of the files in one call.
const (
	MaxFileSize  = 64 << 20
	MaxFiles     = 1_000_000
	MaxTotalSize = 4 << 30
)

// Read returns the points of a coordinate file, normalized as by [Normalize].
// The file is in Selig's or Lednicer's format, or is a plain list or CSV of
// points; titles, notes and comments are passed over. A damaged row is an error
// that gives its line.
func Read(path string) (Contour, Transform, error) {
	text, err := content(os.Open(path))
	if err != nil {
		return nil, Transform{}, fmt.Errorf("%s: %w", path, err)
	}
	return Parse(path, text)
}

func content(file fs.File, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, MaxFileSize+1))
	if len(text) > MaxFileSize {
		return nil, errTooLarge
	}
	return text, err
}

var errTooLarge = fmt.Errorf("larger than %d MB, the limit for a coordinate file", MaxFileSize>>20)

// Skipped is a file that was not used, and the reason.
type Skipped struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// Collection is the airfoils of many files, each with its name.
type Collection struct {
	Names    []string
	Contours []Contour
	Skipped  []Skipped
}

// ReadAll reads coordinate files, folders and zip files, the last two to any
// depth and in the order of their names. Every file is tried, whatever its
// extension, but for hidden ones. A file that cannot be used is listed in
// Skipped. It is an error if a path does not exist or no airfoil is found.
func ReadAll(paths ...string) (Collection, error) {
	var all collector
	for _, path := range paths {
		prefix := path
		if len(paths) == 1 {
			prefix = ""
		}
		if err := all.addPath(path, prefix); err != nil {
			return Collection{}, err
		}
	}
	switch where := strings.Join(paths[:min(len(paths), 3)], ", "); {
	case len(all.Contours) > 0:
		return all.Collection, nil
	case len(all.Skipped) == 0:
		return Collection{}, fmt.Errorf("no files in %q", where)
	case len(all.Skipped) == 1:
		return all.Collection, fmt.Errorf("%s: %s", all.Skipped[0].Name, all.Skipped[0].Reason)
	default:
		return all.Collection, fmt.Errorf("none of the %d files in %s is an airfoil; %s: %s", len(all.Skipped), where, all.Skipped[0].Name, all.Skipped[0].Reason)
	}
}

type collector struct {
	Collection
	size int64
}

func (c *collector) addPath(path, prefix string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return c.addTree(os.DirFS(path), prefix)
	case strings.EqualFold(filepath.Ext(path), ".zip"):
		archive, err := zip.OpenReader(path)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		defer archive.Close()
		return c.addTree(archive, prefix)
	default:
		text, err := content(os.Open(path))
		return c.add(path, text, err)
	}
}

func (c *collector) addTree(tree fs.FS, prefix string) error {
	return fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		name := filepath.Join(prefix, path)
		switch {
		case err != nil && path == ".":
			return err
		case err != nil:
			return c.add(name, nil, err)
		case path != "." && (entry.Name()[0] == '.' || entry.Name() == "__MACOSX"):
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		case entry.IsDir():
			return nil
		}
		var text []byte
		info, err := fs.Stat(tree, path)
		switch {
		case err != nil:
		case !info.Mode().IsRegular(): // a pipe would never end
			err = errors.New("not a regular file")
		case info.Size() > MaxFileSize:
			err = errTooLarge
		default:
			text, err = content(tree.Open(path))
		}
		return c.add(name, text, err)
	})
}

func (c *collector) add(name string, text []byte, err error) error {
	if c.size += int64(len(text)); c.size > MaxTotalSize || len(c.Names)+len(c.Skipped) >= MaxFiles {
		return fmt.Errorf("more than %d files or %d GB to read", MaxFiles, MaxTotalSize>>30)
	}
	var section Contour
	if err == nil {
		section, _, err = parse(text)
	}
	if err != nil {
		c.Skipped = append(c.Skipped, Skipped{name, err.Error()})
	} else {
		c.Names, c.Contours = append(c.Names, name), append(c.Contours, section)
	}
	return nil
}
