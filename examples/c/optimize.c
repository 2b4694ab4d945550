/* Optimizes an airfoil on the built-in model, with ask and tell.
 *
 *     cc optimize.c $(pkg-config --cflags --libs latentopt) -lm -o optimize && ./optimize
 *
 * Thin-airfoil theory stands in for a flow solver, so that this needs nothing else.
 */
#include <latentopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { POINTS = 161, RUNS = 50 };

static void check(int32_t status) {
    if (status == LOPT_OK) return;
    fprintf(stderr, "latentopt: %s\n", lopt_last_error());
    exit(1);
}

/* Lift and moment at zero incidence from the slope of the camber line, and drag from a form factor. */
static void solve(double xy[POINTS][2], double *lift, double *drag, double *moment) {
    double thickness = 0;
    *lift = *moment = 0;
    for (int i = 0; i < POINTS / 2; i++) { /* upper point i lies over lower point POINTS - 1 - i */
        const double *aft = xy[i], *fore = xy[i + 1], *aft_below = xy[POINTS - 1 - i], *fore_below = xy[POINTS - 2 - i];
        double slope = (aft[1] + aft_below[1] - fore[1] - fore_below[1]) / 2 / (aft[0] - fore[0]);
        double from = acos(1 - 2 * fore[0]), to = acos(1 - 2 * aft[0]), angle = (from + to) / 2;
        *lift += 2 * slope * (cos(angle) - 1) * (to - from);
        *moment += slope * (cos(2 * angle) - cos(angle)) * (to - from) / 2;
        thickness = fmax(thickness, aft[1] - aft_below[1]);
    }
    *drag = 0.006 * (1 + 2 * thickness + 60 * pow(thickness, 4)) + 0.01 * *lift * *lift;
}

int main(void) {
    lopt_options *drawing, *problem;
    lopt_model *model;
    lopt_optimizer *optimizer;

    check(lopt_options_create(&drawing));
    check(lopt_options_set_int(drawing, "points", POINTS));
    check(lopt_model_builtin(drawing, &model));

    check(lopt_options_create(&problem));
    check(lopt_options_set_text(problem, "outputs", "lift,drag,moment"));
    check(lopt_options_set_text(problem, "objective", "lift/drag"));
    check(lopt_options_set_int(problem, "maximize", 1));
    check(lopt_options_set_text(problem, "subject_to", "moment >= -0.1"));
    check(lopt_options_set_real(problem, "min_thickness", 0.12));
    check(lopt_optimizer_create(model, problem, &optimizer));

    double xy[POINTS][2], outputs[3], best;
    int64_t id;
    for (int run = 0; run < RUNS; run++) {
        check(lopt_optimizer_ask(optimizer, &id, *xy, 2 * POINTS, NULL, 0));
        solve(xy, &outputs[0], &outputs[1], &outputs[2]);
        check(lopt_optimizer_tell(optimizer, id, outputs, 3));
    }
    check(lopt_optimizer_best(optimizer, &id, &best, *xy, 2 * POINTS, NULL, 0));
    printf("best lift-to-drag after %d runs: %.1f, from trial %d\n", RUNS, best, (int)id);

    check(lopt_optimizer_free(optimizer));
    check(lopt_model_free(model));
    check(lopt_options_free(problem));
    check(lopt_options_free(drawing));
    return best > 45 ? 0 : 1; /* NACA 2412 gives about 28 */
}
