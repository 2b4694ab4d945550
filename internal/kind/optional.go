package kind

// Scaled is a Map whose columns have different units. Distances between its
// designs are measured after each column is divided by its scale.
type Scaled interface {
	// Scales returns a positive number for each column, or nil if they all have one unit.
	Scales() []float64
}

// Scales returns the scales of m's columns, or nil if it has none.
func Scales(m Map) []float64 {
	if s, ok := m.(Scaled); ok {
		return s.Scales()
	}
	return nil
}

// Charted is a Map whose first variable is cut into equal intervals, and that jumps between them.
type Charted interface {
	Charts() int
}

// Charts returns the count of m's charts, which is 1 for a smooth map.
func Charts(m Map) int {
	if c, ok := m.(Charted); ok {
		return c.Charts()
	}
	return 1
}

// Started is a Map that knows where a search should begin.
type Started interface {
	// Start returns the latent point of the predicted optimum, or nil if there is none.
	Start() []float64
}

// Start returns the latent point at which a search of m should begin, or nil.
func Start(m Map) []float64 {
	if s, ok := m.(Started); ok {
		return s.Start()
	}
	return nil
}

// GuessesNearest reports whether m's Guess needs no search after it, which m says by a method of this name.
func GuessesNearest(m Map) bool {
	g, ok := m.(interface{ GuessesNearest() bool })
	return ok && g.GuessesNearest()
}
