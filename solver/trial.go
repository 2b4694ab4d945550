package solver

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/latentopt/latentopt/internal/finite"
)

// State is how far a trial has come.
type State string

// The states of a trial. Only Done and Failed trials inform the surrogates.
const (
	Pending   State = "pending"   // asked, and not yet told
	Done      State = "done"      // told, with finite outputs
	Failed    State = "failed"    // told NaN or infinity, or reported by Fail
	Abandoned State = "abandoned" // given up with no result, which is no failure
	Withdrawn State = "withdrawn" // told, and taken back
)

// Trial is one point and what is known of it. Its slices belong to the caller.
type Trial struct {
	ID    int       `json:"id"` // counted from 1
	State State     `json:"state"`
	X     []float64 `json:"x,omitempty"`     // the design to evaluate
	Z     []float64 `json:"z"`               // the search coordinates, extra variables last
	Extra []float64 `json:"extra,omitempty"` // the extra variables alone

	Outputs     Numbers   `json:"outputs,omitempty"`     // as told
	Values      []float64 `json:"values,omitempty"`      // the objectives of a Done trial, with the user's sign
	Constraints []float64 `json:"constraints,omitempty"` // those of SubjectTo, then the plain ones; each holds at <= 0
	Feasible    bool      `json:"feasible"`              // Done, with every constraint and limit met

	Added  bool   `json:"added,omitempty"`  // never asked for
	Breaks string `json:"breaks,omitempty"` // a limit that an added point does not meet
	Reason string `json:"reason,omitempty"` // why the run failed, if that was said
}

// Finished reports whether the trial has a result that stands, be it a failure.
func (t Trial) Finished() bool { return t.State == Done || t.State == Failed }

// outcome returns a copy of a stored trial, with its extra variables.
func (s Space) outcome(t Trial) Trial {
	t.Z, t.Outputs = slices.Clone(t.Z), slices.Clone(t.Outputs)
	t.Values, t.Constraints = slices.Clone(t.Values), slices.Clone(t.Constraints)
	if s.Extra > 0 {
		t.Extra = slices.Clone(t.Z[s.own():])
	}
	return t
}

// export is outcome with the design.
func (s Space) export(t Trial) Trial {
	if t = s.outcome(t); s.Design == nil {
		t.X = slices.Clone(t.Z[:s.own()])
	} else {
		t.X = make([]float64, s.DesignSize)
		s.Design(t.X, t.Z[:s.own()])
	}
	return t
}

func (s Space) exportAll(trials []Trial) []Trial {
	all := make([]Trial, len(trials))
	for i, t := range trials {
		all[i] = s.export(t)
	}
	return all
}

// Numbers is a list that may hold NaN and infinities. JSON has no such numbers, so there they are "nan", "inf" and "-inf".
type Numbers []float64

// MarshalJSON implements json.Marshaler.
func (n Numbers) MarshalJSON() ([]byte, error) {
	items := make([]any, len(n))
	for i, x := range n {
		if items[i] = x; !finite.Is(x) {
			items[i] = strings.ToLower(strings.TrimPrefix(fmt.Sprint(x), "+"))
		}
	}
	return json.Marshal(items)
}

// UnmarshalJSON implements json.Unmarshaler.
func (n *Numbers) UnmarshalJSON(text []byte) error {
	var items []json.RawMessage
	if err := json.Unmarshal(text, &items); err != nil {
		return err
	}
	*n = make(Numbers, len(items))
	for i, item := range items {
		var err error
		if (*n)[i], err = strconv.ParseFloat(strings.Trim(string(item), `"`), 64); err != nil {
			return fmt.Errorf("%.40s is no number", item)
		}
	}
	return nil
}
