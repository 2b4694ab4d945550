// Package page draws reports as one HTML file that needs nothing else: charts
// are inline SVG, coloured by a style sheet that follows the reader's light or
// dark theme. It knows nothing of models. All text passes through html/template,
// so names from users' files stay text.
package page

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // for the template and its parts
	"encoding/base64"
	"html/template"
)

// Page is a report.
type Page struct {
	Title    string
	Summary  string
	Sections []Section
}

// Section has a heading, and those of its parts that are set, in this order.
type Section struct {
	Title   string
	Text    string
	Facts   []Fact
	Charts  []Chart
	Gallery []Chart // small ones
	Sweeps  []Sweep
	Table   [][]string // the first row is the header
}

// Fact is a named value.
type Fact struct{ Name, Value string }

var (
	//go:embed page.html
	source string
	//go:embed page.css
	style string
	//go:embed page.js
	script string

	layout = template.Must(template.New("page").Parse(source))
)

// HTML returns the page's file. Its content policy lets no other script run and nothing be fetched.
func (p Page) HTML() ([]byte, error) {
	sum := sha256.Sum256([]byte(script))
	var text bytes.Buffer
	err := layout.Execute(&text, struct {
		Page
		Style  template.CSS
		Script template.JS
		Hash   string
	}{p, template.CSS(style), template.JS(script), base64.StdEncoding.EncodeToString(sum[:])})
	return text.Bytes(), err
}
