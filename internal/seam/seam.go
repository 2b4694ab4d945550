// Package seam cuts a variable that runs from 0 to 1 into equal intervals, one
// for each chart of an atlas. Models and the search must agree on the seams.
package seam

// Chart returns the chart, of count, to which a value belongs.
func Chart(value float64, count int) int { return max(min(int(value*float64(count)), count-1), 0) }

// Span returns the least and the greatest value that surely lie in chart i of count.
func Span(i, count int) (low, high float64) {
	const width = 1e-9
	low, high = float64(i)/float64(count), float64(i+1)/float64(count)
	if i > 0 {
		low += width
	}
	if i < count-1 {
		high -= width
	}
	return low, high
}
