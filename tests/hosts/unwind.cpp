// Leaves lopt_minimize by an exception, by longjmp and by asking, and then finishes with a run inside the objective.
#include "host.h"

#include <csetjmp>
#include <stdexcept>

static std::jmp_buf escape;
static int calls, told;

static int32_t inner(const double *x, const double *, double *outputs, void *) {
    *outputs = x[0];
    return 0;
}

static int32_t objective(const double *x, const double *, double *outputs, void *user) {
    REQUIRE(user == &calls);
    switch (++calls) {
    case 3: throw std::runtime_error("diverged");
    case 6: std::longjmp(escape, 1);
    case 9: return 1;
    case 10: told++; return 0;  // a failed run
    case 11:
        double best[2], least;
        lopt_optimizer *nested = square();
        OK(lopt_minimize(nested, inner, nullptr, 3, best, 2, &least));
        OK(lopt_optimizer_free(nested));
    }
    told++;
    *outputs = std::pow(x[0] - 0.3, 2) + std::pow(x[1] - 0.6, 2);
    return 0;
}

int main() {
    static lopt_optimizer *optimizer = square();
    static double x[2], value;
    try {
        lopt_minimize(optimizer, objective, &calls, 25, x, 2, &value);
    } catch (const std::runtime_error &) {
    }
    REQUIRE(calls == 3);
    if (!setjmp(escape)) lopt_minimize(optimizer, objective, &calls, 25, x, 2, &value);
    REQUIRE(calls == 6);
    REQUIRE(lopt_minimize(optimizer, objective, &calls, 25, x, 2, &value) == LOPT_ERROR_CANCELLED);
    OK(lopt_minimize(optimizer, objective, &calls, 25, x, 2, &value));
    REQUIRE(told == 25 && value < 1e-3 && std::fabs(x[0] - 0.3) < 0.04);

    lopt_record *history;
    int64_t trials;
    OK(lopt_optimizer_history(optimizer, &history));
    OK(lopt_record_count(history, "", &trials));
    REQUIRE(trials == 25);  // each interrupted trial was taken up again
    print_digest(exercise(0));
}
