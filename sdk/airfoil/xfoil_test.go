//go:build integration

package airfoil

import (
	"math"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestXFOILLoadsWhatIsWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("GFORTRAN_UNBUFFERED_PRECONNECTED", "y")
	report := regexp.MustCompile(`(?s)Labeled airfoil file.*coordinate points:\s*(\d+).*Max thickness =\s*(\S+)`)
	for title, count := range map[string]int{"0012 4": 193, "Tip": 365, "F, T": 160, "": 61} {
		c := must(Normalize(NACA(0.03, 0.4, 0.14, count)))
		text, err := Marshal(c, Selig, title)
		if err == nil {
			err = os.WriteFile("a.dat", text, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
		xfoil := exec.CommandContext(t.Context(), "xfoil")
		xfoil.Stdin = strings.NewReader("PLOP\nG F\n\nLOAD a.dat\n\nQUIT\n")
		out, err := xfoil.Output()
		found := report.FindStringSubmatch(string(out))
		if found == nil {
			t.Fatalf("%q: %v\n%s", title, err, out)
		}
		if thickness, _ := strconv.ParseFloat(found[2], 64); found[1] != strconv.Itoa(count) || math.Abs(thickness-Thickness(nil, c)) > 2e-4 {
			t.Errorf("%q: XFOIL has %s points and the thickness %s", title, found[1], found[2])
		}
	}
}
