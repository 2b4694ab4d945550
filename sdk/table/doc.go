// Package table reads arrays of numbers from NumPy files (.npy, .npz) and from
// text as spreadsheets and Fortran programs write it.
//
// A text table may have title lines, a header, blank rows and # comments. Its
// cells are parted by commas, semicolons, tabs, bars or blanks, and may have
// decimal commas. A cell that is no number is an error that gives its row and
// column, and each line that is passed over is listed in the table's Notes.
// [Number] and [Numbers] read single words and lines in the same way.
package table
