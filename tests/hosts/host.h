/* What the test hosts share. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <latentopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition)                                                                   \
    do {                                                                                     \
        if (!(condition)) {                                                                  \
            fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #condition, lopt_last_error()); \
            exit(1);                                                                         \
        }                                                                                    \
    } while (0)
#define OK(call) REQUIRE((call) == LOPT_OK)

enum { MAX_LATENT = 16, SIZE = 193 * 2 };

/* FNV-1a. */
static inline uint64_t digest(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)data)[i]) * 0x100000001b3u;
    return hash;
}

/* Latent point number i. Its numbers are exact, so that no floating-point mode can change them. */
static inline void latent_point(double *z, int64_t dim, int i) {
    for (int j = 0; j < dim; j++) z[j] = ((i * 37 + j * (i % 7 + 11)) % 65) / 64.0;
}

static inline lopt_optimizer *square(void) {
    const double bounds[] = {0, 1, 0, 1};
    lopt_optimizer *optimizer;
    OK(lopt_optimizer_create_box(bounds, 4, NULL, &optimizer));
    return optimizer;
}

/* Decodes, trains and optimizes, on the caller's thread and on Go's own. Returns a digest of the results. */
static inline uint64_t exercise(int64_t threads) {
    enum { COUNT = 256 };
    static double z[COUNT * MAX_LATENT], x[COUNT * SIZE];
    const int64_t shape[] = {COUNT, 193, 2};
    int64_t dim, size, id;
    lopt_options *options;
    lopt_model *model, *trained;
    lopt_optimizer *optimizer;
    lopt_data *data;
    lopt_job *job;

    OK(lopt_options_create(&options));
    OK(lopt_options_set_int(options, "threads", threads));
    OK(lopt_model_builtin(options, &model));
    OK(lopt_model_sizes(model, &dim, &size));
    for (int i = 0; i < COUNT; i++) latent_point(z + i * dim, dim, i);
    OK(lopt_model_decode(model, z, COUNT * dim, x, COUNT * SIZE));
    uint64_t hash = digest(0, x, sizeof x);

    OK(lopt_optimizer_create(model, options, &optimizer));
    OK(lopt_options_set_int(options, "steps", 10));
    OK(lopt_options_set_int(options, "latent_dim", 4));
    OK(lopt_data_create(x, COUNT * SIZE, shape, 3, &data));
    OK(lopt_train(data, options, &job));
    OK(lopt_job_model(job, &trained));
    OK(lopt_model_decode(trained, z, 4, x, SIZE));
    hash = digest(hash, x, SIZE * sizeof *x);

    for (int run = 0; run < 14; run++) {
        const double failed = NAN;
        OK(lopt_optimizer_ask(optimizer, &id, x, SIZE, NULL, 0));
        OK(lopt_optimizer_tell(optimizer, id, run == 3 ? &failed : &x[97], 1));
    }
    OK(lopt_optimizer_free(optimizer));
    OK(lopt_job_free(job));
    OK(lopt_data_free(data));
    OK(lopt_model_free(trained));
    OK(lopt_model_free(model));
    OK(lopt_options_free(options));
    return digest(hash, x, SIZE * sizeof *x);
}

static inline void print_digest(uint64_t hash) { printf("%016llx\n", (unsigned long long)hash); }
