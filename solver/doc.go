// Package solver is Bayesian optimization over a box, for functions that cost
// minutes a call.
//
// Ask for a trial, run it, and tell its outputs. Any number of trials may be
// pending, and they are told in any order. Settings declares how objectives and
// constraints are made of the outputs. An output that is NaN or infinite marks a
// failed run, which the search learns to avoid.
//
// With Settings.Journal, every step is on the disk before its call returns. An
// optimizer made later with the same file goes on from there, and any number of
// processes may share it.
//
// The package knows nothing of models. Package sdk gives it their features and
// geometric limits through Space, and adds a loop that runs the trials.
package solver
