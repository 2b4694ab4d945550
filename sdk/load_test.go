package sdk

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/latentopt/latentopt/checkpoint"
)

func TestLoadNamesTheFileAndTheCause(t *testing.T) {
	path := filepath.Join(t.TempDir(), "m.lopt")
	if _, err := Load(path, LoadSettings{}); !errors.Is(err, fs.ErrNotExist) {
		t.Error(err)
	}
	if err := errors.Join(loadBuiltin(t, LoadSettings{}).Save(path), os.Truncate(path, 5000)); err != nil {
		t.Fatal(err)
	}
	_, err := Load(path, LoadSettings{})
	requireError(t, err, "m.lopt: not a usable checkpoint: it is cut short")
}

func TestManifestIsChecked(t *testing.T) {
	file, err := checkpoint.Unmarshal(builtin)
	if err != nil {
		t.Fatal(err)
	}
	for cause, edit := range map[string][3]string{
		"upgrade latentopt":  {"version", "1", "2"},
		"no latentopt model": {"format", "latentopt", "pt"},
		"its manifest":       {"manifest", "{", "["},
		"does not know":      {"manifest", `"section"`, `"other"`},
		"latent variables":   {"manifest", `"latent_dim":`, `"latent_dim":1`},
		"shape":              {"manifest", `[193,2]`, `[192,2]`},
		"want [":             {"manifest", `"widths":[`, `"widths":[1`},
	} {
		edited := checkpoint.File{Metadata: maps.Clone(file.Metadata), Tensors: file.Tensors}
		edited.Metadata[edit[0]] = strings.Replace(file.Metadata[edit[0]], edit[1], edit[2], 1)
		_, err := restoreModel(edited)
		if requireError(t, err, cause); !errors.Is(err, checkpoint.ErrDamaged) {
			t.Errorf("%v is not ErrDamaged", err)
		}
	}
}

func TestRedrawingKeepsTheLimitOnThreads(t *testing.T) {
	m, err := Load("", LoadSettings{Threads: 1})
	if err == nil {
		m, err = m.With(LoadSettings{Points: 61})
	}
	if err != nil || m.threads != 1 {
		t.Errorf("got %+v, %v", m, err)
	}
}
