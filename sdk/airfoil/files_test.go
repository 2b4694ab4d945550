package airfoil

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func TestReadAllTakesFoldersZipsAndFiles(t *testing.T) {
	good := &fstest.MapFile{Data: []byte(rows(samples()["blunt"], layout))}
	tree := fstest.MapFS{
		"a.dat": good, "deep/B.DAT": good, "c.txt": good, ".hidden": good, "__MACOSX/a.dat": good,
		"half.dat": {Data: []byte(rows(samples()["blunt"][:31], layout))},
	}
	folder, archive := t.TempDir(), filepath.Join(t.TempDir(), "all.ZIP")
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	if err := errors.Join(os.CopyFS(folder, tree), writer.AddFS(tree), writer.Close(), os.WriteFile(archive, packed.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{folder, archive} {
		all, err := ReadAll(path)
		if want := []string{"a.dat", "c.txt", filepath.Join("deep", "B.DAT")}; err != nil || !cmp.Equal(all.Names, want) || len(all.Contours) != 3 {
			t.Errorf("%s: got %v, %v", path, all.Names, err)
		}
		if len(all.Skipped) != 1 || all.Skipped[0].Name != "half.dat" || !strings.Contains(all.Skipped[0].Reason, "one surface") {
			t.Errorf("%s: skipped %v", path, all.Skipped)
		}
	}
	a, half := filepath.Join(folder, "a.dat"), filepath.Join(folder, "half.dat")
	if all, err := ReadAll(a, half, archive); err != nil || len(all.Names) != 4 || len(all.Skipped) != 2 {
		t.Errorf("a list: got %v, %v, %v", all.Names, all.Skipped, err)
	}
	if _, err := ReadAll(half); err == nil || !strings.Contains(err.Error(), "one surface") {
		t.Errorf("no usable file: got %v", err)
	}
	if _, err := ReadAll(a, a+"x"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: got %v", err)
	}
	if err := os.Truncate(a, MaxFileSize+1); err != nil {
		t.Fatal(err)
	}
	if all, _ := ReadAll(folder); !strings.Contains(all.Skipped[0].Reason, "64 MB") {
		t.Errorf("a huge file: skipped %v", all.Skipped)
	}
}

func TestWrittenFilesReadBack(t *testing.T) {
	for _, count := range []int{60, 61} {
		want := must(Normalize(NACA(0.03, 0.4, 0.12, count)))
		for _, format := range []Format{Selig, Lednicer, CSV} {
			text, err := Marshal(want, format, "1.0 0.0\n2")
			if err != nil {
				t.Fatal(err)
			}
			if got := must(Parse("a", text)); !cmp.Equal(got, want, within(1e-8)) {
				t.Errorf("%s of %d points reads back as another shape", format, count)
			}
		}
	}
}

func TestTitlesStayText(t *testing.T) {
	c := NACA(0, 0, 0.12, 21)
	for title, want := range map[string]string{"e387": "e387", "0012": "airfoil 0012", "Tip": "airfoil Tip", "fx 63\n137": "airfoil fx 63 137", "": "airfoil", "=1+1": "airfoil =1+1"} {
		if text, _ := Marshal(c, Selig, title); !strings.HasPrefix(string(text), want+"\n") {
			t.Errorf("%q: got %.30q", title, text)
		}
	}
	var picture struct {
		Title   string `xml:"title"`
		Polygon struct {
			Points string `xml:"points,attr"`
		} `xml:"polygon"`
	}
	text, _ := Marshal(c, SVG, "a</title><script>")
	if err := xml.Unmarshal(text, &picture); err != nil || picture.Title != "a</title><script>" || len(strings.Fields(picture.Polygon.Points)) != 21 {
		t.Errorf("got %+v, %v", picture, err)
	}
}
