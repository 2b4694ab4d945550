package atomicfile_test

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/latentopt/latentopt/internal/atomicfile"
)

func ExampleWrite() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "best.txt")
	fmt.Println(atomicfile.Write(path, []byte("old")), atomicfile.Write(path, []byte("new")))
	text, err := os.ReadFile(path)
	fmt.Println(string(text), err)
	// Output:
	// <nil> <nil>
	// new <nil>
}
