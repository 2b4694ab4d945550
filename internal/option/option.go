// Package option reads the named options of a settings struct from its tags, so
// that an option is defined in one place and reaches every language:
//
//	type Settings struct {
//		K      int      `option:"k" default:"10" min:"2" help:"neighbours of each row"`
//		Method string   `option:"method" default:"mle" choices:"mle,twonn" help:"estimator"`
//		Gap    *float64 `option:"gap" default:"0.002" min:"0" max:"0.1" help:"tail gap"`
//	}
//
// A zero field means the default, so an option for which zero is another valid
// choice is a pointer. The tag zero:"auto" gives that word to the zero value.
// Numbers are finite, unless the tag is max:"Inf".
// Fields are bool, int, float64, string, []float64 or []string. Struct fields
// with no option tag add their own options, and other fields are left alone.
// Where the choices are the keys of a table, the struct is a [Chooser].
package option

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Type is the kind of value that an option holds.
type Type string

// The types of option.
const (
	Bool  Type = "bool"
	Int   Type = "int"
	Real  Type = "real"
	Text  Type = "text"
	Reals Type = "reals"
	Texts Type = "texts"
)

var types = map[reflect.Type]Type{
	reflect.TypeFor[bool]():      Bool,
	reflect.TypeFor[int]():       Int,
	reflect.TypeFor[float64]():   Real,
	reflect.TypeFor[string]():    Text,
	reflect.TypeFor[[]float64](): Reals,
	reflect.TypeFor[[]string]():  Texts,
}

// Spec describes one option. Default, Min and Max are empty where there is none.
type Spec struct {
	Name    string   `json:"name"`
	Type    Type     `json:"type"`
	Default string   `json:"default,omitempty"`
	Min     string   `json:"min,omitempty"`
	Max     string   `json:"max,omitempty"`
	Choices []string `json:"choices,omitempty"`
	Zero    string   `json:"zero,omitempty"`
	Help    string   `json:"help"`
}

// Chooser is a settings struct that works out the choices of some of its options.
type Chooser interface {
	// Choices returns the values of those options, by their names.
	Choices() map[string][]string
}

// field is an option and the place that holds its value.
type field struct {
	Spec
	value reflect.Value
}

func fields(settings reflect.Value) []field {
	var all []field
	var computed map[string][]string
	if chooser, ok := settings.Interface().(Chooser); ok {
		computed = chooser.Choices()
	}
	for declared, value := range settings.Fields() {
		name, tagged := declared.Tag.Lookup("option")
		if !tagged {
			if value.Kind() == reflect.Struct && declared.IsExported() {
				all = append(all, fields(value)...)
			}
			continue
		}
		held := declared.Type
		if held.Kind() == reflect.Pointer {
			held = held.Elem()
		}
		tag := declared.Tag.Get
		choices := append(strings.FieldsFunc(tag("choices"), func(r rune) bool { return r == ',' }), computed[name]...)
		all = append(all, field{Spec{name, types[held], tag("default"), tag("min"), tag("max"), choices, tag("zero"), tag("help")}, value})
	}
	return all
}

// List describes the options of a settings struct, or of a pointer to one.
func List(settings any) []Spec {
	var specs []Spec
	for _, f := range fields(reflect.Indirect(reflect.ValueOf(settings))) {
		specs = append(specs, f.Spec)
	}
	return specs
}

// Set gives a value to the named option of the struct that settings points to.
// The value has the option's Go type, is a number that fits it, or is text as
// it would be typed, with commas between the items of a list.
func Set(settings any, name string, value any) error {
	all := fields(reflect.ValueOf(settings).Elem())
	i := slices.IndexFunc(all, func(f field) bool { return f.Name == name })
	if i < 0 {
		names := make([]string, len(all))
		for j, f := range all {
			names[j] = f.Name
		}
		return fmt.Errorf("unknown option %q; the options here are %s", name, strings.Join(names, ", "))
	}
	return all[i].set(value)
}

// Resolve fills the zero fields of the struct that settings points to with
// their defaults, and checks the others.
func Resolve(settings any) error {
	for _, f := range fields(reflect.ValueOf(settings).Elem()) {
		var err error
		if !f.value.IsZero() {
			err = f.set(reflect.Indirect(f.value).Interface())
		} else if f.Default != "" {
			err = f.set(f.Default)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Changed returns the names of the options whose values are not their defaults, in a struct that has been resolved.
func Changed(settings any) (names []string) {
	given := reflect.ValueOf(settings).Elem()
	defaults := reflect.New(given.Type())
	_ = Resolve(defaults.Interface()) // defaults are in range
	usual := fields(defaults.Elem())
	for i, f := range fields(given) {
		empty := f.value.Kind() == reflect.Slice && f.value.Len() == 0
		if !empty && !reflect.DeepEqual(f.value.Interface(), usual[i].value.Interface()) {
			names = append(names, f.Name)
		}
	}
	return names
}

func (f field) set(given any) error {
	if word, ok := given.(string); ok && f.Zero != "" && strings.EqualFold(word, f.Zero) {
		f.value.SetZero()
		return nil
	}
	value, err := f.convert(given)
	if err != nil {
		return fmt.Errorf("option %s: %w", f.Name, err)
	}
	v := reflect.ValueOf(value)
	if f.value.Kind() == reflect.Pointer {
		f.value.Set(reflect.New(v.Type()))
	}
	reflect.Indirect(f.value).Set(v)
	return nil
}
