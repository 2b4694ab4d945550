package runfolder_test

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/latentopt/latentopt/internal/runfolder"
)

func ExampleJournal() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	fmt.Println(filepath.Base(runfolder.Journal(folder)), runfolder.Journal("wing.jsonl"))
	// Output: journal.jsonl wing.jsonl
}
