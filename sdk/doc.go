// Package sdk is the Go API of latentopt. It learns a small latent space from
// designs and runs Bayesian optimization in it.
//
// [Load] returns the built-in airfoil model or a saved one, and [Train] makes a
// new one. A [Model] maps the unit box to designs: it decodes, encodes and
// differentiates, and it is immutable, so threads may share it.
//
// Arrays are flat, with one sample after another, and results go into the
// caller's slice, which is the first argument. The zero value of each settings
// struct gives the defaults.
package sdk
