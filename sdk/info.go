package sdk

import (
	"encoding/json"

	"github.com/latentopt/latentopt/sdk/airfoil"
)

// Info describes a model. It is saved with it.
type Info struct {
	Kind      string   `json:"kind"`
	LatentDim int      `json:"latent_dim"`
	CodeDim   int      `json:"code_dim,omitempty"` // leading variables that are ordered codes
	Shape     []int    `json:"shape"`              // of one design
	Airfoil   bool     `json:"airfoil,omitempty"`  // a design is a contour in Selig order
	TEGap     float64  `json:"te_gap,omitempty"`   // of the airfoil kind, in chords
	Columns   []string `json:"columns,omitempty"`

	Designs int               `json:"designs"` // count trained on
	Skipped []airfoil.Skipped `json:"skipped,omitempty"`
	Seed    int               `json:"seed"`
	Loss    []float64         `json:"loss,omitempty"` // at even intervals of training
	Note    string            `json:"note,omitempty"`

	Bounds []float64          `json:"bounds,omitempty"` // low and high of each column, which no design leaves
	Sizing *Sizing            `json:"sizing,omitempty"` // how the size was chosen, if it was left to training
	Chosen map[string]float64 `json:"chosen,omitempty"` // values of other options that were left to training

	Conditions []Condition `json:"conditions,omitempty"` // of a conditional model, or of the one that this was given from
	Given      []float64   `json:"given,omitempty"`      // the conditions that the model is narrowed to
	Warnings   []string    `json:"warnings,omitempty"`   // such as of conditions outside the trained range
}

// Info returns a description of the model, which the caller may change.
func (m *Model) Info() Info {
	var info Info
	text, err := json.Marshal(m.info)
	if err == nil {
		err = json.Unmarshal(text, &info)
	}
	if err != nil {
		panic(err) // an Info is finite plain data
	}
	return info
}
