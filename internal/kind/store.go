package kind

import (
	"encoding/json"
	"strconv"

	"github.com/latentopt/latentopt/internal/tensor"
)

// PartPrefix returns the prefix of the tensors of a map's part i.
func PartPrefix(prefix string, i int) string { return prefix + strconv.Itoa(i) + "." }

// Describe builds the result of Map.Store, and stores the parts. The params are nil or finite plain data.
func Describe(name string, params any, set tensor.Set, prefix string, parts ...Map) Stored {
	stored := Stored{Type: name}
	if params != nil {
		var err error
		if stored.Params, err = json.Marshal(params); err != nil {
			panic(err)
		}
	}
	for i, part := range parts {
		stored.Parts = append(stored.Parts, part.Store(set, PartPrefix(prefix, i)))
	}
	return stored
}
