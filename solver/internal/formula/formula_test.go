package formula

import (
	"math"
	"strings"
	"testing"
)

var names = []string{"cl", "cd", "cm", "range", "Δp"}

const cl, cd, cm, reach, dp = 0.8, 0.01, -0.07, 1200.0, 3.0

var outputs = []float64{cl, cd, cm, reach, dp}

func TestValuesMatchArithmetic(t *testing.T) {
	for text, want := range map[string]float64{
		"cl/cd":                            cl / cd,
		" -cl / cd ":                       -cl / cd,
		"0.7*cd+.3*cm - 2":                 0.7*cd + 0.3*cm - 2,
		"2*(cl - 3*cm)/(4*cd) + range/1e3": 2*(cl-3*cm)/(4*cd) + reach/1e3,
		"cl - -Δp*2":                       cl + dp*2,
		"1 - cl - cd":                      1 - cl - cd,
		"max(cd, cm+1, cl/range)*2 + 5":    max(cd, cm+1, cl/reach)*2 + 5,
		"-min(cl, 2 - Δp)":                 -min(cl, 2-dp),
		"min(cl) + cd":                     cl + cd,
	} {
		if goals, err := Objectives(text, names, 1); err != nil || math.Abs(goals[0].Value(outputs)-want) > 1e-12 {
			t.Errorf("%s: got %v, %v; want the value %v", text, goals, err, want)
		}
	}
}

func TestListsAndSigns(t *testing.T) {
	objectives, err := Objectives("min(cl, cd), cm", names, -1)
	if err != nil {
		t.Fatal(err)
	}
	constraints, err := Constraints("cm >= -0.1, cl<=2*cd, 0.5 <= min(cl, Δp), max(cm, -cm) <= 0.05", names)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []float64{-cd, -cm, -0.1 - cm, cl - 2*cd, 0.5 - cl, -cm - 0.05} {
		if got := append(objectives, constraints...)[i].Value(outputs); math.Abs(got-want) > 1e-15 {
			t.Errorf("goal %d is %v, want %v", i, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "got the end",
		"cl cd":                      `want an operator, got "cd"`,
		"cl,":                        "got the end",
		"cl^1.5/cd":                  `got "^"`,
		"(cl":                        `want ")"`,
		"CL":                         `"CL" is none of the outputs`,
		"nan*cl":                     "none of the outputs",
		"3":                          "uses no output",
		"cl*cd":                      "multiplied",
		"1/cd":                       "a ratio is",
		"cl/(cd+cm)":                 "a ratio is",
		"cl/cd/cm":                   "a ratio is",
		"cl/0":                       "divides by zero",
		"min(cl,cd)":                 "best case",
		"max(cl,cd)+cm":              "only a number",
		"max(cl+cd,cm)":              "each item",
		"cl <= 1":                    "want an operator",
		strings.Repeat("(", 1<<14+1): "above the limit",
	} {
		if _, err := Objectives(text, names, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %v, want %q", text, err, want)
		}
	}
	for _, text := range []string{"cm", "cm > 0", "cm == 0", "0 <= cm <= 1"} {
		if _, err := Constraints(text, names); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

func FuzzConstraints(f *testing.F) {
	f.Add("2*(cl - 3*cm)/(4*cd) + range/1e3 <= 1, min(cl, 2 - Δp) >= -.5")
	f.Fuzz(func(t *testing.T, text string) {
		goals, _ := Constraints(text, names)
		for _, goal := range goals {
			if goal.Value(outputs); len(goal.Terms) == 0 {
				t.Error("a goal has no terms")
			}
		}
	})
}
