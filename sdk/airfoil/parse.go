package airfoil

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
)

// Parse is [Read] for a file's content. The name is used in errors.
func Parse(name string, text []byte) (Contour, Transform, error) {
	c, frame, err := parse(text)
	if err != nil {
		return nil, Transform{}, fmt.Errorf("%s: %w", name, err)
	}
	return c, frame, nil
}

func parse(text []byte) (Contour, Transform, error) {
	lines, err := scan(text)
	if err != nil {
		return nil, Transform{}, err
	}
	rows, err := body(lines)
	if err != nil {
		return nil, Transform{}, err
	}
	c, frame, err := Normalize(pairs(rows, xColumn(lines, rows[0])))
	if err != nil {
		return nil, Transform{}, err
	}
	if math.Abs(math.Abs(frame.Angle)-90) < 10 {
		return nil, Transform{}, errors.New(`the chord runs along the second column, so neither surface is the upper one: if the columns are swapped, put a line "y x" above the points, and otherwise turn the section level`)
	}
	return c, frame, checkEnds(c, fileStagger)
}

// body picks the rows of coordinates from among titles, counts and notes.
func body(lines []line) ([]line, error) {
	var tally [maxColumns + 1]int
	for _, l := range lines {
		if l.count >= 2 && l.count <= maxColumns && l.isRow(l.count) {
			tally[l.count]++
		}
	}
	width := slices.Index(tally[:], slices.Max(tally[:]))
	var rows []int
	for i, l := range lines {
		if width > 0 && l.isRow(width) {
			rows = append(rows, i)
		} else if len(rows) >= MinPoints && bytes.HasPrefix(bytes.ToLower(l.text), []byte("camber line")) {
			break // a second curve, which some plotters add to the contour
		}
	}
	if len(rows) < 4 {
		return nil, errors.New("no rows of coordinates")
	}
	for _, i := range rows[:len(rows)-1] {
		if l := lines[i]; l.values[0] == 999 && l.values[1] == 999 {
			return nil, fmt.Errorf("line %d: 999 999 starts another element; give one element to a file", l.number)
		}
	}
	rows = trim(lines, rows)
	first, last := rows[0], rows[len(rows)-1]
	var kept []line
	for i := max(first-1, 0); i <= min(last+1, len(lines)-1); i++ {
		l, inside := lines[i], i >= first && i <= last
		switch {
		case inside && l.isRow(width) && l.finite():
			kept = append(kept, l)
		case inside && l.holdsNumber(), i < first && l.looksDamaged(lines[first]), i > last && l.looksDamaged(lines[last]):
			return nil, fmt.Errorf("line %d: want %d numbers, got %.60q", l.number, width, l.text)
		}
	}
	return kept, nil
}

// trim drops the rows at either end that are no points: Lednicer's counts, and
// titles or notes that happen to be numbers.
func trim(lines []line, rows []int) []int {
	// The rows in between set the scale, so that a stray one cannot.
	margin := min(len(rows)/4, 3)
	var low, high [2]float64
	for k := range low {
		low[k], high[k] = math.Inf(1), math.Inf(-1)
		for _, i := range rows[margin : len(rows)-margin] {
			low[k], high[k] = min(low[k], lines[i].values[k]), max(high[k], lines[i].values[k])
		}
	}
	size := max(high[0]-low[0], high[1]-low[1])
	outside := func(l line, along, across float64) bool {
		x, y := l.values[0], l.values[1]
		return max(low[0]-x, x-high[0]) > along*size || max(low[1]-y, y-high[1]) > across*size
	}
	for k := margin - 1; k >= 0; k-- {
		l := lines[rows[k]]
		whole := l.values[0] >= 2 && l.values[1] >= 2 && l.values[0] == math.Trunc(l.values[0]) && l.values[1] == math.Trunc(l.values[1])
		counts := whole && l.values[0]+l.values[1] == float64(len(rows)-k-1)
		if counts && !outside(l, 0.05, 0.05) { // in percent they may pass for a point, unless two noses follow
			counts = math.Abs(lines[rows[k+1]].values[0]-lines[rows[k+1+int(l.values[0])]].values[0]) < size/50
		}
		apart := whole || l.number == 1 || len(l.rest) > 0 || rows[k+1] > rows[k]+1
		if l.count == 2 && (counts || apart && outside(l, 2, 0.3)) {
			rows = rows[k+1:]
			break
		}
	}
	for k := len(rows) - margin; k < len(rows); k++ {
		l, before := lines[rows[k]], lines[rows[k-1]]
		apart := len(l.rest) > 0 || l.number > before.number+1 || l.values[1] == 999
		if l.count == 2 && apart && outside(l, 2, 0.3) {
			return rows[:k]
		}
	}
	return rows
}

var (
	axisName   = regexp.MustCompile(`(?i)\b[xyz]\b`)
	axisHeader = regexp.MustCompile(`(?i)^"?[xyz]\b.*\b[xyz]\b`)
)

// xColumn returns the column that a header above the first row calls x, or -1.
// A header starts with an axis and names another, as "y/c, x/c" does and the title "Clark Y x 1.2" does not.
func xColumn(lines []line, first line) int {
	column := -1
	for _, l := range lines {
		if l.number >= first.number {
			break
		}
		if axisHeader.Match(l.text) {
			column = slices.IndexFunc(axisName.FindAll(l.text, -1), func(name []byte) bool { return bytes.EqualFold(name, []byte("x")) })
		}
	}
	return column
}

// pairs makes x, y pairs of the rows. A column that is constant or counts the
// rows is left out. Three columns that remain are x and both surfaces' y, and
// four are x and y of each surface, as in printed tables.
func pairs(rows []line, xColumn int) []float64 {
	columns := []int{0, 1, 2, 3}[:rows[0].count]
	for k := len(columns) - 1; k >= 0 && len(columns) > 2; k-- {
		constant, counting := true, true
		for i, row := range rows {
			constant = constant && row.values[k] == rows[0].values[k]
			counting = counting && row.values[k] == rows[0].values[k]+float64(i)
		}
		// A level third column beside stations that only rise is a flat lower surface.
		flat := k == 2 && len(columns) == 3 && slices.IsSortedFunc(rows, func(a, b line) int { return cmp.Compare(a.values[0], b.values[0]) })
		if constant && !flat || counting && k == 0 && rows[0].values[0] == 1 {
			columns = slices.Delete(columns, k, k+1)
		}
	}
	if len(columns) == 2 && columns[1] == xColumn {
		slices.Reverse(columns)
	}
	xy := make([]float64, 0, 2*len(rows))
	for _, row := range rows {
		xy = append(xy, row.values[columns[0]], row.values[columns[1]])
	}
	if len(columns) > 2 {
		x, y := columns[2*len(columns)-6], columns[len(columns)-1]
		for _, row := range slices.Backward(rows) {
			xy = append(xy, row.values[x], row.values[y])
		}
	}
	return xy
}
