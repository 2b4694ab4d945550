package sdk

import (
	"errors"
	"fmt"
	"slices"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/option"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/solver"
)

// Trial is one design, and what is known of it.
type Trial = solver.Trial

// Result sums up a run so far.
type Result = solver.Result

// Space is what an optimizer searches: a *Model or a Box.
type Space interface {
	searchSpace(Limits) (solver.Space, error)
}

// Box is a plain space: the low and the high of each variable. A design is its own search coordinates.
type Box []float64

// OptimizerSettings is solver.Settings, with what only a model or its users need.
type OptimizerSettings struct {
	solver.Settings
	Limits
	Labels
	Extra   []float64 `option:"extra" help:"low and high of each variable that is searched beside the design, such as the angle of attack"`
	Earlier []string  `option:"earlier" help:"journals of runs in the same space, whose results are added"`
}

// Labels tells a run from its relatives. The journal keeps them, and is refused if it holds others.
type Labels struct {
	Conditions []float64 `json:"conditions,omitempty" option:"conditions" help:"conditions of this run, kept in its journal for conditional models"`
	Label      string    `json:"label,omitempty" option:"label" help:"any text that says what is run, kept in the journal"`
}

// Optimizer is a solver.Optimizer on a model or a box. It locks itself, so threads may share it.
type Optimizer struct {
	*solver.Optimizer
	space    Space
	settings OptimizerSettings
}

// NewOptimizer starts a run, or joins the one in settings.Journal. A limit that no design of the model meets is an error.
func NewOptimizer(space Space, settings OptimizerSettings) (*Optimizer, error) {
	if model, ok := space.(*Model); space == nil || ok && model == nil {
		return nil, errors.New("the space is missing: give a model or bounds")
	}
	if err := option.Resolve(&settings); err != nil {
		return nil, err
	}
	if model, ok := space.(*Model); ok && len(settings.Conditions) == 0 {
		settings.Conditions = model.info.Given
	}
	described, err := describeRun(space, settings)
	if err != nil {
		return nil, err
	}
	earlier, err := readEarlier(space, settings)
	if err != nil {
		return nil, err
	}
	o, err := newOptimizer(space, settings, described)
	if err != nil {
		return nil, err
	}
	if err := o.AddMissing(earlier); err != nil {
		return nil, fmt.Errorf("option earlier: %w", err)
	}
	return o, nil
}

func newOptimizer(space Space, settings OptimizerSettings, described []byte) (*Optimizer, error) {
	if len(settings.Extra)%2 != 0 {
		return nil, fmt.Errorf("option extra: want a low and a high for each variable, got %d numbers", len(settings.Extra))
	}
	searched, err := space.searchSpace(settings.Limits)
	if err != nil {
		return nil, err
	}
	searched.Bounds, searched.Extra = slices.Concat(searched.Bounds, settings.Extra), len(settings.Extra)/2
	searched.Description, searched.Restate = described, restateRun
	steering := settings.Settings
	if model, ok := space.(*Model); ok && steering.Initial == nil && kind.Start(unwrap(model.whole().manifold)) != nil {
		steering.Initial = new(1) // a model that predicts the optimum needs no random start
	}
	inner, err := solver.New(searched, steering)
	if err != nil {
		return nil, err
	}
	return &Optimizer{inner, space, settings}, nil
}

// Model returns the model that is searched, or nil for a box.
func (o *Optimizer) Model() *Model {
	model, _ := o.space.(*Model)
	return model
}

// Settings returns the settings that the optimizer was made with, or that its journal held. Their lists must not be changed.
func (o *Optimizer) Settings() OptimizerSettings { return o.settings }

func (b Box) searchSpace(limits Limits) (solver.Space, error) {
	if len(b) == 0 || len(b)%2 != 0 {
		return solver.Space{}, fmt.Errorf("bounds: want a low and a high for each variable, got %d numbers", len(b))
	}
	list, err := limits.list()
	if len(list) > 0 {
		err = fmt.Errorf("the limit %s needs a model of airfoils, not plain bounds", list[0].name)
	}
	return solver.Space{Bounds: b}, err
}

func (m *Model) searchSpace(limits Limits) (solver.Space, error) {
	space := solver.Space{
		Bounds: slices.Repeat([]float64{0, 1}, m.LatentDim()),
		Design: m.decodeOne, DesignSize: m.Size(),
		Start: kind.Start(m.manifold), Charts: kind.Charts(m.manifold),
	}
	outline, err := m.outline()
	if err != nil {
		return space, err
	}
	space.Features, space.FeatureDim = outline.features()
	err = outline.addLimits(&space, limits)
	return space, err
}

func (m *Model) decodeOne(x, z []float64) {
	m.manifold.Decode(simd.View(1, len(x), x), simd.View(1, len(z), z))
}
