package page

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/latentopt/latentopt/internal/finite"
)

// Style is how a series is drawn.
type Style string

// The styles.
const (
	Line    Style = "line"
	Dashed  Style = "dashed"
	Outline Style = "outline" // closed and tinted
	Dots    Style = "dots"
	Crosses Style = "crosses"
)

// Color is one of the style sheet's.
type Color string

// The colours.
const (
	Blue   Color = "blue"
	Orange Color = "orange"
	Green  Color = "green"
	Grey   Color = "grey"
)

// Series is a curve or a set of points.
type Series struct {
	Name  string // for the legend
	Style Style
	Color Color
	XY    []float64 // x, y pairs; those that are not finite are left out
	Tips  []string  // if set, shown when the pointer rests on each point
}

// Chart is series on one pair of axes. The title names the y axis.
type Chart struct {
	Title, XLabel, Note string
	Series              []Series
	LogX, LogY          bool // if all values are positive
	Shape               bool // no axes, and x and y to one scale
	Bare                bool // no axes
	Wide                bool
	Include             []float64 // more x, y pairs that the axes have to reach
}

// drawing is a chart in the coordinates of its SVG.
type drawing struct {
	Width, Height, Left, Right, Top, Bottom, Middle int
	XTicks, YTicks                                  []tick
	Paths                                           []path
	Legend                                          []Series
	x, y                                            axis
}

type path struct {
	Style  Style
	Color  Color
	D, Tip string
}

// Draw is for the template.
func (c Chart) Draw() any { return c.draw() }

func (c Chart) draw() drawing {
	d := drawing{Width: 1000, Height: 520, Left: 115, Top: 20}
	if c.Wide {
		d.Width = 2080
	}
	d.Right, d.Bottom = d.Width-30, d.Height-85
	all := slices.Clone(c.Include)
	for _, s := range c.Series {
		all = append(all, s.XY...)
	}
	d.x, d.y = newAxis(all, 0, c.LogX), newAxis(all, 1, c.LogY)
	if c.Shape || c.Bare {
		d.Left, d.Right, d.Height = 10, d.Width-10, d.Width*2/5
		if c.Shape {
			d.Height = min(int(float64(d.Right-d.Left)*min(d.y.span()/d.x.span(), 1)), 800) + 2*d.Top
			d.x.widen(d.y.span() * float64(d.Right-d.Left) / float64(max(d.Height-2*d.Top, 1)))
		}
		d.Bottom = d.Height - d.Top
	} else {
		d.x.widen(1.04 * d.x.span())
		d.y.widen(1.08 * d.y.span())
	}
	d.x.from, d.x.to, d.y.from, d.y.to, d.Middle = d.Left, d.Right, d.Bottom, d.Top, (d.Left+d.Right)/2
	if !c.Shape && !c.Bare {
		d.XTicks, d.YTicks = d.x.ticks(), d.y.ticks()
	}
	for _, s := range c.Series {
		s.Style, s.Color = cmp.Or(s.Style, Line), cmp.Or(s.Color, Blue)
		if s.Name != "" && len(s.XY) > 0 {
			d.Legend = append(d.Legend, s)
		}
		for i, tip := range s.Tips {
			d.Paths = append(d.Paths, path{s.Style, s.Color, d.trace(s.Style, s.XY[2*i:][:2]), tip})
		}
		if s.Tips == nil {
			d.Paths = append(d.Paths, path{s.Style, s.Color, d.trace(s.Style, s.XY), ""})
		}
	}
	return d
}

// trace returns the SVG path of a series, to a tenth of a unit.
func (d drawing) trace(style Style, xy []float64) string {
	var text strings.Builder
	last := ""
	for p := range slices.Chunk(xy, 2) {
		x, y := math.Round(10*d.x.place(p[0]))/10, math.Round(10*d.y.place(p[1]))/10
		at := fmt.Sprint(x, " ", y)
		switch {
		case !finite.Is(x+y) || at == last:
			continue
		case style == Dots:
			text.WriteString("M" + at + "h0")
		case style == Crosses:
			text.WriteString("M" + at + "m-6-6l12 12m0-12l-12 12")
		case last == "":
			text.WriteString("M" + at)
		default:
			text.WriteString(" " + at)
		}
		last = at
	}
	if style == Outline && last != "" {
		text.WriteByte('Z')
	}
	return text.String()
}

// Sweep is a chart with a slider, which gives its last series the points of each frame in turn.
type Sweep struct {
	Chart
	Frames []Frame
	Start  int // the frame that the chart shows
}

// Frame is one position of a slider.
type Frame struct {
	XY   []float64
	Note string
}

// Last is for the template.
func (s Sweep) Last() int { return len(s.Frames) - 1 }

// JSON is for the template.
func (s Sweep) JSON() (string, error) {
	d, frames := s.draw(), make([]map[string]string, len(s.Frames))
	for i, frame := range s.Frames {
		frames[i] = map[string]string{"path": d.trace(s.Series[len(s.Series)-1].Style, frame.XY), "note": frame.Note}
	}
	text, err := json.Marshal(frames)
	return string(text), err
}
