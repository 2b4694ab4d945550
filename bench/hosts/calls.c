/* Prints the nanoseconds of a decode of no points, which is all overhead, and of one point. */
#define _POSIX_C_SOURCE 200809L
#include <latentopt.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return 1e9 * t.tv_sec + t.tv_nsec;
}

int main(void) {
    lopt_model *model;
    int64_t dim, size;
    double z[16] = {0}, x[2 * 193];
    if (lopt_model_builtin(NULL, &model) || lopt_model_sizes(model, &dim, &size)) return 1;
    for (int points = 0; points <= 1; points++) {
        double least = INFINITY;
        for (int round = 0; round < 30; round++) {
            double start = now();
            for (int i = 0; i < 2000; i++)
                if (lopt_model_decode(model, z, points * dim, x, points * size)) return 1;
            least = fmin(least, (now() - start) / 2000);
        }
        printf("%f\n", least);
    }
    return 0;
}
