#define _POSIX_C_SOURCE 200809L
#include "xfoil.h"

#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHAPE_FILE "xfoil-shape.dat"
#define SCRIPT_FILE "xfoil-script.txt"

/* Turns the contour until its chord is level, so that a tilt is no free angle of attack.
 * The nose is the farthest place from the tail, found on a parabola through three points. */
static void level(double complex *p, int n) {
    double complex tail = (p[0] + p[n - 1]) / 2;
    int i = 1;
    for (int j = 2; j < n - 1; j++)
        if (cabs(p[j] - tail) > cabs(p[i] - tail)) i = j;
    double before = cabs(p[i - 1] - tail), at = cabs(p[i] - tail), after = cabs(p[i + 1] - tail);
    double step = (before - after) / (2 * (before - 2 * at + after));
    double complex chord = tail - p[i] - step * (p[i + 1] - p[i - 1]) / 2;
    for (int j = 0; j < n; j++) p[j] *= conj(chord) / cabs(chord);
}

/* Scales the contour to unit chord, and shears each surface to leave a tail gap of 0.002. */
static void standardize(double complex *p, int n) {
    int nose = 0;
    for (int j = 1; j < n; j++)
        if (creal(p[j]) < creal(p[nose])) nose = j;
    double complex origin = p[nose];
    double chord = creal((p[0] + p[n - 1]) / 2 - origin);
    for (int j = 0; j < n; j++) p[j] = (p[j] - origin) / chord;
    double complex upper_shift = (p[n - 1] - p[0] + 0.002 * I) / 2;
    for (int j = 0; j < n; j++) p[j] += fmin(creal(p[j]), 1) * (j <= nose ? upper_shift : -upper_shift);
}

static FILE *create(const char *path) {
    FILE *file = fopen(path, "w");
    if (!file) {
        perror(path);
        exit(1);
    }
    return file;
}

static void write_input(const double *xy, int n, flow conditions) {
    double complex p[n];
    memcpy(p, xy, sizeof p);
    level(p, n);
    standardize(p, n);

    FILE *file = create(SHAPE_FILE);
    fputs("a\n", file);
    for (int j = 0; j < n; j++) fprintf(file, "%.7f %.7f\n", creal(p[j]), cimag(p[j]));
    fclose(file);

    file = create(SCRIPT_FILE);
    fprintf(file, "PLOP\nG F\n\nLOAD " SHAPE_FILE "\nPANE\nOPER\nVISC %f\nMACH %f\nITER 200\nALFA %f\n\nQUIT\n",
            conditions.reynolds, conditions.mach, conditions.alpha);
    fclose(file);
}

/* Takes the number after the label, if the line has that label. Asterisks give NaN. */
static void scan(const char *line, const char *label, double *value) {
    const char *found = strstr(line, label);
    if (found && sscanf(found + strlen(label), "%lf", value) != 1) *value = NAN;
}

bool xfoil(const double *xy, int points, flow conditions, polar *result) {
    write_input(xy, points, conditions);

    /* Debian's XFOIL dies in its plotting code after the solve, so its exit
     * status means nothing, and its output must not wait in a buffer. */
    FILE *output = popen("exec 2>/dev/null; ulimit -c 0; "
                         "GFORTRAN_UNBUFFERED_PRECONNECTED=y timeout --foreground 20 xfoil <" SCRIPT_FILE, "r");
    if (!output) return false;
    double residual = NAN, pressure_drag = NAN;
    *result = (polar){NAN, NAN, NAN};
    for (char line[256]; fgets(line, sizeof line, output);) {
        scan(line, "rms:", &residual);
        scan(line, "CL =", &result->lift);
        scan(line, "CD =", &result->drag);
        scan(line, "Cm =", &result->moment);
        scan(line, "CDp =", &pressure_drag);
    }
    pclose(output);
    remove(SHAPE_FILE);
    remove(SCRIPT_FILE);
    remove(":00.bl"); /* which XFOIL leaves behind */

    /* XFOIL also converges to false solutions, with less drag than is possible. */
    double laminar_plate = 2 * 1.328 / sqrt(conditions.reynolds);
    return residual < 1e-4 && pressure_drag > 0 && result->drag > laminar_plate;
}
