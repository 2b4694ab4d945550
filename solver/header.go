package solver

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/latentopt/latentopt/internal/option"
	"github.com/latentopt/latentopt/solver/internal/journal"
)

const (
	formatName    = "latentopt-journal"
	formatVersion = 1
)

// header is the first record of a journal. Its fields' order makes it start with journal.Magic.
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

// take applies one line of a journal, after its header.
func (l *ledger) take(line []byte) error {
	var r record
	if err := json.Unmarshal(line, &r); err != nil {
		return fmt.Errorf("the record is damaged: %w", err)
	}
	if err := l.admit(r); err != nil {
		return err
	}
	l.apply(r)
	return nil
}

// Run is the content of a journal.
type Run struct {
	Space    Space // with Bounds, Extra and Description alone
	Settings Settings
	ledger   ledger
}

// ReadJournal reads a journal without changing it, also while a run is writing to it.
// New(run.Space, run.Settings) goes on with it, once the space has its functions again.
func ReadJournal(path string) (*Run, error) {
	var run *Run
	file, err := journal.New(path, func(line []byte) error {
		if run != nil {
			return run.ledger.take(line)
		}
		h, l, err := parseHeader(line)
		h.Settings.Journal = path
		run = &Run{Space{Bounds: h.Bounds, Extra: h.Extra, Description: h.Space}, h.Settings, l}
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := file.Read(); err != nil {
		return nil, err
	}
	if run == nil {
		return nil, fmt.Errorf("journal %s holds no run yet", path)
	}
	return run, nil
}

// History returns every trial, by id, with the designs that r.Space gives.
func (r *Run) History() []Trial { return r.Space.exportAll(r.ledger.trials) }

// Result sums up the run.
func (r *Run) Result() Result { return r.ledger.result(r.Space) }
