//go:build integration

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

var shellBlock = regexp.MustCompile("(?ms)^```sh\n(.*?)^```$")

// The blocks of a walk-through that are marked sh run in order as one script,
// in a folder that holds only a link to examples/.
func TestWalkthroughs(t *testing.T) {
	bin := t.TempDir()
	if out, err := exec.Command("go", "build", "-o", bin, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range []string{"commands", "solvers", "past-runs"} {
		t.Run(page, func(t *testing.T) {
			text, err := os.ReadFile(filepath.Join(root, "docs", page+".md"))
			if err != nil {
				t.Fatal(err)
			}
			var script []byte
			for _, block := range shellBlock.FindAllSubmatch(text, -1) {
				script = append(script, block[1]...)
			}
			if len(script) == 0 {
				t.Fatal("the page has no sh block")
			}
			shell := exec.CommandContext(t.Context(), "bash", "-euxo", "pipefail", "-c", string(script))
			shell.Dir = t.TempDir()
			if err := os.Symlink(filepath.Join(root, "examples"), filepath.Join(shell.Dir, "examples")); err != nil {
				t.Fatal(err)
			}
			out, err := shell.CombinedOutput()
			if t.Logf("%s", out); err != nil {
				t.Fatal(err)
			}
		})
	}
}
