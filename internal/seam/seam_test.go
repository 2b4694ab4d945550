package seam

import "testing"

func TestSpansLieInTheirChartsAndCoverTheRange(t *testing.T) {
	for count := 1; count <= 16; count++ {
		reached := 0.0
		for i := range count {
			low, high := Span(i, count)
			if Chart(low, count) != i || Chart(high, count) != i || low < reached || low > reached+1e-8 {
				t.Errorf("chart %d of %d spans %v to %v, after %v", i, count, low, high, reached)
			}
			reached = high
		}
		if reached != 1 || Chart(-1e-3, count) != 0 || Chart(1+1e-3, count) != count-1 {
			t.Errorf("%d charts do not hold both ends and their margins", count)
		}
	}
}
