package table

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/internal/option"
	"github.com/latentopt/latentopt/internal/tensor"
)

// Limits of size: the numbers in a table, and the bytes in a line of text.
const (
	MaxValues = 1 << 29
	MaxLine   = 16 << 20
)

// Table is an array of numbers, one row after another.
type Table struct {
	Values  []float64
	Shape   []int               // the count of rows, then the shape of one
	Columns []string            // the header's names, or nil
	Labels  map[string][]string // the words of each of Settings.Labels; its cells are indices into them
	Notes   []string            // what was passed over
}

// Settings says which part of a file to read, and settles what a file leaves open.
// A column is given by its name or by its number, counted from 1. Columns and
// Ignore also take patterns, such as x_*.
type Settings struct {
	Columns []string `option:"columns" help:"columns of a table to read, by name, by number from 1 or by a pattern such as x_*; by default all"`
	Ignore  []string `option:"ignore" help:"columns of a table to leave out, such as names or dates"`
	Array   string   `option:"array" help:"the array to read from an .npz file that has several"`
	Header  string   `option:"header" default:"auto" choices:"auto,yes,no" help:"whether the first full row of a table is its header"`
	Decimal string   `option:"decimal" default:"auto" choices:"auto,point,comma" help:"decimal mark of a table"`

	// Labels are columns of text, such as the names of runs. Equal words get equal numbers, from 0 on.
	Labels []string
	// Missing admits NaN and infinity, and reads empty cells, n/a, #N/A and ***** as NaN.
	Missing bool
}

// Read reads a whole table of finite numbers. The content, not the name, tells the format.
func Read(path string) (Table, error) { return Settings{}.Read(path) }

// Read is the package's [Read] with these settings.
func (s Settings) Read(path string) (Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return Table{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return Table{}, err
	}
	var whole *io.SectionReader
	if info.Mode().IsRegular() {
		whole = io.NewSectionReader(file, 0, info.Size())
	}
	t, err := s.read(file, whole)
	if err != nil {
		return Table{}, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

// Parse is [Settings.Read] for a file's content.
func (s Settings) Parse(content []byte) (Table, error) {
	return s.read(bytes.NewReader(content), io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))))
}

// read takes the same bytes as a stream and, unless they come from a pipe, as a whole.
func (s Settings) read(stream io.Reader, whole *io.SectionReader) (Table, error) {
	if err := option.Resolve(&s); err != nil {
		return Table{}, err
	}
	in := bufio.NewReaderSize(stream, 1<<16)
	start, _ := in.Peek(len(npyMagic)) // an error comes again with the next read
	var t Table
	var err error
	switch {
	case string(start) == npyMagic && whole == nil:
		t, err = readNPY(in, -1)
	case string(start) == npyMagic:
		t, err = readNPY(in, whole.Size())
	case !bytes.HasPrefix(start, []byte("PK\x03\x04")):
		return s.readText(in, whole)
	case whole == nil:
		err = errors.New("an .npz file cannot be read from a pipe")
	default:
		t, err = readNPZ(whole, s.Array)
	}
	if err != nil {
		return Table{}, err
	}
	return s.finishArray(t)
}

// Width returns the count of numbers in a row.
func (t Table) Width() int { return tensor.Size(t.Shape[min(1, len(t.Shape)):]) }

// Find returns the index of a column, given its name or its number from 1.
func (t Table) Find(column string) (int, error) { return find(t.Columns, t.Width(), column) }

func find(names []string, width int, column string) (int, error) {
	i := slices.Index(names, column)
	if i < 0 {
		i = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, column) })
	}
	if i >= 0 && slices.Contains(names[i+1:], names[i]) {
		return 0, fmt.Errorf("two columns are named %q; give a number instead", column)
	}
	if i >= 0 {
		return i, nil
	}
	if n, err := strconv.Atoi(column); err == nil && n >= 1 && n <= width {
		return n - 1, nil
	}
	if len(names) == 0 {
		return 0, fmt.Errorf("no column %q: there is no header, so give a number from 1 to %d", column, width)
	}
	return 0, fmt.Errorf("no column %q among %.300s", column, strings.Join(names, ", "))
}

// Keep returns a copy of the table with only the given columns, in that order.
func (t Table) Keep(columns []int) Table {
	kept := Table{Shape: []int{t.Shape[0], len(columns)}, Columns: pick(t.Columns, columns), Labels: t.Labels, Notes: t.Notes}
	kept.Values = make([]float64, 0, t.Shape[0]*len(columns))
	for row := range slices.Chunk(t.Values, t.Width()) {
		for _, j := range columns {
			kept.Values = append(kept.Values, row[j])
		}
	}
	return kept
}

func pick(names []string, columns []int) (picked []string) {
	for _, j := range columns {
		if names != nil {
			picked = append(picked, names[j])
		}
	}
	return picked
}

// choose returns the columns to read, of those that are on offer.
func (s Settings) choose(names []string, width int, offer []int) ([]int, error) {
	var lists [2][]int
	for k, list := range [][]string{s.Columns, s.Ignore} {
		for _, column := range list {
			j, err := find(names, width, column)
			found := []int{j}
			if err != nil {
				if found = matching(names, column); found == nil {
					return nil, err
				}
			}
			lists[k] = append(lists[k], found...)
		}
	}
	if lists[0] != nil {
		offer = lists[0]
	}
	if offer = slices.DeleteFunc(offer, func(j int) bool { return slices.Contains(lists[1], j) }); len(offer) == 0 {
		return nil, errors.New("no column is left to read")
	}
	return offer, nil
}

// matching returns the columns whose names match a pattern with * or ?.
func matching(names []string, pattern string) (columns []int) {
	if !strings.ContainsAny(pattern, "*?") {
		return nil
	}
	wanted := regexp.MustCompile("^" + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "?"))) + "$")
	for j, name := range names {
		if wanted.MatchString(name) {
			columns = append(columns, j)
		}
	}
	return columns
}

// finishArray applies the settings to an array from a NumPy file.
func (s Settings) finishArray(t Table) (Table, error) {
	if len(s.Columns)+len(s.Ignore) > 0 {
		all := make([]int, t.Width())
		for j := range all {
			all[j] = j
		}
		columns, err := s.choose(nil, len(all), all)
		if err != nil {
			return Table{}, err
		}
		t = t.Keep(columns)
	}
	if i := finite.FirstNot(t.Values); i >= 0 && !s.Missing {
		return Table{}, fmt.Errorf("row %d, column %d (counting from 0): %v is not a finite number", i/t.Width(), i%t.Width(), t.Values[i])
	}
	return t, nil
}
