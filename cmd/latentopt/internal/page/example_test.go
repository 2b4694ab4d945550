package page_test

import (
	"bytes"
	"fmt"

	"github.com/latentopt/latentopt/cmd/latentopt/internal/page"
)

func ExamplePage_HTML() {
	chart := page.Chart{Title: "Drag", Series: []page.Series{{Style: page.Line, Color: page.Blue, XY: []float64{1, 3, 2, 1}}}}
	html, err := page.Page{Title: "<wing>", Sections: []page.Section{{Charts: []page.Chart{chart}}}}.HTML()
	fmt.Println(bytes.Contains(html, []byte("<svg")), bytes.Contains(html, []byte("&lt;wing&gt;")), err)
	// Output: true true <nil>
}
