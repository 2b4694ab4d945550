/* The loop is in C and holds no memory or lock, so the objective may throw or longjmp through it. */
#include <math.h>
#include <stddef.h>

#include "guard.h"
#include "latentopt.h"

static void fill_with_nan(double *values, int64_t length) {
    for (int64_t i = 0; i < length; i++) values[i] = NAN;
}

int32_t lopt_minimize(lopt_optimizer *optimizer, lopt_objective objective, void *user, int64_t maxfev, double *x,
                      int64_t x_len, double *value) {
    if (!objective) return guard_fail(LOPT_ERROR_INPUT, "objective is NULL");
    if (!x) return guard_fail(LOPT_ERROR_INPUT, "x is NULL");
    if (!value) return guard_fail(LOPT_ERROR_INPUT, "value is NULL");
    int64_t id, design, variables, count, goals;
    int32_t status = lopt_optimizer_sizes(optimizer, &design, &variables, &count, &goals);
    if (status != LOPT_OK) return status;

    double z[variables], outputs[count]; /* under 100 KB, by the limits of the solver */
    while ((status = lopt_optimizer_next(optimizer, maxfev, &id, x, x_len, z, variables)) == LOPT_OK && id != 0) {
        fill_with_nan(outputs, count);
        if (objective(x, z, outputs, user) != 0) return guard_fail(LOPT_ERROR_CANCELLED, "the objective asked to stop");
        if ((status = lopt_optimizer_tell(optimizer, id, outputs, count)) != LOPT_OK) return status;
    }
    if (status != LOPT_OK) return status;
    fill_with_nan(x, x_len);
    return lopt_optimizer_best(optimizer, &id, value, x, x_len, NULL, 0);
}
