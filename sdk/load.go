package sdk

import (
	"cmp"
	_ "embed" // for the built-in model
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/latentopt/latentopt/checkpoint"
	"github.com/latentopt/latentopt/internal/atomicfile"
	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/option"
	"github.com/latentopt/latentopt/internal/tensor"
)

const (
	checkpointVersion = 1
	maxLatentDim      = 256
	maxNesting        = 16 // of maps inside maps
)

//go:embed builtin.lopt
var builtin []byte

// LoadSettings says how a loaded model draws its designs.
type LoadSettings struct {
	Points  int      `option:"points" min:"7" max:"1000000" help:"points of a decoded airfoil; by default as saved, which is 193 after training"`
	TEGap   *float64 `option:"te_gap" min:"0" max:"0.2" help:"trailing-edge gap of a decoded airfoil, in chords; by default as saved, which is 0.002 after training"`
	Threads int      `option:"threads" min:"0" help:"threads of a long call; 0 is every core"`
}

type manifest struct {
	Info Info        `json:"info"`
	Map  kind.Stored `json:"map"`
}

// Load returns the model saved at path, or the built-in airfoil model if path is empty.
func Load(path string, settings LoadSettings) (*Model, error) {
	if path == "" {
		return Unmarshal(builtin, settings)
	}
	file, err := checkpoint.Read(path)
	if err != nil {
		return nil, err
	}
	m, err := restoreModel(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m.With(settings)
}

// Unmarshal is Load for the bytes of a checkpoint.
func Unmarshal(data []byte, settings LoadSettings) (*Model, error) {
	file, err := checkpoint.Unmarshal(data)
	if err != nil {
		return nil, err
	}
	m, err := restoreModel(file)
	if err != nil {
		return nil, err
	}
	return m.With(settings)
}

// With returns the model with other settings. Those that are zero stay as they are.
func (m *Model) With(settings LoadSettings) (*Model, error) {
	if err := option.Resolve(&settings); err != nil {
		return nil, err
	}
	manifold, info := m.manifold, m.info
	if settings.Points != 0 || settings.TEGap != nil {
		section, ok := manifold.(kind.Section)
		if !ok {
			return nil, errors.New("the options points and te_gap need a model of the airfoil kind, before it is put around a design")
		}
		info.Shape = []int{cmp.Or(settings.Points, info.Shape[0]), 2}
		info.TEGap = *cmp.Or(settings.TEGap, &info.TEGap)
		manifold = section.Draw(kind.Stations(info.Shape[0]), info.TEGap)
	}
	return newModel(manifold, info, cmp.Or(settings.Threads, m.threads)), nil
}

func restoreModel(file checkpoint.File) (*Model, error) {
	version, err := strconv.Atoi(file.Metadata["version"])
	if err != nil || version < 1 || file.Metadata["format"] != "latentopt" {
		return nil, checkpoint.Damaged("it is a safetensors file, but holds no latentopt model")
	}
	if version > checkpointVersion {
		return nil, checkpoint.Damaged("it has format version %d and this release reads up to %d: upgrade latentopt", version, checkpointVersion)
	}
	var saved manifest
	if err := json.Unmarshal([]byte(file.Metadata["manifest"]), &saved); err != nil {
		return nil, checkpoint.Damaged("its manifest: %w", err)
	}
	manifold, err := restoreMap(saved.Map, file.Tensors, "", maxNesting)
	if err == nil {
		err = saved.Info.check(manifold)
	}
	if err != nil {
		return nil, checkpoint.Damaged("%w", err)
	}
	return newModel(manifold, saved.Info, 0), nil
}

func restoreMap(stored kind.Stored, set tensor.Set, prefix string, nesting int) (kind.Map, error) {
	restore, ok := restorers[stored.Type]
	if !ok {
		return nil, fmt.Errorf("it holds a map of type %q, which this release does not know", stored.Type)
	}
	if nesting == 0 {
		return nil, fmt.Errorf("its maps are nested more than %d deep", maxNesting)
	}
	parts := make([]kind.Map, len(stored.Parts))
	for i, part := range stored.Parts {
		var err error
		if parts[i], err = restoreMap(part, set, kind.PartPrefix(prefix, i), nesting-1); err != nil {
			return nil, err
		}
	}
	return restore(stored.Params, parts, set, prefix)
}

// check reports whether a stored description fits its map.
func (info Info) check(manifold kind.Map) error {
	latent, size := manifold.Dims()
	_, section := manifold.(kind.Section)
	_, share := manifold.(*mesh) // which may have no nodes
	switch {
	case latent != info.LatentDim || latent < 1 || latent > maxLatentDim || info.CodeDim < 0 || info.CodeDim > latent:
		return fmt.Errorf("its manifest has %d latent variables and %d codes, and its weights have %d variables", info.LatentDim, info.CodeDim, latent)
	case size < 1 && !share || tensor.Size(info.Shape) != size || len(info.Columns) > 0 && len(info.Columns) != size:
		return fmt.Errorf("its manifest has the shape %v and %d column names, and its weights give %d numbers", info.Shape, len(info.Columns), size)
	case section && !info.Airfoil, info.Airfoil && (len(info.Shape) != 2 || info.Shape[1] != 2):
		return errors.New("its manifest and its weights disagree on whether it draws airfoils")
	}
	return nil
}

// MarshalBinary returns the model as the bytes of a checkpoint.
func (m *Model) MarshalBinary() ([]byte, error) {
	set := tensor.Set{}
	text, err := json.Marshal(manifest{m.info, m.manifold.Store(set, "")})
	if err != nil {
		return nil, err
	}
	return checkpoint.Marshal(checkpoint.File{Tensors: set, Metadata: map[string]string{
		"format": "latentopt", "version": strconv.Itoa(checkpointVersion), "kind": m.info.Kind, "manifest": string(text),
	}})
}

// Save writes the model to a checkpoint file. A crash leaves any old file whole.
func (m *Model) Save(path string) error {
	data, err := m.MarshalBinary()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}
