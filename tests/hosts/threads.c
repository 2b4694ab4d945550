/* Sixteen threads decode from one model, share one optimizer, and each have their own messages. */
#include "host.h"

#include <pthread.h>

enum { THREADS = 16, POINTS = 50, TRIALS = 2 };

static lopt_model *model;
static lopt_optimizer *optimizer;
static int64_t dim, size;
static double expected[POINTS][SIZE], told[THREADS * TRIALS + 1];

static void *work(void *number) {
    double z[MAX_LATENT], x[SIZE];
    char length[32];
    snprintf(length, sizeof length, "length %d,", *(int *)number);
    for (int i = 0; i < POINTS; i++) {
        latent_point(z, dim, i);
        REQUIRE(lopt_model_decode(model, z, dim, x, *(int *)number) == LOPT_ERROR_INPUT);
        OK(lopt_model_decode(model, z, dim, x, SIZE));
        REQUIRE(memcmp(x, expected[i], sizeof x) == 0 && strstr(lopt_last_error(), length));
        if (i % (POINTS / TRIALS) == 0) {
            int64_t id;
            OK(lopt_optimizer_ask(optimizer, &id, x, SIZE, NULL, 0));
            REQUIRE(id >= 1 && id <= THREADS * TRIALS && told[id] == 0);
            told[id] = 1 + x[97];
            OK(lopt_optimizer_tell(optimizer, id, &told[id], 1));
        }
    }
    return NULL;
}

int main(void) {
    double z[MAX_LATENT], values[THREADS * TRIALS];
    OK(lopt_model_builtin(NULL, &model));
    OK(lopt_model_sizes(model, &dim, &size));
    OK(lopt_optimizer_create(model, NULL, &optimizer));
    for (int i = 0; i < POINTS; i++) {
        latent_point(z, dim, i);
        OK(lopt_model_decode(model, z, dim, expected[i], SIZE));
    }
    pthread_t threads[THREADS];
    int numbers[THREADS];
    for (int i = 0; i < THREADS; i++) numbers[i] = i, pthread_create(&threads[i], NULL, work, &numbers[i]);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);

    lopt_record *history;
    int64_t length;
    OK(lopt_optimizer_history(optimizer, &history));
    OK(lopt_record_numbers(history, "values", values, THREADS * TRIALS, &length));
    REQUIRE(length == THREADS * TRIALS && memcmp(values, told + 1, sizeof values) == 0);
    return 0;
}
