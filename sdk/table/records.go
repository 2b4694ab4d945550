package table

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns a file's bytes as UTF-8 with plain line ends, blanks and minus signs.
func Text(raw []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	return replace(plain(text), "\r\n", "\n", "\r", "\n"), err
}

func plain(text []byte) []byte {
	return replace(text, "\u00a0", " ", "\u202f", " ", "\u2212", "-")
}

func replace(text []byte, pairs ...string) []byte {
	for i := 0; i < len(pairs); i += 2 {
		if bytes.Contains(text, []byte(pairs[i])) {
			text = bytes.ReplaceAll(text, []byte(pairs[i]), []byte(pairs[i+1]))
		}
	}
	return text
}

// record is a line of text, or several if a quoted cell spans them.
type record struct {
	row  int // counted from 1, as a spreadsheet shows it
	text []byte
}

type records struct {
	lines *bufio.Scanner
	fault error
	record
}

func newRecords(in io.Reader) *records {
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, 1<<16), MaxLine)
	searched := 0 // bytes of this line that are known to hold no line end
	lines.Split(func(data []byte, last bool) (advance int, line []byte, err error) {
		// The search stays near, so that a file with one kind of line end is not searched through for the other.
		for ; searched < len(data); searched += min(512, len(data)-searched) {
			near := data[searched:min(searched+512, len(data))]
			end := bytes.IndexByte(near, '\n')
			if i := bytes.IndexByte(near, '\r'); i >= 0 && (i < end || end < 0) {
				end = i
			}
			if end < 0 {
				continue
			}
			if end += searched; data[end] == '\r' && end+1 == len(data) && !last {
				return 0, nil, nil
			}
			if searched = 0; bytes.HasPrefix(data[end:], []byte("\r\n")) {
				return end + 2, data[:end], nil
			}
			return end + 1, data[:end], nil
		}
		if last && len(data) > 0 {
			searched = 0
			return len(data), data, nil
		}
		return 0, nil, nil
	})
	return &records{lines: lines}
}

// next moves to the next record that is not blank. Its text lasts until the following call.
func (r *records) next() bool {
	const mostJoined = 20
	for r.fault == nil && r.lines.Scan() {
		r.row, r.text = r.row+1, r.lines.Bytes()
		for more := 0; unclosed(r.text); more++ {
			if r.text = append(bytes.Clone(r.text), ' '); more == mostJoined || !r.lines.Scan() {
				r.fault = fmt.Errorf("row %d has a quote that is not closed within %d lines", r.row, mostJoined)
				return false
			}
			r.text = append(r.text, r.lines.Bytes()...)
		}
		if len(bytes.TrimLeft(r.text, " \t,;|\"\x1a")) > 0 {
			return true
		}
	}
	return false
}

func (r *records) err() error {
	if errors.Is(r.lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("row %d is longer than %d MB", r.row+1, MaxLine>>20)
	}
	return cmp.Or(r.lines.Err(), r.fault)
}

// unclosed says whether the text ends inside a quoted cell.
func unclosed(text []byte) bool {
	if bytes.IndexByte(text, '"') < 0 {
		return false
	}
	inside := false
	for i, c := range text {
		if c == '"' && (inside || i == 0 || bytes.IndexByte([]byte(",;\t|\""), text[i-1]) >= 0) {
			inside = !inside
		}
	}
	return inside
}

// missing matches what stands in a cell for a value that there is none of.
var missing = regexp.MustCompile(`^(?i:|-|n/?a|nan|null|none|fail(ed)?|\*+|#(N/A|#+|[A-Z/0]+[!?]))$`)

// comment says whether the record is one, and not a row that starts with a spreadsheet's error.
func (r record) comment() bool {
	text := bytes.TrimLeft(r.text, " \t")
	if text[0] != '#' {
		return false
	}
	first := text
	if end := bytes.IndexAny(text, " \t,;|"); end >= 0 {
		first = text[:end]
	}
	return !missing.Match(first) || first[1] == '#' && !bytes.ContainsAny(text, "0123456789")
}

// split appends the cells of a record, without their quotes and padding. The
// separator ' ' stands for any run of blanks.
func split(cells [][]byte, text []byte, separator byte) [][]byte {
	blank := func(c byte) bool { return c == ' ' || c == '\t' && separator != '\t' }
	for {
		for len(text) > 0 && blank(text[0]) {
			text = text[1:]
		}
		if separator == ' ' && len(text) == 0 {
			return cells
		}
		from := 0
		if len(text) > 0 && text[0] == '"' {
			for from++; from < len(text) && (text[from] != '"' || from+1 < len(text) && text[from+1] == '"'); from++ {
				if text[from] == '"' {
					from++
				}
			}
		}
		end, skip := len(text), 1
		if separator == ' ' {
			end, skip = wordEnd(text, from), 0
		} else if i := bytes.IndexByte(text[from:], separator); i >= 0 {
			end = from + i
		}
		cell := text[:end]
		for len(cell) > 0 && blank(cell[len(cell)-1]) {
			cell = cell[:len(cell)-1]
		}
		if from > 0 && from == len(cell)-1 {
			cell = bytes.TrimSpace(cell[1:from])
		}
		if cells = append(cells, cell); end == len(text) {
			return cells
		}
		text = text[end+skip:]
	}
}

// wordEnd finds the next blank, or the minus sign of a fixed-width field that touches the number before it.
func wordEnd(text []byte, from int) int {
	for i := from; i < len(text); i++ {
		if c := text[i]; c > '-' {
			continue
		} else if c == ' ' || c == '\t' {
			return i
		} else if c == '-' && i > 0 && digit(text[i-1]) {
			if _, used := leading(text, '.'); used == i && bytes.IndexByte(text[:i], '.') >= 0 {
				return i
			}
		}
	}
	return len(text)
}

// cellNumber reads a whole cell as a number with the given decimal mark.
func cellNumber(cell []byte, mark byte) (float64, bool) {
	value, used := leading(cell, mark)
	if used < len(cell) {
		cell = bytes.TrimSpace(plain(cell))
		value, used = leading(cell, mark)
	}
	return value, used > 0 && used == len(cell)
}
