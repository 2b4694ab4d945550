package solver

// Sizes gives the lengths of an optimizer's arrays.
type Sizes struct {
	Design      int `json:"design"`      // Trial.X
	Variables   int `json:"variables"`   // Trial.Z
	Extra       int `json:"extra"`       // Trial.Extra
	Outputs     int `json:"outputs"`     // a tell
	Objectives  int `json:"objectives"`  // Trial.Values
	Constraints int `json:"constraints"` // Trial.Constraints
}

// Sizes returns the lengths of the optimizer's arrays, which never change.
func (o *Optimizer) Sizes() Sizes {
	s, p := o.space, &o.problem
	sizes := Sizes{s.own(), s.own() + s.Extra, s.Extra, p.Outputs, len(p.Objectives), len(p.Constraints)}
	if s.Design != nil {
		sizes.Design = s.DesignSize
	}
	return sizes
}

// Trial returns the trial with the given id.
func (o *Optimizer) Trial(id int) (Trial, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	t, err := o.store.current().trial(id)
	if err != nil {
		return t, err
	}
	return o.space.export(t), nil
}

// History returns every trial, by id.
func (o *Optimizer) History() []Trial {
	return o.list(func(l *ledger) []Trial { return l.trials })
}

// Outcomes is History with no X, for designs too large to hold them all.
func (o *Optimizer) Outcomes() []Trial {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	outcomes := append([]Trial{}, o.store.current().trials...)
	for i, t := range outcomes {
		outcomes[i] = o.space.outcome(t)
	}
	return outcomes
}

// Pending returns the trials that were asked and are neither told nor abandoned, by id.
func (o *Optimizer) Pending() []Trial {
	return o.list(func(l *ledger) []Trial { return l.inState(Pending) })
}

// Pareto returns the feasible trials that no other beats, in order of the first objective. Of one objective, that is the best alone.
func (o *Optimizer) Pareto() []Trial { return o.list((*ledger).front) }

// Best returns the best feasible trial, by the first objective, if there is one yet.
func (o *Optimizer) Best() (Trial, bool) {
	if front := o.Pareto(); len(front) > 0 {
		return front[0], true
	}
	return Trial{}, false
}

// Result sums up the run so far.
func (o *Optimizer) Result() Result {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.store.current().result(o.space)
}

func (o *Optimizer) list(pick func(*ledger) []Trial) []Trial {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.space.exportAll(pick(o.store.current()))
}
