/* One viscous XFOIL solution of an airfoil. */
#ifndef XFOIL_H
#define XFOIL_H

#include <stdbool.h>

typedef struct {
    double reynolds, mach, alpha; /* alpha is in degrees */
} flow;

typedef struct {
    double lift, drag, moment;
} polar;

/* Analyses a contour of (x, y) pairs in Selig order, using two scratch files in
 * the current folder. Returns false where XFOIL finds no credible solution. */
bool xfoil(const double *xy, int points, flow conditions, polar *result);

#endif
