/* Designs an airfoil with XFOIL: the best lift-to-drag of a section 12% thick, with a moderate pitching moment. */
#define _POSIX_C_SOURCE 200809L
#include <latentopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "xfoil.h"

#define JOURNAL "run.jsonl"

enum { POINTS = 193, RUNS = 100 };
static const flow cruise = {.reynolds = 1e6, .mach = 0.1, .alpha = 4};

static void check(int32_t status) {
    if (status == LOPT_OK) return;
    fprintf(stderr, "latentopt: %s\n", lopt_last_error());
    exit(1);
}

static lopt_optimizer *create_optimizer(void) {
    lopt_model *model;
    lopt_options *options;
    lopt_optimizer *optimizer;
    check(lopt_model_builtin(NULL, &model));
    check(lopt_options_create(&options));
    check(lopt_options_set_text(options, "outputs", "cl,cd,cm"));
    check(lopt_options_set_text(options, "objective", "cl/cd"));
    check(lopt_options_set_int(options, "maximize", 1));
    check(lopt_options_set_text(options, "subject_to", "cm >= -0.1"));
    check(lopt_options_set_real(options, "min_thickness", 0.12));
    check(lopt_options_set_text(options, "journal", JOURNAL));
    remove(JOURNAL); /* or the last demo's run would go on */
    check(lopt_optimizer_create(model, options, &optimizer));
    check(lopt_options_free(options));
    check(lopt_model_free(model));
    return optimizer;
}

static void search(lopt_optimizer *optimizer) {
    for (int run = 1, failed = 0; run <= RUNS; run++) {
        double xy[2 * POINTS], best;
        int64_t id, best_id;
        polar p;
        check(lopt_optimizer_ask(optimizer, &id, xy, 2 * POINTS, NULL, 0));
        if (xfoil(xy, POINTS, cruise, &p)) {
            check(lopt_optimizer_tell(optimizer, id, (double[]){p.lift, p.drag, p.moment}, 3));
        } else {
            check(lopt_optimizer_fail(optimizer, id, "no credible solution"));
            failed++;
        }
        check(lopt_optimizer_best(optimizer, &best_id, &best, NULL, 0, NULL, 0));
        if (best_id == id || (best_id != 0 && run % 10 == 0))
            printf("run %3d of %d, %2d failed: best lift-to-drag %5.1f%s\n", run, RUNS, failed, best,
                   best_id == id ? "  (new)" : "");
    }
}

/* A result counts if a solution 0.05 degrees to either side repeats it within 5%. */
static bool confirmed(const double *xy, double ratio) {
    for (int side = -1; side <= 1; side += 2) {
        flow nearby = cruise;
        nearby.alpha += 0.05 * side;
        polar p;
        if (xfoil(xy, POINTS, nearby, &p) && p.lift / p.drag > 0.95 * ratio) return true;
    }
    return false;
}

int main(void) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("Maximizing lift-to-drag at Re %.0f, Mach %g and %g degrees, with thickness >= 12%% and moment >= -0.1\n",
           cruise.reynolds, cruise.mach, cruise.alpha);
    double xy[2 * POINTS], best;
    polar reference;
    check(lopt_airfoil_naca(0.02, 0.4, 0.12, xy, 2 * POINTS));
    if (!xfoil(xy, POINTS, cruise, &reference)) {
        fputs("XFOIL does not solve NACA 2412: is it installed?\n", stderr);
        return 1;
    }
    printf("For comparison, NACA 2412 gives %.1f\n", reference.lift / reference.drag);

    lopt_optimizer *optimizer = create_optimizer();
    search(optimizer);
    for (int64_t id;;) {
        check(lopt_optimizer_best(optimizer, &id, &best, xy, 2 * POINTS, NULL, 0));
        if (id == 0) {
            fputs("No design met the limits.\n", stderr);
            return 1;
        }
        if (confirmed(xy, best)) break;
        printf("%.1f does not repeat at a nearby angle, and is withdrawn\n", best);
        check(lopt_optimizer_withdraw(optimizer, id));
    }
    check(lopt_optimizer_free(optimizer));

    char title[64], folder[4096];
    snprintf(title, sizeof title, "latentopt, lift-to-drag %.1f", best);
    check(lopt_airfoil_write(xy, 2 * POINTS, "best.dat", "selig", title));
    check(lopt_airfoil_write(xy, 2 * POINTS, "best.svg", "svg", title));
    printf("Confirmed lift-to-drag %.1f. The airfoil is best.dat and its outline best.svg, in %s\n", best,
           getcwd(folder, sizeof folder) ? folder : ".");
    return 0;
}
