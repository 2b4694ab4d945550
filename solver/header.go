package solver

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/latentopt/latentopt/internal/option"
)

const (
	formatName    = "latentopt-journal"
	formatVersion = 1
)

// header is the first record of a journal. Its fields' order makes it start with the words that package journal looks for.
type header struct {
	Format   string          `json:"format"`
	Version  int             `json:"version"`
	Bounds   []float64       `json:"bounds"`
	Extra    int             `json:"extra,omitempty"`
	Settings Settings        `json:"settings"`
	Space    json.RawMessage `json:"space,omitempty"`
}

// open checks the header, and returns the ledger of a run with no trials.
func (h *header) open() (l ledger, err error) {
	if err = option.Resolve(&h.Settings); err != nil {
		return l, err
	}
	if l.box, err = newBox(h.Bounds); err != nil {
		return l, err
	}
	if h.Extra < 0 || h.Extra >= l.dim() {
		return l, fmt.Errorf("%d extra variables leave none of the %d for the design", h.Extra, l.dim())
	}
	l.goals, err = h.Settings.goals()
	return l, err
}

func parseHeader(line []byte) (h header, l ledger, err error) {
	err = json.Unmarshal(line, &h)
	if h.Version > formatVersion { // said first, since its fields may have other types
		return h, l, fmt.Errorf("the journal has format version %d, and this library reads version %d", h.Version, formatVersion)
	}
	if err != nil {
		return h, l, err
	}
	if h.Version != formatVersion {
		return h, l, errors.New("the format version is missing")
	}
	l, err = h.open()
	return h, l, err
}

// problem returns, by name, what two runs must share to be one. The seed, the
// acquisition and the initial design only steer the search, and may change.
func (h header) problem(g goals) (map[string]any, error) {
	var described map[string]any
	if len(h.Space) > 0 {
		if err := json.Unmarshal(h.Space, &described); err != nil {
			return nil, fmt.Errorf("description of the space: %w", err)
		}
	}
	parts := map[string]any{
		"bounds": h.Bounds, "extra": h.Extra, "maximize": h.Settings.Maximize, "constraints": g.constraints,
		"objective": g.objectives, "outputs": fmt.Sprint(g.outputs, h.Settings.Outputs),
	}
	maps.Copy(parts, described)
	return parts, nil
}

// differences returns the names under which two problems differ.
func differences(a, b map[string]any) []string {
	both := maps.Clone(a)
	maps.Copy(both, b)
	maps.DeleteFunc(both, func(name string, _ any) bool { return reflect.DeepEqual(a[name], b[name]) })
	return slices.Sorted(maps.Keys(both))
}
