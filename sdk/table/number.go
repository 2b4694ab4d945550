package table

import (
	"bytes"
	"math"
	"math/bits"
	"strconv"
)

var powers = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22}

// Number reads a word as a number, in the forms that C and Fortran print:
// 1.5e-3, 1.5D-03, 1.5Q-03, .5, 5., and 1.5-103, where Fortran has left out the
// letter to make room for a third digit. NaN and Infinity are numbers here, so
// check the result where they are not wanted. Fortran's ***** is none.
func Number(word string) (value float64, ok bool) {
	value, used := leading([]byte(word), '.')
	return value, used > 0 && used == len(word)
}

// Numbers appends the numbers that a line begins with to dst, and returns the
// rest of the line from the first word that is none. Blanks, commas and
// semicolons part the numbers, and so does the minus sign of a fixed-width
// field that touches the one before, as in 0.99500-0.00126.
func Numbers(dst []float64, line []byte) (values []float64, rest []byte) {
	for {
		for len(line) > 0 && parts(line[0]) {
			line = line[1:]
		}
		count, word := len(dst), line
		for {
			value, used := leading(line, '.')
			if used == 0 {
				return dst[:count], word
			}
			pointed := bytes.IndexByte(line[:used], '.') >= 0
			if dst, line = append(dst, value), line[used:]; len(line) == 0 || parts(line[0]) {
				break
			}
			if line[0] != '-' || !pointed {
				return dst[:count], word
			}
		}
	}
}

func parts(c byte) bool { return c == ' ' || c == ',' || c == ';' || c >= '\t' && c <= '\r' }
func digit(c byte) bool { return c-'0' < 10 }

// leading reads the number that text begins with, given the decimal mark, and
// returns how many bytes it takes: none, if there is no number.
func leading(text []byte, mark byte) (value float64, used int) {
	i, sign := 0, 1.0
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		if i++; text[0] == '-' {
			sign = -1
		}
	}
	var whole uint64
	start, point := i, -1
	for ; i < len(text); i++ {
		if c := text[i]; digit(c) {
			whole = whole*10 + uint64(c-'0')
		} else if c == mark && point < 0 {
			point = i
		} else {
			break
		}
	}
	digits, shift := i-start, 0
	if point >= 0 {
		digits, shift = digits-1, point+1-i
	}
	if digits == 0 {
		return named(text, start, sign)
	}
	power, taken := exponent(text[i:], point >= 0)
	for k := start; digits > 19 && (text[k] == '0' || k == point); k++ {
		if k != point {
			digits-- // a leading zero takes no room in whole
		}
	}
	switch shift += power; {
	case digits > 19:
	case whole < 1<<53 && shift >= 0 && shift < len(powers): // both factors are exact, so one operation rounds correctly
		return sign * float64(whole) * powers[shift], i + taken
	case whole < 1<<53 && shift < 0 && -shift < len(powers):
		return sign * float64(whole) / powers[-shift], i + taken
	case whole > 0 && shift < 0 && -shift < len(fives):
		return sign * quotient(whole, -shift), i + taken
	}
	plain := append(make([]byte, 0, 32), text[:i]...)
	if point >= 0 {
		plain[point] = '.'
	}
	value, _ = strconv.ParseFloat(string(strconv.AppendInt(append(plain, 'e'), int64(power), 10)), 64) // out of range is infinite
	return value, i + taken
}

// fives holds the powers of five that fit 64 bits.
var fives = func() (f [28]uint64) {
	f[0] = 1
	for k := range f[1:] {
		f[k+1] = 5 * f[k]
	}
	return f
}()

// quotient returns n / 10ᵏ = n / 5ᵏ / 2ᵏ, correctly rounded: the division gives
// at least 63 bits, and a remainder sets the last of them, which breaks a false tie.
func quotient(n uint64, k int) float64 {
	up, down := bits.LeadingZeros64(n), bits.LeadingZeros64(fives[k])
	q, remainder := bits.Div64(n<<up>>1, n<<up<<63, fives[k]<<down)
	return float64(q|min(remainder, 1)) * math.Float64frombits(uint64(1023+down-up-63-k)<<52)
}

// exponent reads the power of ten that text begins with, if any.
func exponent(text []byte, pointed bool) (power, used int) {
	if len(text) < 2 {
		return 0, 0
	}
	i, sign := 0, 1
	if letter := text[0] | 0x20; letter == 'e' || letter == 'd' || letter == 'q' {
		i++
	}
	lettered := i > 0
	if text[i] == '-' || text[i] == '+' {
		if i++; text[i-1] == '-' {
			sign = -1
		}
	}
	start := i
	for ; i < len(text) && digit(text[i]); i++ {
		power = min(power*10+int(text[i]-'0'), 1e8)
	}
	bare := pointed && i == 4 && power >= 100 && (i == len(text) || text[i] != '.')
	if i == start || !lettered && !bare {
		return 0, 0
	}
	return sign * power, i
}

// named reads NaN or an infinity from the given place on.
func named(text []byte, from int, sign float64) (value float64, used int) {
	for _, name := range []string{"nan", "infinity", "inf"} {
		if to := from + len(name); to <= len(text) && bytes.EqualFold(text[from:to], []byte(name)) {
			value, _ = strconv.ParseFloat(name, 64)
			return sign * value, to
		}
	}
	return 0, 0
}
