package journal_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/latentopt/latentopt/solver/internal/journal"
)

func ExampleFile() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	open := func() *journal.File {
		file, err := journal.New(filepath.Join(folder, "run.jsonl"), func(line []byte) error {
			fmt.Println("read", string(bytes.TrimSpace(line)))
			return nil
		})
		if err != nil {
			panic(err)
		}
		return file
	}
	first := map[string]string{"format": "latentopt-journal"}
	fmt.Println(open().Update(func(write journal.Append) error { return write(first) }))
	fmt.Println(open().Read())
	// Output:
	// <nil>
	// read {"format":"latentopt-journal"}
	// <nil>
}
