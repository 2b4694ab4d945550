package solver

import (
	"fmt"

	"github.com/latentopt/latentopt/solver/internal/journal"
)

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
