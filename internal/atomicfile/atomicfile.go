// Package atomicfile saves files so that a crash leaves the old contents or the new.
package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// Write replaces the file at path, or the file that it links to. A device or
// a pipe is written to, since a rename would destroy it. On Windows the
// replacement is not atomic.
func Write(path string, data []byte) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	err := maybe.WriteFile(path, data, 0o666)
	if cause := errors.Unwrap(err); cause != nil {
		return &fs.PathError{Op: "write", Path: path, Err: cause} // and not the temporary file's name
	}
	return err
}
