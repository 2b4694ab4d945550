/* Creates, uses and frees objects a million times, and checks that resident memory stays flat. */
#include "host.h"

#include <unistd.h>

enum { CYCLES = 1000000 };

static double resident_megabytes(void) {
    long pages;
    FILE *file = fopen("/proc/self/statm", "r");
    REQUIRE(file && fscanf(file, "%*d %ld", &pages) == 1);
    fclose(file);
    return pages * sysconf(_SC_PAGESIZE) / 1e6;
}

/* The cheap objects, and a failure's message. */
static void light_cycle(const lopt_model *builtin, int64_t dim) {
    lopt_options *options;
    lopt_model *model;
    lopt_data *data;
    double z[MAX_LATENT] = {0}, x[SIZE];
    OK(lopt_options_create(&options));
    OK(lopt_options_set_int(options, "threads", 1));
    OK(lopt_model_with(builtin, options, &model));
    OK(lopt_model_decode(model, z, dim, x, SIZE));
    OK(lopt_data_create(x, 4, (int64_t[]){2, 2}, 2, &data));
    OK(lopt_data_free(data));
    OK(lopt_model_free(model));
    OK(lopt_options_free(options));
    REQUIRE(lopt_model_free(model) == LOPT_ERROR_HANDLE);
}

static void heavy_cycle(void) {
    lopt_model *model;
    lopt_optimizer *optimizer = square();
    lopt_record *record;
    lopt_data *data;
    lopt_job *job;
    int64_t id;
    double x[2], runs;
    OK(lopt_optimizer_ask(optimizer, &id, x, 2, NULL, 0));
    OK(lopt_optimizer_tell(optimizer, id, x, 1));
    OK(lopt_optimizer_result(optimizer, &record));
    OK(lopt_record_number(record, "nfev", &runs));
    OK(lopt_record_free(record));
    OK(lopt_optimizer_free(optimizer));
    OK(lopt_model_builtin(NULL, &model));
    OK(lopt_model_free(model));
    OK(lopt_data_create(x, 2, (int64_t[]){2, 1}, 2, &data));
    OK(lopt_train(data, NULL, &job));
    OK(lopt_job_free(job));
    OK(lopt_data_free(data));
}

int main(void) {
    lopt_model *model;
    int64_t dim, size;
    OK(lopt_model_builtin(NULL, &model));
    OK(lopt_model_sizes(model, &dim, &size));
    double means[10] = {0}; /* of each tenth, since the collector makes single readings swing */
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        light_cycle(model, dim);
        if (cycle % 500 == 0) heavy_cycle();
        if (cycle % 1000 == 0) means[cycle / (CYCLES / 10)] += resident_megabytes() / 100;
    }
    printf("%.1f MB in the second tenth, %.1f MB in the last\n", means[1], means[9]);
    REQUIRE(means[9] < means[1] + 6); /* a leak of 8 bytes a cycle is more */
    return 0;
}
