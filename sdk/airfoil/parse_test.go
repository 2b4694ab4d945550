package airfoil

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func within(margin float64) cmp.Option { return cmpopts.EquateApprox(0, margin) }

func must[T any](value T, _ Transform, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func rows(p []complex128, layout string) string {
	var text strings.Builder
	for _, q := range p {
		fmt.Fprintf(&text, layout, real(q), imag(q))
	}
	return text.String()
}

func reversed(p []complex128) []complex128 {
	p = slices.Clone(p)
	slices.Reverse(p)
	return p
}

func moved(p []complex128, turn, shift complex128) []complex128 {
	p = slices.Clone(p)
	for i := range p {
		p[i] = p[i]*turn + shift
	}
	return p
}

// samples are a blunt, a sharp and a symmetric section of 61 points each.
func samples() map[string][]complex128 {
	sharp := points(NACA(0.06, 0.4, 0.09, 61))
	for i, q := range sharp {
		sharp[i] -= scaled(sharp[60]-1, real(q)*math.Copysign(1, float64(i-30)))
	}
	sharp[0], sharp[60] = 1, 1
	return map[string][]complex128{"blunt": points(NACA(0.04, 0.4, 0.15, 61)), "sharp": sharp, "symmetric": points(NACA(0, 0, 0.12, 61))}
}

const layout = "%.9f %.9f\n"

func variants(p []complex128) map[string]string {
	plain := rows(p, layout)
	upper, lower := reversed(p[:31]), p[30:]
	lednicer := func(scale complex128) string {
		return rows(moved(upper, scale, 0), layout) + "\n" + rows(moved(lower, scale, 0), layout)
	}
	mirror := moved(p, -1, 1)
	for i := range mirror {
		mirror[i] = cmplx.Conj(mirror[i])
	}
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + plain)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	var numbered, printed strings.Builder
	for i, q := range p {
		fmt.Fprintf(&numbered, "%d %.9f %.9f\n", i+1, real(q), imag(q))
	}
	for i := range upper {
		fmt.Fprintf(&printed, "%.9f %.9f %.9f %.9f\n", real(upper[i]), imag(upper[i]), real(lower[i]), imag(lower[i]))
	}
	return map[string]string{
		"Selig":                   "title\n" + plain,
		"Lednicer":                "title\n31. 31.\n\n" + lednicer(1),
		"Lednicer in percent":     "title\n31. 31.\n\n" + lednicer(100),
		"Lednicer, wrong counts":  "title\n30 31\n" + lednicer(1),
		"Lednicer, no counts":     lednicer(1),
		"Lednicer, lower first":   "31 31\n" + rows(lower, layout) + rows(upper, layout),
		"both from the tail":      rows(p[:31], layout) + rows(reversed(lower), layout),
		"labelled surfaces":       "Upper surface\n" + rows(upper, layout) + "Lower surface\nx y\n" + rows(lower, layout),
		"reversed":                rows(reversed(p), layout),
		"from the nose":           rows(slices.Concat(p[30:], p[:31]), layout),
		"from the nose, open":     rows(reversed(slices.Concat(p[30:], p[:30])), layout),
		"from mid-surface":        rows(slices.Concat(p[15:], p[:15]), layout),
		"closed":                  rows(append(slices.Clone(p), p[0]), layout),
		"closed through the base": rows(slices.Concat([]complex128{1}, p, []complex128{1}), layout),
		"percent":                 rows(moved(p, 100, 0), layout),
		"placed":                  rows(moved(p, cmplx.Rect(202, -0.05), 40-7i), layout),
		"mirrored":                rows(mirror, layout),
		"doubled nose":            rows(slices.Concat(p[:31], p[30:]), layout),
		"no title":                plain,
		"number in the title":     "0012 NACA\n" + plain,
		"title of numbers":        "63 215\n" + plain,
		"count of points":         "title\n61\n" + plain,
		"grid box":                "title\n-2.0 3.0 -2.5 3.5\n" + plain,
		"notes":                   "title\nby us, 12.5% thick\n\n" + plain + "\n28/12/2005\n0.038 camber, not 0.05\nRe CL\n200000 1.2\n",
		"comments":                "# one\n" + rows(p[:9], layout) + "# 0.5 0.5\n" + rows(p[9:], "%.9f %.9f ! 3 words\n"),
		"remarks":                 rows(p[:30], layout) + rows(p[30:31], "%.9f %.9f leading edge\n") + rows(p[31:], layout),
		"a column of remarks":     rows(p, "%.9f,%.9f,checked\n"),
		"closing 999":             plain + "999.0 999.0\n",
		"tabs and CRLF":           rows(p, "%.9f\t%.9f\r\n"),
		"CR":                      rows(p, "%.9f %.9f\r"),
		"commas":                  "x,y\n" + rows(p, "%.9f,%.9f\n"),
		"y before x":              "Clark Y\ny/c,x/c\n" + rows(p, "%.9[2]f,%.9[1]f\n"),
		"z, y, x, with units":     "Z;Y;X\nmm;mm;mm\n" + rows(p, "0;%.9[2]f;%.9[1]f\n"),
		"z, x, y":                 "z x y\n" + rows(p, "0 %.9f %.9f\n"),
		"axes in the title":       "Clark Y x 1.2\n" + plain,
		"quotes":                  rows(p, "\"%.9f\",\"%.9f\"\n"),
		"decimal commas":          strings.ReplaceAll(rows(p, "%.9f;%.9f\n"), ".", ","),
		"quoted decimal commas":   strings.ReplaceAll(rows(p, "\"%.9f\",\"%.9f\"\n"), ".", ","),
		"byte-order mark":         "\ufeff" + plain,
		"UTF-16":                  string(wide),
		"Fortran exponents":       strings.ReplaceAll(rows(p, "%.9E %.9E\n"), "E", "D"),
		"no leading zeros":        strings.ReplaceAll(plain, "0.", "."),
		"touching fields":         rows(p, "%12.9f%12.9f\n"),
		"typeset minus":           strings.ReplaceAll(plain, "-", "\u2212"),
		"third coordinate":        rows(p, "%.9f %.9f 0\n"),
		"span in the middle":      rows(p, "%.9f 2.5 %.9f\n"),
		"numbered":                numbered.String(),
		"side by side":            printed.String(),
		"with a camber line":      plain + "Camber line,\nX,Y\n0,0\n0.5,0.04\n1,0\n",
	}
}

func TestVariantsGiveOneShape(t *testing.T) {
	for section, p := range samples() {
		want := must(Normalize(contour(p)))
		if len(want) != 2*len(p) {
			t.Fatalf("%s: %d of %d points are kept", section, len(want)/2, len(p))
		}
		for name, text := range variants(p) {
			got, _, err := Parse(name, []byte(text))
			if err != nil || !cmp.Equal(got, want, within(1e-7)) {
				t.Errorf("%s, %s: got another shape, of %d points; error %v", section, name, len(got)/2, err)
			}
		}
	}
}

func TestStationsWithBothOrdinates(t *testing.T) {
	text := "x upper lower\n0 0 0\n5 4 0\n30 9 0\n70 5 0\n100 0.1 0\n"
	c, frame, err := Parse("flat", []byte(text))
	want := []float64{100, 0.1, 70, 5, 30, 9, 5, 4, 0, 0, 5, 0, 30, 0, 70, 0, 100, 0}
	if err != nil || !cmp.Equal(frame.Undo(c), want, within(1e-9)) {
		t.Errorf("got %v, %v", frame.Undo(c), err)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	p := samples()["blunt"]
	with := func(i int, row string) string {
		return "title\n" + rows(p[:i], layout) + row + "\n" + rows(p[i+1:], layout)
	}
	flap := rows(moved(p, cmplx.Rect(0.3, -0.3), 1.02-0.02i), layout)
	swapped := slices.Clone(p)
	swapped[12], swapped[16] = p[16], p[12]
	twisted := slices.Concat(reversed(p[48:]), p[13:48], reversed(p[:13]))
	for _, test := range []struct{ text, want string }{
		{with(9, "0.5 ******"), "line 11"},
		{with(9, "****** ******"), "line 11"},
		{with(9, "0.5 NaN"), "line 11"},
		{with(9, "0.5"), "line 11"},
		{with(9, "0.5 0.O6"), "line 11"},
		{with(9, "0.5 0.06 0.1"), "line 11"},
		{with(0, "****** 0.001"), "line 2"},
		{with(0, "1.00000******"), "line 2"},
		{with(0, "1.0 NaN"), "line 2"},
		{with(0, "n/a,0.0015"), "line 2"},
		{with(0, "#DIV/0!,0.0015"), "line 2"},
		{with(60, "1.0 ******"), "line 62"},
		{with(60, "1.00"), "line 62"},
		{with(60, "1.0 n/a"), "line 62"},
		{rows(p, layout) + "999.0 999.0\n" + flap, "another element"},
		{rows(p, layout) + "\n" + flap, "elements"},
		{rows(p[:31], layout), "one surface alone"},
		{rows(p[:54], layout), "points missing"},
		{rows(swapped, layout), "out of order"},
		{rows(twisted, layout), "cross"},
		{"1 0\n.6 0\n.3 0\n0 0\n.3 0\n.6 0\n1 0\n", "no thickness"},
		{strings.Repeat("1 1\n", 9), "the same"},
		{"1 0\n.5 .1\n0 0\n.5 -.1\n1 0\n", "5 points"},
		{"", "no rows"},
		{"\x89PNG\x00\x00\x01", "not a text file"},
	} {
		_, _, err := Parse("a.dat", []byte(test.text))
		if err == nil || !strings.Contains(err.Error(), test.want) || !strings.HasPrefix(err.Error(), "a.dat: ") {
			t.Errorf("want an error with %q, got %v", test.want, err)
		}
	}
}

// Whatever is accepted is a finite, normalized contour that can be drawn and written.
func FuzzParse(f *testing.F) {
	for _, text := range []string{
		"a\n1 .001\n.6 .05\n.3 .07\n.05 .04\n0 0\n.05 -.02\n.3 -.03\n.6 -.02\n1 -.001\n",
		"a\n4. 4.\n\n0 0\n.1 .05\n.5 .06\n1 0\n\n0 0\n.1 -.03\n.5 -.02\n1 0\n",
		"0;0;0\n5;4,1;-2\n30;9;-3\n70;5D0;-1\n100;0;0\n# note\n",
	} {
		f.Add([]byte(text))
	}
	x := Stations(9)
	f.Fuzz(func(t *testing.T, text []byte) {
		c, _, err := Parse("fuzz", text)
		if err != nil {
			return
		}
		if tail := (c[0] + c[len(c)-2]) / 2; !(math.Abs(tail-1) < 1e-6) {
			t.Fatalf("the tail is at %v", tail)
		}
		upper, lower, _ := Ordinates(c, x)
		resampled, _ := Resample(c, 12)
		for _, v := range slices.Concat(c, upper, lower, resampled, []float64{Thickness(nil, c), Camber(nil, c)}) {
			if !(math.Abs(v) < 5) {
				t.Fatalf("a coordinate is %v", v)
			}
		}
	})
}

func TestSwappedColumnsWithNoHeaderAreRefused(t *testing.T) {
	swapped := ""
	for p := range slices.Chunk([]float64(NACA(0.04, 0.4, 0.12, 41)), 2) {
		swapped += fmt.Sprintf("%.9f %.9f\n", p[1], p[0])
	}
	for _, text := range []string{swapped, "# y x\n" + swapped, "x y\n" + swapped} {
		if _, _, err := Parse("a.dat", []byte(text)); err == nil || !strings.Contains(err.Error(), "columns are swapped") {
			t.Errorf("%.5q: %v", text, err)
		}
	}
}
