package table

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestNumberReadsFortran(t *testing.T) {
	for word, want := range map[string]float64{
		"1.0D+00": 1, "1.26d-03": 1.26e-3, "2.5Q2": 250, ".5": 0.5, "-.03": -0.03, "+5.": 5, "1E3": 1000,
		"0.1234-102": 0.1234e-102, "-1.5+200": -1.5e200, "1.0000000000000001E-005": 1.0000000000000001e-5,
		"-Infinity": math.Inf(-1), "+Inf": math.Inf(1), "1e999": math.Inf(1),
	} {
		if got, ok := Number(word); !ok || got != want {
			t.Errorf("%s: got %v, %v", word, got, ok)
		}
	}
	if got, ok := Number("NaN"); !ok || !math.IsNaN(got) {
		t.Errorf("NaN: got %v, %v", got, ok)
	}
	for _, word := range []string{"", ".", "-", "******", "1e", "e5", "1.2.3", "2024-101", "1.5-3", "0x10", "1_000", "information", "1,5"} {
		if got, ok := Number(word); ok {
			t.Errorf("%q is read as %v", word, got)
		}
	}
}

func TestNumbersStopAtAWord(t *testing.T) {
	for _, test := range []struct {
		line string
		want []float64
		rest string
	}{
		{" 1, 2;3\t4\r\n", []float64{1, 2, 3, 4}, ""},
		{"0.99500-0.00126-100.25", []float64{0.995, -0.00126, -100.25}, ""},
		{"7 2024-01-02 x", []float64{7}, "2024-01-02 x"},
		{"1.5 2.5abc", []float64{1.5}, "2.5abc"},
	} {
		if got, rest := Numbers(nil, []byte(test.line)); !cmp.Equal(got, test.want) || string(rest) != test.rest {
			t.Errorf("%q: got %v and %q", test.line, got, rest)
		}
	}
}

func agreesWithStrconv(t *testing.T, word string) {
	t.Helper()
	want, err := strconv.ParseFloat(word, 64)
	if err != nil || math.IsNaN(want) || strings.ContainsAny(word, "xX_") || len(word) > 400 {
		return
	}
	if got, ok := Number(word); !ok || math.Float64bits(got) != math.Float64bits(want) {
		t.Fatalf("%s: got %v, %v, want %v", word, got, ok, want)
	}
}

func TestNumberRoundsAsStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, tie := range []string{"9007199254740993.0", "9007199254740993.001", "9007199254740995.0", "4503599627370496.500", "0.000000000000000000000", "0000000000000000000000"} {
		agreesWithStrconv(t, tie)
	}
	for range 50_000 {
		v := random.NormFloat64() * math.Pow(10, float64(random.IntN(60)-30))
		agreesWithStrconv(t, strconv.FormatFloat(v, "efg"[random.IntN(3)], random.IntN(24)-1, 64))
	}
}

func FuzzNumber(f *testing.F) {
	f.Add("-1.25e-3")
	f.Add("18446744073709551616.5")
	f.Fuzz(func(t *testing.T, word string) {
		Numbers(nil, []byte(word))
		agreesWithStrconv(t, word)
	})
}
