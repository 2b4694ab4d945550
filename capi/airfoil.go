package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"math"

	"github.com/latentopt/latentopt/internal/atomicfile"
	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/sdk/airfoil"
)

// pairs returns an array that has the length of a contour.
func pairs(a C.argument) []float64 {
	xy := reals(a)
	if len(xy)%2 != 0 || len(xy) < 2*airfoil.MinPoints || len(xy) > 2*airfoil.MaxPoints {
		refuse("%s has length %d; want %d to %d pairs", C.GoString(a.name), len(xy), airfoil.MinPoints, airfoil.MaxPoints)
	}
	return xy
}

// contour is pairs for an input, which must be finite.
func contour(a C.argument) airfoil.Contour {
	xy := pairs(a)
	if i := finite.FirstNot(xy); i >= 0 {
		refuse("point %d of the airfoil (counting from 0) holds %v, which is not a finite number", i/2, xy[i])
	}
	return xy
}

func placed(c airfoil.Contour, t airfoil.Transform, err error) (any, error) {
	return fields{"xy": []float64(c), "transform": t}, err
}

//export goAirfoilRead
func goAirfoilRead(path, out C.argument) C.int32_t {
	return report(out, func() (any, error) { return placed(airfoil.Read(text(path))) })
}

//export goAirfoilNormalize
func goAirfoilNormalize(xy, out C.argument) C.int32_t {
	return report(out, func() (any, error) { return placed(airfoil.Normalize(contour(xy))) })
}

//export goAirfoilWrite
func goAirfoilWrite(xy, path, format, title C.argument) C.int32_t {
	return call(func() error {
		content, err := airfoil.Marshal(contour(xy), airfoil.Format(text(format)), text(title))
		if err != nil {
			return err
		}
		return atomicfile.Write(text(path), content)
	})
}

//export goAirfoilNACA
func goAirfoilNACA(camber, position, thickness float64, xy C.argument) C.int32_t {
	return call(func() error {
		if !(math.Abs(camber) < 1 && thickness > 0 && thickness < 1 && position < 1 && (position > 0 || position == 0 && camber == 0)) {
			return fmt.Errorf("camber %v, position %v and thickness %v must be shares of the chord, such as 0.02, 0.4 and 0.12", camber, position, thickness)
		}
		dst := pairs(xy)
		copy(dst, airfoil.NACA(camber, position, thickness, len(dst)/2))
		return nil
	})
}

//export goAirfoilResample
func goAirfoilResample(xy, resampled C.argument) C.int32_t {
	return call(func() error {
		dst := pairs(resampled)
		c, err := airfoil.Resample(contour(xy), len(dst)/2)
		copy(dst, c)
		return err
	})
}

//export goAirfoilOrdinates
func goAirfoilOrdinates(xy, stations, upper, lower C.argument) C.int32_t {
	return call(func() error {
		x := reals(stations)
		above, below := exactly(upper, len(x)), exactly(lower, len(x))
		u, l, err := airfoil.Ordinates(contour(xy), x)
		copy(above, u)
		copy(below, l)
		return err
	})
}

//export goAirfoilMeasure
func goAirfoilMeasure(xy, quantity C.argument, station float64, value, gradient C.argument) C.int32_t {
	return call(func() error {
		g, result := optional(gradient, len(pairs(xy))), pointer[float64](value)
		c := contour(xy)
		if airfoil.Area(nil, c) < 0 {
			refuse("the airfoil runs along its lower surface first, and a measure needs Selig order: reverse or normalize it")
		}
		switch name := text(quantity); name {
		case "thickness":
			*result = airfoil.Thickness(g, c)
		case "camber":
			*result = airfoil.Camber(g, c)
		case "area":
			*result = airfoil.Area(g, c)
		case "nose_radius":
			*result = airfoil.NoseRadius(g, c)
		case "thickness_at":
			*result = airfoil.ThicknessAt(g, c, onChord(c, station))
		case "camber_at":
			*result = airfoil.CamberAt(g, c, onChord(c, station))
		default:
			return fmt.Errorf("the quantity %q is none of thickness, camber, area, nose_radius, thickness_at, camber_at", name)
		}
		return nil
	})
}

// onChord returns a station that lies between the nose and the tail, give or take a thousandth of the chord.
func onChord(c airfoil.Contour, station float64) float64 {
	nose, tail := c[0], c[0]
	for i := 0; i < len(c); i += 2 {
		nose, tail = min(nose, c[i]), max(tail, c[i])
	}
	if margin := (tail - nose) / 1000; !(station >= nose-margin && station <= tail+margin) {
		refuse("the station %v is not on the airfoil, which reaches from x = %.4g to %.4g", station, nose, tail)
	}
	return station
}
