// Package airfoil reads, measures and writes airfoil sections.
//
// A [Contour] is a flat list of x, y pairs in Selig order: from the tail along
// the upper surface to the nose, and back along the lower surface. [Read] and
// [ReadAll] make contours of coordinate files as people have written them, and
// [Normalize] of points in memory. [Ordinates] and [Resample] put new
// points on a spline through the old ones. [Thickness], [Area] and the other
// measures come with their gradients, for use as constraints.
package airfoil
