package sdk

import (
	"github.com/latentopt/latentopt/internal/option"
	"github.com/latentopt/latentopt/sdk/dimension"
	"github.com/latentopt/latentopt/sdk/frontier"
	"github.com/latentopt/latentopt/sdk/sinkhorn"
)

// Option describes a named option: its type, default, range and meaning.
type Option = option.Spec

// OptionGroup is the options of one call.
type OptionGroup struct {
	Name    string   `json:"name"`
	Options []Option `json:"options"`
}

// Options lists every named option, for other languages and for the manual.
func Options() []OptionGroup {
	return []OptionGroup{
		{"load", option.List(LoadSettings{})},
		{"read", option.List(ReadSettings{})},
		{"train", option.List(TrainSettings{})},
		{"evaluate", option.List(EvaluateSettings{})},
		{"estimate", option.List(dimension.Settings{})},
		{"sinkhorn", option.List(sinkhorn.Settings{})},
		{"frontier", option.List(frontier.Settings{})},
		{"frontier_files", option.List(FrontierSettings{})},
		{"widen", option.List(WidenSettings{})},
		{"around", option.List(AroundSettings{})},
		{"optimizer", option.List(OptimizerSettings{})},
		{"minimize", option.List(MinimizeSettings{})},
	}
}
