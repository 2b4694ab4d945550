package table

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// layout is what the first records of a text table show of the whole.
type layout struct {
	separator byte
	mark      byte     // decimal, or 0 while no cell has shown one
	first     int      // the first of those records that is data
	names     []string // nil without a header
	width     int
	filled    []int // the columns that hold data
	empty     []int // the unnamed ones that hold nothing
	notes     []string
}

// sampled is a record cut into cells, without the empty ones at its end.
type sampled struct {
	record
	cells          [][]byte
	numbers, words int
}

func isNumber(cell []byte) bool {
	_, ok := cellNumber(cell, '.')
	if !ok {
		_, ok = cellNumber(cell, ',')
	}
	return ok
}

func sample(head []record, separator byte) []sampled {
	rows := make([]sampled, len(head))
	for i, r := range head {
		row, text := sampled{record: r}, r.text
		if r.comment() {
			text = bytes.TrimLeft(text, "# ")
		}
		for row.cells = split(make([][]byte, 0, len(rows[max(i-1, 0)].cells)), text, separator); len(row.cells) > 0 && len(row.cells[len(row.cells)-1]) == 0; {
			row.cells = row.cells[:len(row.cells)-1]
		}
		for _, cell := range row.cells {
			if isNumber(cell) && !r.comment() {
				row.numbers++
			} else if len(cell) > 0 {
				row.words++
			}
		}
		rows[i] = row
	}
	return rows
}

// findSeparator takes the first one that most rows with numbers have. Commas and
// blanks both occur inside cells, so between those two the count of numbers decides.
func findSeparator(head []record) byte {
	score := func(separator byte) (rows, surplus int) {
		if separator != ' ' && !slices.ContainsFunc(head, func(r record) bool { return bytes.IndexByte(r.text, separator) >= 0 }) {
			return 0, 0
		}
		for _, row := range sample(head, separator) {
			if row.numbers > 0 && len(row.cells) > 1 {
				rows, surplus = rows+1, surplus+row.numbers-row.words
			}
		}
		return rows, surplus
	}
	if oneColumn(head) {
		return ';'
	}
	commaRows, commaSurplus := score(',')
	blankRows, blankSurplus := score(' ')
	for _, separator := range []byte(";\t|") {
		rows, surplus := score(separator)
		padding := separator == '\t' && max(commaSurplus, blankSurplus) > max(surplus, 0)
		if 2*rows > max(commaRows, blankRows) && (!padding || mostlyAligned(head)) {
			return separator
		}
	}
	if 2*commaRows > blankRows && (commaSurplus >= blankSurplus || 2*blankRows <= commaRows) {
		return ','
	}
	return ' '
}

// oneColumn says whether each row is one number, under a header of one word, which shows that commas part nothing.
func oneColumn(head []record) bool {
	if len(head) == 0 || bytes.ContainsAny(head[0].text, ", ") || isNumber(head[0].text) {
		return false
	}
	rows := slices.DeleteFunc(sample(head, ';'), func(row sampled) bool { return !bytes.ContainsAny(row.text[:1], "+-0123456789") })
	return len(rows) > 0 && !slices.ContainsFunc(rows, func(row sampled) bool { return row.numbers != 1 || len(row.cells) != 1 })
}

// mostlyAligned says whether tabs give the rows one width, with no cell of several numbers.
func mostlyAligned(head []record) bool {
	several := 0
	for _, row := range sample(head, '\t') {
		if slices.ContainsFunc(row.cells, func(cell []byte) bool {
			values, rest := Numbers(nil, cell)
			return !isNumber(cell) && len(values) > 0 && len(rest) == 0
		}) {
			several++
		}
	}
	return 2*several < len(head)
}

// commonest returns the most frequent value of the rows that have numbers; of equals, the earliest to get there.
func commonest(rows []sampled, of func(sampled) int) int {
	counts, best := map[int]int{}, 0
	for _, row := range rows {
		if v := of(row); row.numbers > 0 {
			if counts[v]++; counts[v] > counts[best] {
				best = v
			}
		}
	}
	return best
}

func (s Settings) findLayout(head []record) (layout, error) {
	l := layout{separator: findSeparator(head)}
	rows := sample(head, l.separator)
	l.width = commonest(rows, func(row sampled) int { return len(row.cells) })
	usual := commonest(rows, func(row sampled) int { return row.numbers })
	if l.width == 0 {
		return l, errors.New("no rows of numbers")
	}
	full := slices.IndexFunc(rows, func(row sampled) bool { return row.numbers >= usual && (len(row.cells) == l.width || row.words == 0) })
	header := s.findHeader(rows, max(full, 0), l)
	for l.first = header + 1; l.first < full && !rows[l.first].mayBeData(l.width, header >= 0); {
		l.first++
	}
	for i, row := range rows[:l.first] {
		if i != header && !row.comment() {
			l.notes = append(l.notes, fmt.Sprintf("row %d was passed over as a title: %.60q", row.row, row.text))
		}
	}
	if header >= 0 {
		l.width = max(l.width, len(rows[header].cells))
		l.names = make([]string, l.width)
		for j, cell := range rows[header].cells {
			l.names[j] = strings.ToValidUTF8(strings.ReplaceAll(string(cell), `""`, `"`), "\ufffd")
		}
		if rows[header].numbers > 0 && s.Header == "auto" {
			l.notes = append(l.notes, fmt.Sprintf("row %d counts the columns, and was taken as the header", rows[header].row))
		}
	}
	rows = slices.DeleteFunc(rows[l.first:], sampled.comment)
	l.findFilled(rows)
	return l, l.findMark(rows, s.Decimal)
}

// rule matches a line of dashes, or of units in brackets.
var rule = regexp.MustCompile(`^[-=_\s,;|]+$|^\s*[\[(]`)

// findHeader returns the row of names above the first full row of numbers, or -1.
func (s Settings) findHeader(rows []sampled, full int, l layout) int {
	switch {
	case s.Header == "no":
		return -1
	case s.Header == "yes":
		return slices.IndexFunc(rows, func(row sampled) bool { return len(row.cells) >= l.width })
	case rows[full].counts() && !slices.ContainsFunc(rows[full+1:], sampled.whole) && full+1 < len(rows):
		return full
	}
	fits := func(row sampled) bool {
		wide := len(row.cells) == l.width || l.separator != ' ' && len(row.cells) > l.width && len(row.cells) == len(split(nil, rows[full].text, l.separator))
		return wide && row.numbers == 0 && 2*row.words >= rows[full].numbers && !row.allMissing() && !rule.Match(row.text)
	}
	header := -1
	for i := full - 1; i >= 0; i-- {
		// Right under a spreadsheet's header there may be a row of units.
		above := header == i+1 && l.separator != ' ' && rows[i].row+1 == rows[header].row && !rows[i].comment() && rows[i].words >= rows[header].words
		if fits(rows[i]) && (header < 0 || above || rows[header].comment() && !rows[i].comment()) {
			header = i
		}
	}
	return header
}

// counts says whether the row is 0, 1, 2 ..., as pandas names unnamed columns.
func (row sampled) counts() bool {
	for j, cell := range row.cells[len(row.cells)-row.numbers:] {
		if string(cell) != strconv.Itoa(j) {
			return false
		}
	}
	return row.words == 0 && row.numbers >= 2
}

func (row sampled) whole() bool {
	return !slices.ContainsFunc(row.cells, func(cell []byte) bool { return bytes.ContainsAny(cell, ".,eE") })
}

func (row sampled) allMissing() bool {
	return !slices.ContainsFunc(row.cells, func(cell []byte) bool { return !missing.Match(cell) })
}

// mayBeData tells a damaged row, which has to be reported, from a title or a row of units.
func (row sampled) mayBeData(width int, belowHeader bool) bool {
	if row.comment() || rule.Match(row.text) {
		return false
	}
	return row.numbers > 0 && (belowHeader || row.numbers > row.words || len(row.cells) == width && row.numbers+row.words == width) ||
		len(row.cells) == width && row.allMissing()
}

// findFilled leaves out the unnamed columns that are empty, or that number the rows under a header.
func (l *layout) findFilled(rows []sampled) {
	for j := range l.width {
		empty, counting, before := true, j == 0 && l.names != nil && l.width > 1, -1
		for _, row := range rows {
			var cell []byte
			if j < len(row.cells) {
				cell = row.cells[j]
			}
			if empty = empty && len(cell) == 0; counting {
				n, err := strconv.Atoi(string(cell))
				counting, before = err == nil && n > before, n
			}
		}
		switch named := l.names != nil && l.names[j] != ""; {
		case named || !empty && !counting:
			l.filled = append(l.filled, j)
		case empty:
			l.empty = append(l.empty, j)
		default:
			l.notes = append(l.notes, "column 1 has no name and numbers the rows, so it was left out")
		}
	}
}

var grouped = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`)

// findMark takes the decimal mark that most cells have.
func (l *layout) findMark(rows []sampled, decimal string) error {
	var points, commas, plain int
	var doubt error
	for _, row := range rows {
		for _, cell := range row.cells {
			switch {
			case !isNumber(cell):
			case bytes.IndexByte(cell, '.') >= 0:
				points++
			case bytes.IndexByte(cell, ',') >= 0:
				if commas++; l.separator == ';' || !grouped.Match(cell) {
					plain++
				} else if doubt == nil {
					doubt = fmt.Errorf("row %d: the comma in %q may mark decimals or thousands; set the option decimal to comma, or save the numbers without grouping", row.row, cell)
				}
			}
		}
	}
	switch {
	case decimal == "comma", decimal == "auto" && plain > 0 && commas > points:
		l.mark = ','
	case decimal == "point", points > 0:
		l.mark = '.'
	default:
		return doubt
	}
	return nil
}
