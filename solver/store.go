package solver

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/latentopt/latentopt/solver/internal/journal"
)

// store keeps a ledger in step with its journal, if it has one.
type store struct {
	saved ledger
	file  *journal.File
	held  []record // results that the journal could not take, to be written before anything else
}

// attach joins the run in the journal at the path, or starts it there.
func (s *store) attach(path string, ours header, restate func(json.RawMessage) (json.RawMessage, error)) error {
	want, err := ours.problem(s.saved.goals)
	if err != nil {
		return err
	}
	started := false
	s.file, err = journal.New(path, func(line []byte) error {
		if started {
			return s.saved.take(line)
		}
		started = true
		theirs, l, err := parseHeader(line)
		if err == nil && restate != nil && len(theirs.Space) > 0 && !bytes.Equal(theirs.Space, ours.Space) {
			theirs.Space, err = restate(theirs.Space)
		}
		if err != nil {
			return err
		}
		got, err := theirs.problem(l.goals)
		if names := differences(want, got); err == nil && len(names) > 0 {
			err = fmt.Errorf("it belongs to another problem (which differs in %s): to resume, state all of its problem or none of it; to start anew, use another path", strings.Join(names, ", "))
		}
		return err
	})
	if err != nil {
		return err
	}
	return s.file.Update(func(write journal.Append) error {
		if started {
			return nil
		}
		started = true
		return write(ours)
	})
}

// update calls change on the ledger as it now stands, with the journal locked.
func (s *store) update(change func(journal.Append) error) error {
	if s.file == nil {
		return change(func(any) error { return nil })
	}
	return s.file.Update(func(write journal.Append) error {
		for ; len(s.held) > 0; s.held = s.held[1:] {
			if r, needed := s.saved.reconcile(s.held[0]); needed {
				if err := s.commit(write, r); err != nil {
					return err
				}
			}
		}
		return change(write)
	})
}

func (s *store) commit(write journal.Append, r record) error {
	if err := s.saved.admit(r); err != nil {
		return err
	}
	if err := write(r); err != nil {
		return err
	}
	s.saved.apply(r)
	return nil
}

// keep records a tell or an add, and returns its trial's id. If the journal
// fails, the result is held, and giving it again only tries the journal again.
func (s *store) keep(r record) (id int, err error) {
	same := func(h record) bool {
		return h.Op == r.Op && h.ID == r.ID && slices.Equal(h.Z, r.Z) && sameNumbers(h.Outputs, r.Outputs)
	}
	others := slices.DeleteFunc(slices.Clone(s.held), same)
	again := len(others) < len(s.held)
	s.held = others
	var refusal error
	err = s.update(func(write journal.Append) error {
		next, needed := s.saved.numbered(r), true
		if again {
			next, needed = s.saved.reconcile(r)
		}
		if id = next.ID; !needed {
			return nil
		}
		if refusal = s.saved.admit(next); refusal != nil {
			return refusal
		}
		return s.commit(write, next)
	})
	if err == nil || refusal != nil {
		return id, err
	}
	known := s.known()
	next := known.numbered(r)
	if refusal = known.admit(next); refusal != nil && !again {
		return 0, fmt.Errorf("%w; also, %w", err, refusal)
	}
	s.held = append(s.held, r)
	return next.ID, fmt.Errorf("the result is held in memory, and is written with the next change: %w", err)
}

// numbered gives an add the next id.
func (l *ledger) numbered(r record) record {
	if r.Op == opAdd {
		r.ID = l.nextID()
	}
	return r
}

// reconcile fits a held result to what others have written since. If its trial
// was told meanwhile, with other outputs, it becomes a second result at that point.
func (l *ledger) reconcile(r record) (next record, needed bool) {
	if r.Op == opTell && l.admit(r) != nil {
		t := l.trials[r.ID-1]
		if sameNumbers(t.Outputs, r.Outputs) {
			return r, false
		}
		r.Op, r.Z = opAdd, t.Z
	}
	return l.numbered(r), true
}

func sameNumbers(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return x == y || math.IsNaN(x) && math.IsNaN(y) })
}

// known returns the ledger with the held results in it.
func (s *store) known() *ledger {
	if len(s.held) == 0 {
		return &s.saved
	}
	l := s.saved
	l.trials, l.told = slices.Clone(l.trials), slices.Clone(l.told)
	for _, held := range s.held {
		if r, needed := l.reconcile(held); needed {
			l.apply(r)
		}
	}
	return &l
}

// current returns the ledger with what others have written. A journal that
// cannot be read must not hide the results in memory: the next change reports it.
func (s *store) current() *ledger {
	if s.file != nil {
		_ = s.file.Read()
	}
	return s.known()
}
