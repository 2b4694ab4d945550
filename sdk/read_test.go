package sdk_test

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/sdk/airfoil"
	"github.com/latentopt/latentopt/sdk/table"
)

func TestReadData(t *testing.T) {
	section, err := airfoil.Marshal(airfoil.NACA(0.02, 0.4, 0.12, 21), airfoil.CSV, "")
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{"foils/a.csv": {Data: section}, "foils/b.dat": {Data: section}}
	for name, text := range map[string]string{
		"one.csv":   "run,x,mach,y\nb,1,0.3,2\na,3,0.4,4\nb,5,0.3,6\n",
		"two.csv":   "run,x,mach,y\nb,7,0.5,8\n",
		"plain.dat": "1 2 3\n4 5 6\n",
		"re.txt":    "re\n1e6\n2e6\n",
		"named.csv": "mach,file\n0.7,b\n0.2,a.csv\n",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
	joined := sdk.Data{
		Values: []float64{1, 2, 3, 4, 5, 6, 7, 8}, Shape: []int{4, 2}, Columns: []string{"x", "y"},
		Conditions: []float64{0.3, 0.4, 0.3, 0.5}, ConditionNames: []string{"mach"}, Runs: []int{0, 1, 0, 2},
	}
	for _, test := range []struct {
		sdk.ReadSettings
		paths string
		want  sdk.Data
	}{
		{sdk.ReadSettings{Conditions: []string{"mach"}, Runs: "run"}, "one.csv two.csv", joined},
		{sdk.ReadSettings{Conditions: []string{"3"}, Runs: "1", Table: table.Settings{Columns: []string{"x", "y"}}}, "one.csv two.csv", joined},
		{sdk.ReadSettings{Conditions: []string{"re.txt"}}, "plain.dat", sdk.Data{Values: []float64{1, 2, 3, 4, 5, 6}, Shape: []int{2, 3}, Conditions: []float64{1e6, 2e6}, ConditionNames: []string{"re"}}},
		{sdk.ReadSettings{Conditions: []string{"named.csv"}}, "foils", sdk.Data{Names: []string{"a.csv", "b.dat"}, Conditions: []float64{0.2, 0.7}, ConditionNames: []string{"mach"}}},
		{sdk.ReadSettings{}, "foils/a.csv foils/b.dat", sdk.Data{Names: []string{"foils/a.csv", "foils/b.dat"}}},
	} {
		got, err := sdk.ReadData(strings.Fields(test.paths), test.ReadSettings)
		if err != nil || len(got.Contours) != len(got.Names) {
			t.Fatalf("%s: %d contours, %v", test.paths, len(got.Contours), err)
		}
		if got.Contours = nil; !cmp.Equal(got, test.want) {
			t.Errorf("%s: %s", test.paths, cmp.Diff(test.want, got))
		}
	}
	if _, err := sdk.ReadData([]string{"re.txt", "plain.dat"}, sdk.ReadSettings{}); err == nil || !strings.Contains(err.Error(), "other columns") {
		t.Errorf("tables that differ: got %v", err)
	}
	if _, err := sdk.ReadData([]string{"one.csv"}, sdk.ReadSettings{Conditions: []string{"re.txt"}, Runs: "run"}); err == nil || !strings.Contains(err.Error(), "2 rows of conditions for 3") {
		t.Errorf("too few conditions: got %v", err)
	}
}
