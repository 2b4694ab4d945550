package main

// #include "bridge.h"
import "C"

import (
	"errors"

	"github.com/latentopt/latentopt/sdk"
)

// onModel is call for the methods of a model.
func onModel(h C.handle, do func(*sdk.Model) error) C.int32_t {
	return call(func() error { return do(lookup[sdk.Model](h)) })
}

//export goModelBuiltin
func goModelBuiltin(options C.handle, out C.argument) C.int32_t {
	return create(out, func() (*sdk.Model, error) { return sdk.Load("", settings[sdk.LoadSettings](options)) })
}

//export goModelLoad
func goModelLoad(path C.argument, options C.handle, out C.argument) C.int32_t {
	return create(out, func() (*sdk.Model, error) {
		if text(path) == "" {
			return nil, errors.New("the path of the checkpoint is empty")
		}
		return sdk.Load(text(path), settings[sdk.LoadSettings](options))
	})
}

//export goModelFromBytes
func goModelFromBytes(bytes C.argument, options C.handle, out C.argument) C.int32_t {
	return create(out, func() (*sdk.Model, error) {
		return sdk.Unmarshal(array[byte](bytes), settings[sdk.LoadSettings](options))
	})
}

//export goModelWith
func goModelWith(h, options C.handle, out C.argument) C.int32_t {
	return create(out, func() (*sdk.Model, error) { return lookup[sdk.Model](h).With(settings[sdk.LoadSettings](options)) })
}

//export goModelFree
func goModelFree(h C.handle) C.int32_t { return free[sdk.Model](h) }

//export goModelSave
func goModelSave(h C.handle, path C.argument) C.int32_t {
	return onModel(h, func(m *sdk.Model) error { return m.Save(text(path)) })
}

//export goModelToBytes
func goModelToBytes(h C.handle, bytes, length C.argument) C.int32_t {
	return onModel(h, func(m *sdk.Model) error {
		checkpoint, err := m.MarshalBinary()
		if err != nil {
			return err
		}
		return fill(bytes, length, checkpoint)
	})
}

//export goModelSizes
func goModelSizes(h C.handle, latentDim, size C.argument) C.int32_t {
	return onModel(h, func(m *sdk.Model) error {
		*pointer[int64](latentDim), *pointer[int64](size) = int64(m.LatentDim()), int64(m.Size())
		return nil
	})
}

//export goModelInfo
func goModelInfo(h C.handle, out C.argument) C.int32_t {
	return report(out, func() (any, error) { return lookup[sdk.Model](h).Info(), nil })
}

//export goModelDecode
func goModelDecode(h C.handle, z, x C.argument) C.int32_t {
	return onModel(h, func(m *sdk.Model) error {
		points, designs := batch(z, m.LatentDim(), x, m.Size())
		return m.Decode(designs, points)
	})
}

//export goModelEncode
func goModelEncode(h C.handle, x, z C.argument) C.int32_t {
	return onModel(h, func(m *sdk.Model) error { return m.Encode(reals(z), reals(x)) })
}

//export goModelFit
func goModelFit(h C.handle, x, z, distance C.argument) C.int32_t {
	return onModel(h, func(m *sdk.Model) (err error) {
		*pointer[float64](distance), err = m.Fit(reals(z), reals(x))
		return err
	})
}

//export goModelJacobian
func goModelJacobian(h C.handle, z, jacobian C.argument) C.int32_t {
	return onModel(h, func(m *sdk.Model) error {
		points, matrices := batch(z, m.LatentDim(), jacobian, m.Size()*m.LatentDim())
		return m.Jacobian(matrices, points)
	})
}

//export goModelJVP
func goModelJVP(h C.handle, z, dz, dx C.argument) C.int32_t {
	return onModel(h, func(m *sdk.Model) error {
		points, products := batch(z, m.LatentDim(), dx, m.Size())
		return m.JVP(products, points, exactly(dz, len(points)))
	})
}

//export goModelVJP
func goModelVJP(h C.handle, z, dx, dz C.argument) C.int32_t {
	return onModel(h, func(m *sdk.Model) error {
		points, sensitivities := batch(z, m.LatentDim(), dx, m.Size())
		return m.VJP(exactly(dz, len(points)), points, sensitivities)
	})
}

//export goModelAround
func goModelAround(h C.handle, x C.argument, options C.handle, out C.argument) C.int32_t {
	return create(out, func() (*sdk.Model, error) {
		return lookup[sdk.Model](h).Around(reals(x), settings[sdk.AroundSettings](options))
	})
}

//export goModelStart
func goModelStart(h C.handle, z, length C.argument) C.int32_t {
	return onModel(h, func(m *sdk.Model) error { return fill(z, length, m.Start()) })
}

//export goModelEmbed
func goModelEmbed(h C.handle, nodes C.argument, options C.handle, out C.argument) C.int32_t {
	return create(out, func() (*sdk.Model, error) {
		return lookup[sdk.Model](h).Embed(reals(nodes), settings[sdk.AroundSettings](options))
	})
}

//export goModelOutline
func goModelOutline(h C.handle, out C.argument) C.int32_t {
	return create(out, func() (*sdk.Model, error) { return lookup[sdk.Model](h).Outline() })
}

//export goModelGiven
func goModelGiven(h C.handle, conditions, out C.argument) C.int32_t {
	return create(out, func() (*sdk.Model, error) { return lookup[sdk.Model](h).Given(reals(conditions)) })
}

//export goModelPredict
func goModelPredict(h C.handle, conditions, x, warnings C.argument) C.int32_t {
	return report(warnings, func() (any, error) { return lookup[sdk.Model](h).Predict(reals(x), reals(conditions)) })
}
