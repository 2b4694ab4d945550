package kind

import "math"

const (
	// Points is the count of stations at which airfoils are trained on and encoded.
	Points = 193
	// MaxStations is the most stations that a stored Section may have.
	MaxStations = 1_000_000
)

// Section is a Map of airfoils whose ordinates are functions of x.
type Section interface {
	Map
	// Draw returns the same manifold as one (x, y) pair for each station, with the given trailing-edge gap.
	Draw(stations []Station, gap float64) Section
}

// Station is a place on an airfoil of unit chord.
type Station struct {
	X     float64
	Upper bool
}

// Side returns 1 on the upper surface and -1 on the lower.
func (s Station) Side() float64 {
	if s.Upper {
		return 1
	}
	return -1
}

// Stations returns cosine-spaced stations in Selig order. The nose is number
// points/2, so of an even count the upper surface has one more.
func Stations(points int) []Station {
	stations, nose := make([]Station, points), points/2
	for i := range stations {
		share := float64(nose-i) / float64(nose)
		if i > nose {
			share = float64(i-nose) / float64(points-1-nose)
		}
		stations[i] = Station{(1 - math.Cos(math.Pi*share)) / 2, i <= nose}
	}
	return stations
}
