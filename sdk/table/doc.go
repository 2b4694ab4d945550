// Package table reads arrays of numbers from NumPy files and from text as
// spreadsheets and Fortran programs write it.
package table
