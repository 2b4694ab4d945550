package table

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/latentopt/latentopt/internal/finite"
)

const (
	header = "span,sweep,twist\n"
	body   = "1.5,20,-0.25\n2.25,30,0.5\n3,45.5,-1e-3\n"
)

var (
	names  = []string{"span", "sweep", "twist"}
	values = []float64{1.5, 20, -0.25, 2.25, 30, 0.5, 3, 45.5, -1e-3}
)

func swap(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }

func TestVariantsGiveOneTable(t *testing.T) {
	const clean = header + body
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + swap(clean, ",", "\t"))) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	quoted := `"` + strings.TrimSuffix(swap(clean, ",", `","`, "\n", "\"\n\""), `"`)
	for name, text := range map[string]string{
		"clean":                 clean,
		"no last line end":      strings.TrimSpace(clean),
		"CRLF and mark":         "\ufeff" + swap(clean, "\n", "\r\n"),
		"CR":                    swap(clean, "\n", "\r"),
		"UTF-16":                string(wide),
		"tabs":                  swap(clean, ",", "\t"),
		"bars":                  swap(clean, ",", " | "),
		"padded":                swap(clean, ",", " , "),
		"padded with tabs":      swap(clean, ",", ",\t"),
		"blanks":                "  " + swap(clean, ",", "   "),
		"touching fields":       "span sweep twist\n1.50 20.0-0.25\n2.25 30.0 0.50\n3.00 45.5-1.0D-03\n",
		"semicolons":            "sep=;\n" + swap(clean, ",", ";"),
		"decimal commas":        swap(clean, ",", ";", ".", ","),
		"tabs, decimal commas":  swap(clean, ",", "\t", ".", ","),
		"blanks, decimal comma": swap(clean, ",", " ", ".", ","),
		"quoted":                quoted,
		"quoted decimal commas": swap(quoted, ".", ","),
		"typeset minus":         swap(clean, ",-", ",\u2212"),
		"titles":                "Wing study, 2024\nexported on 2024-03-01\n\n" + clean,
		"padded titles":         "Wing study,,\nYear,2024,\n,,\n" + clean,
		"a title of 3 words":    "my wing study\n" + swap(clean, ",", " "),
		"blank rows":            swap(clean, "\n", "\n\n,,\n"),
		"comments":              "# note\n" + header + "# 9,9,9\n" + body + "# end\n",
		"NumPy's header":        "# " + swap(clean, ",", " "),
		"units":                 header + "m,deg,deg\n" + body,
		"dashes for units":      header + "-,-,-\n" + body,
		"a rule":                swap(header+"----,-----,-----\n"+body, ",", " "),
		"trailing separators":   swap(clean, "\n", ",,\n"),
		"an empty first column": "," + swap(clean, "\n", "\n,"),
		"pandas' index":         "," + header + "0,1.5,20,-0.25\n1,2.25,30,0.5\n4,3,45.5,-1e-3\n",
	} {
		got, err := Settings{}.read(iotest.OneByteReader(strings.NewReader(text)), nil)
		if err != nil || !cmp.Equal(got.Values, values) || !cmp.Equal(got.Shape, []int{3, 3}) || !cmp.Equal(got.Columns, names) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestNoRowIsDroppedSilently(t *testing.T) {
	for text, notes := range map[string]int{body: 0, "a title\n" + body: 1, "a title\n" + header + "m,deg,deg\n" + body: 2, "0,1,2\n" + body: 1} {
		if got, err := (Settings{}).Parse([]byte(text)); err != nil || !cmp.Equal(got.Values, values) || len(got.Notes) != notes {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
	if got, _ := (Settings{}).Parse([]byte("0,1,2\n5,3,4\n")); len(got.Values) != 6 {
		t.Errorf("whole numbers: got %+v", got)
	}
}

func TestFaultsAreNamedByRowAndColumn(t *testing.T) {
	long := header + strings.Repeat(body, 100)
	for text, want := range map[string]string{
		header + "x,20,1\n" + body:                           `row 2, column 1 ("span"): "x" is not a number`,
		"1,x,3\n" + body:                                     "row 1, column 2:",
		"n/a,n/a,n/a\n" + body:                               "row 1, column 1:",
		header + "***,***,***\n" + body:                      "row 2, column 1",
		header + "1,2\n" + body:                              "row 2 has 2 cells",
		"1,2\n" + body:                                       "row 1 has 2 cells",
		long + "\n1,,3\n":                                    `row 303, column 2 ("sweep"): the cell is empty`,
		long + "#N/A,2,3\n":                                  "row 302, column 1",
		long + "####,2,3\n":                                  "row 302, column 1",
		long + "1,2,NaN\n":                                   "not a finite number",
		long + "1,2,3,4\n":                                   "row 302 has 4 cells",
		"\"title\n" + long:                                   "row 1 has a quote",
		long + "\"1,500.5\",2,3\n":                           "thousands",
		long + "total,2,3\n":                                 "row 302, column 1",
		long + "1,\"2,5\",3\n":                               "another decimal mark",
		"a\tb\n1,234\t5\n2,500\t7\n":                         "option decimal",
		"a;b\n1,5;2,5\n1.234,5;7\n":                          "row 3, column 1",
		"id,a\nfirst,1\nsecond,2\n":                          "option ignore",
		"a,,b\n" + strings.Repeat("1,,2\n", 300) + "1,5,2\n": "row 302, column 2",
		header:                 "no rows",
		"":                     "no rows",
		"\xd0\xcf\x11\xe0\x00": "save a spreadsheet as CSV",
	} {
		if _, err := (Settings{}).Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: want %q, got %v", text, want, err)
		}
	}
}

func TestSettings(t *testing.T) {
	const runs = "run,x_1,x_2,\"drag,\ncounts\"\nb,1,2,***\na,3,4,\nb,5,6,7\n"
	nan := math.NaN()
	for _, test := range []struct {
		Settings
		text string
		want Table
	}{
		{Settings{Columns: []string{"3", "X_1"}}, runs, Table{Values: []float64{2, 1, 4, 3, 6, 5}, Columns: []string{"x_2", "x_1"}}},
		{Settings{Ignore: []string{"run", "x_*"}, Missing: true}, runs, Table{Values: []float64{nan, nan, 7}, Columns: []string{"drag, counts"}}},
		{Settings{Columns: []string{"run"}, Labels: []string{"run"}}, runs, Table{Values: []float64{0, 1, 0}, Columns: []string{"run"}, Labels: map[string][]string{"run": {"b", "a"}}}},
		{Settings{Labels: []string{"run"}}, "run,x\nwing 1,5\nwing\u00a01,6\n", Table{Values: []float64{0, 5, 0, 6}, Columns: []string{"run", "x"}, Labels: map[string][]string{"run": {"wing 1"}}}},
		{Settings{Header: "yes"}, "0.1,0.9\n5,6\n", Table{Values: []float64{5, 6}, Columns: []string{"0.1", "0.9"}}},
		{Settings{Header: "no"}, "0,1\n5.5,6\n", Table{Values: []float64{0, 1, 5.5, 6}}},
		{Settings{Decimal: "comma"}, "1,234\t5\n", Table{Values: []float64{1.234, 5}}},
		{Settings{}, "x\n1.5\n2\n", Table{Values: []float64{1.5, 2}, Columns: []string{"x"}}},
		{Settings{}, "x\n1,5\n2\n2,25\n", Table{Values: []float64{1.5, 2, 2.25}, Columns: []string{"x"}}},
	} {
		got, err := test.Parse([]byte(test.text))
		if diff := cmp.Diff(test.want, got, cmpopts.EquateNaNs(), cmpopts.IgnoreFields(Table{}, "Shape")); err != nil || diff != "" {
			t.Errorf("%+v: %v\n%s", test.Settings, err, diff)
		}
	}
}

func TestLateDecimalComma(t *testing.T) {
	got, err := Settings{}.Parse([]byte(strings.Repeat("1;2\n", 300) + "3;4,5\n"))
	if err != nil || got.Values[601] != 4.5 {
		t.Errorf("got %v", err)
	}
}

func TestCSVReadsBack(t *testing.T) {
	want := Table{Values: []float64{math.Pi, -1e-300, 1, 2}, Shape: []int{2, 2}, Columns: []string{`a "b", c`, "d"}}
	if got, err := (Settings{}).Parse(want.MarshalCSV()); err != nil || !cmp.Equal(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	if want.Columns[0] = "=cmd()"; !bytes.HasPrefix(want.MarshalCSV(), []byte("'=cmd(),d\n")) {
		t.Errorf("got %s", want.MarshalCSV())
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(header + body))
	f.Add([]byte("t\n\"a;\";b\r\n1,5;2\r\n# c\n"))
	f.Add([]byte(" 1.0-2.0\n 3D0 4\n"))
	f.Add(Table{Values: values, Shape: []int{3, 3}}.MarshalNPY())
	f.Fuzz(func(t *testing.T, content []byte) {
		got, err := Settings{}.Parse(content)
		if err == nil && (len(got.Values) == 0 || len(got.Values) != got.Shape[0]*got.Width() || got.Columns != nil && len(got.Columns) != got.Width() || !finite.All(got.Values...)) {
			t.Fatalf("got %+v", got)
		}
	})
}

func ExampleSettings_Parse() {
	text := "Wing study\nname;span;sweep\nfirst;12,5;25\nsecond;14;27,5\n"
	t, err := Settings{Ignore: []string{"name"}}.Parse([]byte(text))
	fmt.Println(t.Columns, t.Values, err)
	// Output: [span sweep] [12.5 25 14 27.5] <nil>
}
