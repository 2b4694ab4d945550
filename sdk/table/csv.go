package table

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
)

// MarshalCSV returns the table as CSV, with a header if it has names, and with
// the digits that give back each number exactly. A column of Labels has its words.
func (t Table) MarshalCSV() []byte {
	var text bytes.Buffer
	out, cells := csv.NewWriter(&text), make([]string, t.Width())
	labels := make([][]string, len(cells))
	if t.Columns != nil {
		for j, name := range t.Columns {
			cells[j], labels[j] = inert(name), t.Labels[name]
		}
		_ = out.Write(cells) // a buffer takes all
	}
	for row := range slices.Chunk(t.Values, len(cells)) {
		for j, v := range row {
			if labels[j] != nil {
				cells[j] = inert(labels[j][int(v)])
			} else {
				cells[j] = strconv.FormatFloat(v, 'g', -1, 64)
			}
		}
		_ = out.Write(cells)
	}
	out.Flush()
	return text.Bytes()
}

// inert puts an apostrophe before text that a spreadsheet would run as a formula.
func inert(text string) string {
	if text != "" && strings.IndexByte("=+-@\t\r", text[0]) >= 0 {
		return "'" + text
	}
	return text
}
