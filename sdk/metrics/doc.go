// Package metrics judges a set of generated designs against data.
//
// [MMD], [Consistency], [Diversity] and [RVOD] are the four figures of Table 1 in
// Chen, Pope and Fuge, "Learning Airfoil Manifolds with Optimal Transport", in the
// form that gives the published values. [Valid] and [OrdinateGap] are for airfoils.
// Model.Evaluate in package sdk computes them all for a model.
//
// Designs lie one after another in a slice, and each has size numbers. A contour
// is x, y pairs, and an airfoil is a contour of unit chord in Selig order.
package metrics
