// Package transport finds entropic optimal transport plans by Sinkhorn's method.
//
// For weights a and b, a cost matrix C and a regularization ε, the plan is the P
// with row sums a and column sums b that minimizes <P, C> + ε KL(P | a bᵀ). It has
// the form P = diag(u) K diag(v) with K = exp(-C/ε), and Sinkhorn's method scales
// the rows and the columns in turn. Here K is always shifted by dual potentials,
// so that no ε makes it underflow.
//
// A [Solver] makes a few fixed iterations without allocating, which is all that a
// training step needs. [Solve] and [SolveSelf] go on to a tolerance, at any ε.
package transport
