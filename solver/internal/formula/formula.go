// Package formula reads the text that declares how objectives and constraints
// are made of a solver's named outputs:
//
//	list    = item {"," item}
//	item    = sum [("<=" | ">=") sum]
//	sum     = product {("+" | "-") product}
//	product = factor {("*" | "/") factor}
//	factor  = number | name | ("+" | "-") factor | "(" sum ")" | ("max" | "min") "(" sum {"," sum} ")"
//
// Of these it accepts what a search.Goal can hold: a weighted sum of outputs
// and ratios of outputs, or the worst of such terms.
package formula

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/latentopt/latentopt/solver/internal/search"
)

const (
	maxLength = 1 << 14
	word      = `[\pL_][\pL\pN_]*`
)

var (
	token = regexp.MustCompile(`(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|` + word + `|[<>]=|\S`)
	name  = regexp.MustCompile(`^` + word + `$`)
)

// IsName reports whether a formula can refer to an output by this name.
func IsName(text string) bool { return name.MatchString(text) }

// Objectives returns a goal to minimize for each formula of the list: its value times sign.
func Objectives(text string, outputs []string, sign float64) ([]search.Goal, error) {
	return parseList(text, outputs, func(p *parser) value { return p.sum().times(sign) })
}

// Constraints returns, for each inequality of the list, a goal that is <= 0 where it holds.
func Constraints(text string, outputs []string) ([]search.Goal, error) {
	return parseList(text, outputs, func(p *parser) value {
		left := p.sum()
		switch {
		case p.accept("<="):
			return p.check(left.plus(p.sum().times(-1)))
		case p.accept(">="):
			return p.check(left.times(-1).plus(p.sum()))
		}
		return p.unexpected("<= or >=")
	})
}

func parseList(text string, outputs []string, item func(*parser) value) ([]search.Goal, error) {
	if len(text) > maxLength {
		return nil, fmt.Errorf("the formulas are above the limit of %d bytes", maxLength)
	}
	p := &parser{tokens: token.FindAllString(text, -1), outputs: outputs}
	var goals []search.Goal
	for more := true; more && p.err == nil; more = p.accept(",") {
		goal, err := item(p).goal()
		p.check(value{}, err)
		goals = append(goals, goal)
	}
	if len(p.tokens) > 0 {
		p.unexpected("an operator")
	}
	if p.err != nil {
		return nil, fmt.Errorf("%q: %w", text, p.err)
	}
	return goals, nil
}

// parser keeps its first error, and has no tokens left after it.
type parser struct {
	tokens, outputs []string
	err             error
}

func (p *parser) check(v value, err error) value {
	if err != nil && p.err == nil {
		p.err, p.tokens = err, nil
	}
	return v
}

func (p *parser) unexpected(want string) value {
	got := "the end"
	if len(p.tokens) > 0 {
		got = strconv.Quote(p.tokens[0])
	}
	return p.check(value{}, fmt.Errorf("want %s, got %s", want, got))
}

func (p *parser) accept(tokens ...string) bool {
	found := len(p.tokens) >= len(tokens) && slices.Equal(p.tokens[:len(tokens)], tokens)
	if found {
		p.tokens = p.tokens[len(tokens):]
	}
	return found
}

func (p *parser) sum() value {
	for v := p.product(); ; {
		switch {
		case p.accept("+"):
			v = p.check(v.plus(p.product()))
		case p.accept("-"):
			v = p.check(v.plus(p.product().times(-1)))
		default:
			return v
		}
	}
}

func (p *parser) product() value {
	for v := p.factor(); ; {
		switch {
		case p.accept("*"):
			v = p.check(v.multiply(p.factor()))
		case p.accept("/"):
			v = p.check(v.divide(p.factor()))
		default:
			return v
		}
	}
}

func (p *parser) factor() value {
	switch {
	case p.accept("+"):
		return p.factor()
	case p.accept("-"):
		return p.factor().times(-1)
	case p.accept("("):
		return p.closed(p.sum())
	case p.accept("max", "("):
		return p.extreme(greatest)
	case p.accept("min", "("):
		return p.extreme(least)
	case len(p.tokens) == 0:
		return p.unexpected("a name or a number")
	}
	text := p.tokens[0]
	if i := slices.Index(p.outputs, text); i >= 0 {
		p.accept(text)
		return value{terms: []search.Term{{Weight: 1, Output: i, Over: -1}}}
	}
	if IsName(text) {
		return p.check(value{}, fmt.Errorf("%q is none of the outputs %q", text, p.outputs))
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return p.unexpected("a name or a number")
	}
	p.accept(text)
	return value{constant: number}
}

func (p *parser) closed(v value) value {
	if !p.accept(")") {
		return p.unexpected(`")"`)
	}
	return v
}

func (p *parser) extreme(how combination) value {
	v := value{how: how}
	for more := true; more; more = p.accept(",") {
		item := p.sum()
		if len(item.terms) != 1 {
			return p.check(value{}, errors.New("each item of max or min is one output or ratio, with a weight and an offset if wanted"))
		}
		item.terms[0].Offset += item.constant
		v.terms = append(v.terms, item.terms[0])
	}
	if len(v.terms) == 1 {
		v.how = total
	}
	return p.closed(v)
}
