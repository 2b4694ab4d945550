package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"

	"github.com/latentopt/latentopt/internal/finite"
)

// The layout of a table is found from its first records, up to these limits.
const (
	headRecords = 200
	headBytes   = 1 << 18
)

func (s Settings) readText(in io.Reader, whole *io.SectionReader) (Table, error) {
	source := newRecords(in)
	var head []record
	for size := 0; len(head) < headRecords && (size < headBytes || len(head) < 5) && source.next(); size += len(source.text) {
		if bytes.IndexByte(source.text, 0) >= 0 {
			return Table{}, errors.New("neither text nor a NumPy file; save a spreadsheet as CSV")
		}
		head = append(head, record{source.row, bytes.Clone(source.text)})
	}
	if err := source.err(); err != nil {
		return Table{}, err
	}
	r, err := s.newTextReader(head)
	if err != nil {
		return Table{}, err
	}
	if whole != nil { // room for all at once, since a growing slice would hold up to twice as much
		r.values = make([]float64, 0, min(countLines(whole)*len(r.columns), int(whole.Size()/2)+1, MaxValues))
	}
	for _, row := range head[r.first:] {
		if err := r.add(row); err != nil {
			return Table{}, err
		}
	}
	for source.next() {
		if err := r.add(source.record); err != nil {
			return Table{}, err
		}
	}
	if err := source.err(); err != nil {
		return Table{}, err
	}
	if len(r.values) == 0 {
		return Table{}, errors.New("no rows of numbers below the header")
	}
	return Table{r.values, []int{len(r.values) / len(r.columns), len(r.columns)}, pick(r.names, r.columns), r.words, r.notes}, nil
}

// countLines leaves errors to the reading that follows.
func countLines(in io.Reader) int {
	block, feeds, returns := make([]byte, 1<<16), 1, 1
	for {
		n, err := in.Read(block)
		feeds, returns = feeds+bytes.Count(block[:n], []byte{'\n'}), returns+bytes.Count(block[:n], []byte{'\r'})
		if err != nil {
			return max(feeds, returns)
		}
	}
}

type textReader struct {
	layout
	missing bool
	columns []int    // to read, in the order of the result
	labels  []*label // of each column of the file, or nil
	words   map[string][]string
	cells   [][]byte
	values  []float64
}

// label numbers the words of a column of text.
type label struct {
	name    string
	numbers map[string]int
}

func (s Settings) newTextReader(head []record) (*textReader, error) {
	l, err := s.findLayout(head)
	if err != nil {
		return nil, err
	}
	r := &textReader{layout: l, missing: s.Missing, labels: make([]*label, l.width)}
	for _, name := range s.Labels {
		j, err := find(l.names, l.width, name)
		if err != nil {
			return nil, err
		}
		if r.labels[j] = (&label{name, map[string]int{}}); r.words == nil {
			r.words = map[string][]string{}
		}
	}
	r.columns, err = s.choose(l.names, l.width, slices.Clone(l.filled))
	return r, err
}

func (r *textReader) add(row record) error {
	if row.comment() {
		return nil
	}
	r.cells = split(r.cells[:0], row.text, r.separator)
	count := len(r.cells)
	for count > r.width && len(r.cells[count-1]) == 0 {
		count--
	}
	if count > r.width && bytes.HasPrefix(r.cells[r.width], []byte("#")) {
		count = r.width
	}
	if count != r.width {
		return fmt.Errorf("row %d has %d cells, and the other rows have %d: %.60q", row.row, count, r.width, row.text)
	}
	for _, j := range r.empty {
		if len(r.cells[j]) > 0 {
			return fmt.Errorf("row %d, column %d: %.40q stands in a column that is empty above", row.row, j+1, r.cells[j])
		}
	}
	if len(r.values)+len(r.columns) > MaxValues {
		return fmt.Errorf("more than %d numbers", MaxValues)
	}
	for _, j := range r.columns {
		value, used := leading(r.cells[j], r.mark)
		if used == 0 || used < len(r.cells[j]) || !finite.Is(value) || r.labels[j] != nil {
			var err error
			if value, err = r.unusual(j); err != nil {
				name := ""
				if r.names != nil && r.names[j] != "" {
					name = fmt.Sprintf(" (%.40q)", r.names[j])
				}
				return fmt.Errorf("row %d, column %d%s: %w", row.row, j+1, name, err)
			}
		}
		r.values = append(r.values, value)
	}
	return nil
}

var thousands = regexp.MustCompile(`^[-+]?\d{1,3}([,.' ]\d{3})+([.,]\d*)?$`)

// unusual reads a cell that is no plain, finite number.
func (r *textReader) unusual(j int) (float64, error) {
	cell := r.cells[j]
	if l := r.labels[j]; l != nil && len(cell) > 0 {
		cell = bytes.TrimSpace(plain(cell)) // so that words that look alike are one
		n, seen := l.numbers[string(cell)]
		if !seen {
			n = len(l.numbers)
			l.numbers[string(cell)], r.words[l.name] = n, append(r.words[l.name], string(cell))
		}
		return float64(n), nil
	}
	if i := bytes.IndexAny(cell, ".,"); r.mark == 0 && i >= 0 && (r.separator == ';' || !grouped.Match(cell)) {
		r.mark = cell[i]
	}
	value, ok := cellNumber(cell, r.mark)
	switch {
	case ok && (r.missing || finite.Is(value)):
		return value, nil
	case ok:
		return 0, fmt.Errorf("%.40s is not a finite number", cell)
	case r.missing && r.labels[j] == nil && missing.Match(cell):
		return math.NaN(), nil
	case len(cell) == 0:
		return 0, errors.New("the cell is empty")
	case isNumber(cell):
		return 0, fmt.Errorf("%.40q has another decimal mark than the rest of the table, or marks thousands", cell)
	case thousands.Match(plain(cell)):
		return 0, fmt.Errorf("%.40q has marks between its thousands; save the numbers without them", cell)
	case len(r.values) < len(r.columns) && !missing.Match(cell):
		return 0, fmt.Errorf("%.40q is not a number; the option ignore leaves out a column of text", cell)
	default:
		return 0, fmt.Errorf("%.40q is not a number", cell)
	}
}
