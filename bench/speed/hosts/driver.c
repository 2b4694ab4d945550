/* The C host of the speed benchmark. host.py describes the protocol. */
#include <latentopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    lopt_data *data;
    double *values;
    int64_t length;
} input;

static input x, y;
static lopt_options *options;
static lopt_model *model, *made;
static lopt_optimizer *optimizer;
static lopt_job *job;
static lopt_record *record;
static double *out;
static int64_t room, *runs, *rows;
static char path[4096];

static void must(int32_t status) {
    if (status == LOPT_OK) return;
    fprintf(stderr, "%s\n", lopt_last_error());
    exit(1);
}

static void fill(input *in, const char *file) {
    must(lopt_data_free(in->data));
    must(lopt_data_read(&file, 1, NULL, &in->data));
    must(lopt_data_values(in->data, NULL, 0, &in->length));
    in->values = realloc(in->values, in->length * sizeof(double));
    must(lopt_data_values(in->data, in->values, in->length, &in->length));
}

static void drop(void) { must(lopt_model_free(made)); }

static void finish(const char *field) {
    must(lopt_job_record(job, &record));
    must(lopt_record_number(record, field, out));
    must(lopt_record_free(record));
    must(lopt_job_free(job));
}

static void idle(void) { must(lopt_model_decode(model, x.values, 0, out, 0)); }
static void decode(void) { must(lopt_model_decode(model, x.values, x.length, out, room)); }
static void encode(void) { must(lopt_model_encode(model, x.values, x.length, out, room)); }
static void jacobian(void) { must(lopt_model_jacobian(model, x.values, x.length, out, room)); }
static void jvp(void) { must(lopt_model_jvp(model, x.values, x.length, y.values, y.length, out, room)); }
static void vjp(void) { must(lopt_model_vjp(model, x.values, x.length, y.values, y.length, out, room)); }
static void save(void) { must(lopt_model_save(model, path)); }
static void load(void) { must(lopt_model_load(path, NULL, &made)), drop(); }
static void around(void) { must(lopt_model_around(model, x.values, x.length, NULL, &made)), drop(); }
static void embed(void) { must(lopt_model_embed(model, x.values, x.length, NULL, &made)), drop(); }
static void given(void) { must(lopt_model_given(model, x.values, x.length, &made)), drop(); }
static void evaluate(void) { must(lopt_model_evaluate(model, x.data, options, &job)), finish("fit_median"); }
static void dimension(void) { must(lopt_estimate_dimension(x.data, options, &job)), finish("dimension"); }

static void sinkhorn(void) {
    must(lopt_sinkhorn_divergence(x.data, y.data, NULL, 0, NULL, 0, options, &job));
    finish("value");
}

static void predict(void) {
    must(lopt_model_predict(model, x.values, x.length, out, room, &record));
    must(lopt_record_free(record));
}

static void train(void) {
    must(lopt_train(x.data, options, &job));
    must(lopt_job_model(job, &made));
    must(lopt_job_free(job));
    drop();
}

static void train_given(void) { must(lopt_data_set_conditions(x.data, y.values, y.length)), train(); }

static void frontier(void) {
    int64_t count;
    must(lopt_frontier(x.values, x.length, runs, y.length, NULL, 0, NULL, rows, y.length, &count));
    *out = count;
}

static void read_airfoil(void) {
    int64_t length;
    must(lopt_airfoil_read(path, &record));
    must(lopt_record_numbers(record, "xy", out, room, &length));
    must(lopt_record_free(record));
}

static void read_data(void) {
    const char *file = path;
    lopt_data *data;
    must(lopt_data_read(&file, 1, NULL, &data));
    must(lopt_data_free(data));
}

static void tell(void) {
    int64_t id, d = x.length / y.length;
    double box[2 * d];
    for (int i = 0; i < 2 * d; i++) box[i] = i % 2;
    must(lopt_optimizer_free(optimizer));
    must(lopt_optimizer_create_box(box, 2 * d, NULL, &optimizer));
    for (int64_t i = 0; i < y.length; i++) must(lopt_optimizer_add(optimizer, x.values + i * d, d, y.values + i, 1, &id));
}

static void ask(void) {
    int64_t id, d = x.length / y.length;
    double z[d], value = 0;
    must(lopt_optimizer_ask(optimizer, &id, z, d, NULL, 0));
    for (int i = 0; i < d; i++) value += pow(z[i] - 0.3, 2) + 0.1 * sin(9 * z[i] * z[(i + d - 1) % d]);
    must(lopt_optimizer_tell(optimizer, id, &value, 1));
}

#define OPERATION(name) {#name, name}
static const struct {
    const char *name;
    void (*run)(void);
} operations[] = {
    OPERATION(idle),     OPERATION(decode),    OPERATION(encode),       OPERATION(jacobian),  OPERATION(jvp),
    OPERATION(vjp),      OPERATION(save),      OPERATION(load),         OPERATION(around),    OPERATION(embed),
    OPERATION(given),    OPERATION(predict),   OPERATION(evaluate),     OPERATION(train),     OPERATION(train_given),
    OPERATION(sinkhorn), OPERATION(dimension), OPERATION(read_airfoil), OPERATION(read_data), OPERATION(frontier),
    OPERATION(tell),     OPERATION(ask),
};

static void (*prepare(const char *name))(void) {
    runs = realloc(runs, (y.length + 1) * sizeof *runs);
    rows = realloc(rows, (y.length + 1) * sizeof *rows);
    for (int64_t i = 0; i < y.length; i++) runs[i] = y.values[i];
    for (size_t i = 0; i < sizeof operations / sizeof *operations; i++)
        if (!strcmp(name, operations[i].name)) return operations[i].run;
    fprintf(stderr, "no operation %s\n", name);
    exit(1);
}

int main(void) {
    void (*operation)(void) = NULL;
    char word[32], rest[sizeof path];
    while (scanf("%31s %4095[^\n]", word, rest) == 2) {
        double reply = 0;
        if (!strcmp(word, "run")) {
            for (long i = atol(rest); i > 0; i--) operation();
        } else if (!strcmp(word, "begin")) {
            room = atol(rest);
            out = memset(realloc(out, room * sizeof *out), 0, room * sizeof *out);
            must(lopt_options_free(options));
            must(lopt_options_create(&options));
        } else if (!strcmp(word, "option")) {
            const char *name = strtok(rest, " ");
            must(lopt_options_set_text(options, name, strtok(NULL, "")));
        } else if (!strcmp(word, "model")) {
            must(lopt_model_free(model));
            must(lopt_model_load(rest, NULL, &model));
        } else if (!strcmp(word, "x") || !strcmp(word, "y")) {
            fill(*word == 'x' ? &x : &y, rest);
        } else if (!strcmp(word, "path")) {
            strcpy(path, rest);
        } else if (!strcmp(word, "prepare")) {
            operation = prepare(rest);
        } else if (!strcmp(word, "sum")) {
            for (int64_t i = 0; i < room; i++) reply += out[i];
        } else {
            return 1;
        }
        printf("%.17g\n", reply);
        fflush(stdout);
    }
    return 0;
}
