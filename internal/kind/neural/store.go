package neural

import (
	"encoding/json"
	"fmt"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/tensor"
)

// layouts is the part of Weights that is no tensor.
type layouts struct {
	Decoder nn.Layout `json:"decoder"`
	Encoder nn.Layout `json:"encoder,omitzero"`
	Stretch float64   `json:"stretch"`
}

func (w Weights) store(set tensor.Set, prefix string) layouts {
	nn.Store(set, prefix+"decoder.", w.Decoder)
	if w.Encoder.Params != nil {
		nn.Store(set, prefix+"encoder.", w.Encoder)
	}
	return layouts{w.Decoder.Layout, w.Encoder.Layout, w.Stretch}
}

func (l layouts) restore(set tensor.Set, prefix string) (w Weights, err error) {
	if w.Stretch = l.Stretch; w.Stretch < 0 || w.Stretch > 0.99 {
		return w, fmt.Errorf("the stretch %v is out of range", w.Stretch)
	}
	if w.Decoder, err = nn.Restore(set, prefix+"decoder.", l.Decoder); err != nil || l.Encoder.Widths == nil {
		return w, err
	}
	if w.Encoder, err = nn.Restore(set, prefix+"encoder.", l.Encoder); err == nil && w.Encoder.Outputs() != w.Decoder.Inputs() {
		err = fmt.Errorf("the encoder gives %d variables and the decoder takes %d", w.Encoder.Outputs(), w.Decoder.Inputs())
	}
	return w, err
}

// plain is a generator whose network gives the design itself.
type plain struct{ *generator }

// NewPlain returns the generator with no output layer.
func NewPlain(w Weights) kind.Map {
	return plain{newGenerator(w, w.Decoder.Outputs(), noLayer[float64])}
}

func (g plain) Store(set tensor.Set, prefix string) kind.Stored {
	return kind.Describe("network", g.store(set, prefix), set, prefix)
}

// RestorePlain is the kind.Restore of the type "network".
func RestorePlain(params json.RawMessage, _ []kind.Map, set tensor.Set, prefix string) (kind.Map, error) {
	var l layouts
	if err := json.Unmarshal(params, &l); err != nil {
		return nil, err
	}
	w, err := l.restore(set, prefix)
	if err != nil {
		return nil, err
	}
	if w.Encoder.Params != nil && w.Encoder.Inputs() != w.Decoder.Outputs() {
		return nil, fmt.Errorf("the encoder takes %d numbers and a design has %d", w.Encoder.Inputs(), w.Decoder.Outputs())
	}
	return NewPlain(w), nil
}
