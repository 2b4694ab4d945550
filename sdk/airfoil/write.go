package airfoil

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"regexp"
	"strings"
	"unicode"
)

// Format is a way to write a contour.
type Format string

// The formats that [Marshal] writes.
const (
	Selig    Format = "selig"    // a title, then the points in order
	Lednicer Format = "lednicer" // a title, the counts, then each surface from the nose
	CSV      Format = "csv"      // the header x,y, then the points in order
	SVG      Format = "svg"      // an outline, 100 mm to the unit of length
)

// Marshal returns the text of a contour in the given format. XFOIL loads Selig
// files of up to 365 points. It would take a title that starts with a number, T
// or F for data, so such a title gets the word "airfoil" before it.
func Marshal(c Contour, format Format, title string) ([]byte, error) {
	if _, err := distinct(c); err != nil {
		return nil, err
	}
	var text bytes.Buffer
	point := func(layout string, i int) { fmt.Fprintf(&text, layout, unsigned(c[2*i]), unsigned(c[2*i+1])) }
	const fixed = "%13.10f %13.10f\n"
	switch title = safeTitle(title); format {
	case Selig:
		fmt.Fprintln(&text, title)
		for i := range len(c) / 2 {
			point(fixed, i)
		}
	case Lednicer:
		upper, lower := surfaces(c, 0, 0)
		fmt.Fprintf(&text, "%s\n%d. %d.\n", title, upper.last+1, lower.last+1)
		for _, side := range []surface{upper, lower} {
			text.WriteByte('\n')
			for k := range side.last + 1 {
				point(fixed, side.index(k)/2)
			}
		}
	case CSV:
		text.WriteString("x,y\n")
		for i := range len(c) / 2 {
			point("%.10f,%.10f\n", i)
		}
	case SVG:
		writeSVG(&text, c, title)
	default:
		return nil, fmt.Errorf("unknown airfoil format %q; use selig, lednicer, csv or svg", format)
	}
	return text.Bytes(), nil
}

// unsigned keeps rounding error from printing as -0.0000000000.
func unsigned(v float64) float64 {
	if math.Abs(v) < 5e-11 {
		return 0
	}
	return v
}

var safeStart = regexp.MustCompile(`^[A-EG-SU-Za-eg-su-z]`)

func safeTitle(title string) string {
	title = strings.Join(strings.FieldsFunc(title, func(r rune) bool { return !unicode.IsGraphic(r) || r == ' ' }), " ")
	if !safeStart.MatchString(title) {
		return strings.TrimSpace("airfoil " + title)
	}
	return title
}

func writeSVG(text *bytes.Buffer, c Contour, title string) {
	left, right, bottom, top := c[0], c[0], c[1], c[1]
	var outline bytes.Buffer
	for _, p := range points(c) {
		left, right, bottom, top = min(left, real(p)), max(right, real(p)), min(bottom, imag(p)), max(top, imag(p))
		fmt.Fprintf(&outline, " %.8f,%.8f", unsigned(100*real(p)), unsigned(-100*imag(p)))
	}
	margin := 2 * (right - left)
	width, height := 100*(right-left)+2*margin, 100*(top-bottom)+2*margin
	fmt.Fprintf(text, `<svg xmlns="http://www.w3.org/2000/svg" width="%.4fmm" height="%.4fmm" viewBox="%.4f %.4f %.4f %.4f">
<title>%s</title>
<polygon fill="#dbe7f3" stroke="#1f5c99" stroke-width="%.4f" stroke-linejoin="round" points="%s"/>
</svg>
`, width, height, 100*left-margin, -100*top-margin, width, height, html.EscapeString(title), margin/10, outline.Bytes()[1:])
}
