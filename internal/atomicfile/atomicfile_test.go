package atomicfile

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func contents(fill byte) []byte { return bytes.Repeat([]byte{fill}, 2<<20) }

func TestKillDuringWriteLeavesAWholeFile(t *testing.T) {
	if path := os.Getenv("ATOMICFILE_CHILD"); path != "" {
		for i := range 1000 {
			_ = Write(path, contents(byte(i%2)))
			os.Stdout.WriteString(".")
		}
		return
	}
	folder := t.TempDir()
	path := filepath.Join(folder, "m.lopt")
	for round := range 8 {
		child := exec.Command(os.Args[0], "-test.run=TestKillDuringWrite")
		child.Env = append(os.Environ(), "ATOMICFILE_CHILD="+path, "TMPDIR="+folder)
		out, _ := child.StdoutPipe()
		if err := child.Start(); err != nil {
			t.Skip("cannot run the test binary again:", err)
		}
		_, _ = out.Read(make([]byte, 1))
		time.Sleep(time.Duration(round) * 700 * time.Microsecond)
		_ = child.Process.Kill()
		_ = child.Wait()
		if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, contents(0)) && !bytes.Equal(got, contents(1)) {
			t.Fatalf("round %d left %d bytes: %v", round, len(got), err)
		}
	}
}

func TestLinkIsFollowed(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(Write(target, []byte("old")), os.Symlink(target, link), Write(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(target); string(got) != "new" {
		t.Errorf("the target holds %q", got)
	}
}

func TestErrorNamesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "m.lopt")
	if err := Write(path, nil); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), path) {
		t.Error(err)
	}
}
