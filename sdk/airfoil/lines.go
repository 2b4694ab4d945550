package airfoil

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/sdk/table"
)

const (
	maxColumns = 4
	maxLines   = 2 * MaxPoints
)

// line is a line of a coordinate file that is neither blank nor a comment.
type line struct {
	number int
	text   []byte
	count  int // of the numbers that it begins with
	values [maxColumns]float64
	rest   []byte // what follows them, short of a comment
}

var (
	cellError  = regexp.MustCompile(`^#(N/A|[A-Z/0]+[!?])[,;\t]`) // of a spreadsheet
	number     = regexp.MustCompile(`\d\.|\.\d|\*\*\*|(?i:\b(nan|inf)\b)`)
	numberLike = regexp.MustCompile(`^[-+(.]*[\d*.]`)
)

func scan(text []byte) ([]line, error) {
	text, err := table.Text(text)
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(bytes.TrimRight(text, "\x00"), 0) >= 0 {
		return nil, errors.New("not a text file")
	}
	var lines []line
	var values []float64
	count := 0
	for raw := range bytes.Lines(text) {
		if count++; count > maxLines {
			return nil, fmt.Errorf("more than %d lines", maxLines)
		}
		l := line{number: count, text: bytes.Trim(raw, " \t\n,;\x00\x1a")}
		if len(l.text) == 0 || comment(l.text) {
			continue
		}
		values, l.rest = table.Numbers(values[:0], plain(l.text))
		if comment(l.rest) {
			l.rest = nil
		}
		l.count = len(values)
		copy(l.values[:], values)
		lines = append(lines, l)
	}
	return lines, nil
}

func comment(text []byte) bool {
	return len(text) > 0 && (text[0] == '#' && !cellError.Match(text) || text[0] == '!') || bytes.HasPrefix(text, []byte("//"))
}

// plain returns a line without quotes, and with points for its decimal commas.
// Commas are decimal where there is no point and something else parts the numbers.
func plain(text []byte) []byte {
	if bytes.IndexByte(text, ',') < 0 && bytes.IndexByte(text, '"') < 0 {
		return text
	}
	quoted := bytes.IndexByte(text, '"') >= 0
	decimal := bytes.IndexByte(text, '.') < 0 && (quoted || bytes.ContainsAny(text, " \t;"))
	out, inQuotes := bytes.Clone(text), false
	for i, c := range text {
		if c == '"' {
			out[i], inQuotes = ' ', !inQuotes
		} else if c == ',' && decimal && inQuotes == quoted && i+1 < len(text) && text[i+1]-'0' < 10 {
			out[i] = '.'
		}
	}
	return out
}

// isRow says whether the line is a row of numbers, with at most a remark in words after it.
func (l line) isRow(width int) bool {
	return l.count == width && !bytes.ContainsAny(l.rest, "0123456789*")
}

func (l line) finite() bool { return finite.All(l.values[:]...) }

// holdsNumber tells a damaged row among the points from a label such as "lower surface".
func (l line) holdsNumber() bool { return l.count > 0 || number.Match(l.text) }

// looksDamaged tells a damaged first or last row from a title, a count or a note, given the row beside it.
func (l line) looksDamaged(beside line) bool {
	text, width := plain(l.text), beside.count
	words := bytes.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\t' || r == ',' || r == ';' })
	if l.isRow(width) || len(bytes.Trim(text, "*.")) == 0 || !number.Match(text) {
		return false
	}
	stars, title := bytes.Contains(text, []byte("***")), l.number == 1
	numeric := !slices.ContainsFunc(words, func(word []byte) bool { return !numberLike.Match(word) })
	last, ok := table.Number(string(words[len(words)-1]))
	switch {
	case len(words) == 1: // a row cut short, or two fields that touch
		return numeric && (stars || l.count == 1 && !title)
	case len(words) <= width+1 && ok && !title && math.Abs(last-beside.values[width-1]) < max(math.Abs(beside.values[0]), 1)/200:
		return true // it ends as a row would
	default:
		return len(words) <= width && (numeric && (stars || !title || l.count > 0) || l.count > 0 && !title)
	}
}
