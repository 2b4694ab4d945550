package xfoil

import (
	"errors"
	"fmt"
	"strings"

	"github.com/latentopt/latentopt/internal/option"
)

// Point is one operating point: an angle of attack or a lift coefficient, in a flow.
type Point struct {
	Alpha     *float64 `json:"alpha,omitempty" option:"alpha" min:"-30" max:"30" help:"angle of attack from the chord line, in degrees"`
	Lift      *float64 `json:"cl,omitempty" option:"cl" min:"-5" max:"5" help:"lift coefficient to hold, in place of an angle"`
	Reynolds  float64  `json:"re" option:"re" min:"1e3" max:"1e9" help:"Reynolds number"`
	Mach      float64  `json:"mach" option:"mach" min:"0" max:"0.9" help:"Mach number"`
	Ncrit     float64  `json:"ncrit" option:"ncrit" default:"9" min:"0.01" max:"20" help:"amplification at which the flow turns turbulent"`
	TripUpper *float64 `json:"trip_upper" option:"trip_upper" default:"1" min:"0" max:"1" help:"x/c of forced transition on the upper surface"`
	TripLower *float64 `json:"trip_lower" option:"trip_lower" default:"1" min:"0" max:"1" help:"x/c of forced transition on the lower surface"`
	Weight    *float64 `json:"weight" option:"weight" default:"1" min:"0" help:"share of this point in the objective"`
}

// ParsePoint reads text such as "alpha=4,re=1e6,mach=0.1", and fills in the defaults.
func ParsePoint(text string) (p Point, err error) {
	for item := range strings.SplitSeq(text, ",") {
		name, value, found := strings.Cut(item, "=")
		if !found {
			return p, fmt.Errorf("want name=value, got %q", item)
		}
		if err := option.Set(&p, strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(value)); err != nil {
			return p, err
		}
	}
	if (p.Alpha == nil) == (p.Lift == nil) {
		return p, errors.New("give one of alpha and cl")
	}
	if p.Reynolds == 0 {
		return p, errors.New("re, the Reynolds number, is missing")
	}
	return p, option.Resolve(&p)
}

// script returns what is typed to XFOIL. An empty line leaves a menu.
func (p Point) script() string {
	solve := "CL"
	target := p.Lift
	if p.Alpha != nil {
		solve, target = "ALFA", p.Alpha
	}
	return strings.Join([]string{
		"PLOP", "G F", "",
		"LOAD " + shapeFile, "PANE", "OPER",
		fmt.Sprintf("VISC %.1f", p.Reynolds), fmt.Sprintf("MACH %.6f", p.Mach),
		"VPAR", fmt.Sprintf("N %.6f", p.Ncrit), fmt.Sprintf("XTR %.6f %.6f", *p.TripUpper, *p.TripLower), "",
		"ITER 200", fmt.Sprintf("%s %.6f", solve, *target), "",
		"QUIT", "",
	}, "\n")
}
