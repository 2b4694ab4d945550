/* latentopt: Bayesian optimization in a learned space of designs. This header is the manual of the C API.
 *
 *     lopt_model *model;
 *     lopt_optimizer *optimizer;
 *     double xy[193][2];
 *     int64_t id;
 *
 *     lopt_model_builtin(NULL, &model);
 *     lopt_optimizer_create(model, NULL, &optimizer);
 *     for (int run = 0; run < 100; run++) {
 *         lopt_optimizer_ask(optimizer, &id, *xy, 193 * 2, NULL, 0);
 *         double drag = my_solver(xy);                  // NaN if it fails
 *         lopt_optimizer_tell(optimizer, id, &drag, 1);
 *     }
 *     double least;
 *     lopt_optimizer_best(optimizer, &id, &least, *xy, 193 * 2, NULL, 0);
 *     lopt_optimizer_free(optimizer);
 *     lopt_model_free(model);
 *
 * Build with: cc solver.c $(pkg-config --cflags --libs latentopt)
 *
 * Statuses   Each function returns LOPT_OK or a negative status, which a real program
 *            checks. lopt_last_error then names the cause. Nothing prints or exits.
 * Handles    Objects are opaque. One that is NULL, freed or of another type is an error,
 *            but freeing NULL is legal. A call that fails to make an object leaves NULL.
 *            Objects may be freed in any order: each keeps what it needs of the others.
 * Arrays     The caller owns every array, and passes its length in elements, up to 2^31 - 1.
 *            The length must be exact, and outputs must not overlap inputs. A batch is one
 *            sample after another, so C's [n][points][2] is Fortran's (2, points, n).
 *            An array called optional is skipped by passing NULL and 0.
 * Buffers    Where the size of a result is not known beforehand, the call also sets
 *            *length. Pass NULL and 0 to learn it, then an array at least that long.
 * Text       Strings are UTF-8 and end with a null.
 * Threads    Any thread may call any function on any handle. Models and records never
 *            change, and the other objects lock themselves. Long calls use every core
 *            unless the option "threads" says otherwise: set it under MPI.
 * The host   keeps its floating-point mode and flags, and they do not affect results.
 *            Its signal handlers gain SA_ONSTACK. In a child that it forks after the
 *            library has loaded, every call returns LOPT_ERROR_FORKED until exec.
 */
#ifndef LATENTOPT_H
#define LATENTOPT_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LOPT_VERSION_MAJOR 0
#define LOPT_VERSION_MINOR 1
#define LOPT_VERSION_PATCH 0

/* Statuses. Their values never change. */
enum {
    LOPT_OK = 0,
    LOPT_ERROR_INPUT = -1,     /* a wrong argument, option or file content */
    LOPT_ERROR_HANDLE = -2,    /* a handle that is NULL, freed or of another type */
    LOPT_ERROR_NOT_FOUND = -3, /* no such file or folder */
    LOPT_ERROR_IO = -4,        /* any other failure to read or write */
    LOPT_ERROR_DAMAGED = -5,   /* a checkpoint that is cut short or altered */
    LOPT_ERROR_CANCELLED = -6, /* the host stopped a job or lopt_minimize */
    LOPT_ERROR_FORKED = -7,    /* this process is a forked child */
    LOPT_ERROR_INTERNAL = -8   /* a fault of the library's own */
};

typedef struct lopt_options lopt_options;     /* named settings */
typedef struct lopt_model lopt_model;         /* a map from the unit box to designs */
typedef struct lopt_optimizer lopt_optimizer; /* one optimization run */
typedef struct lopt_record lopt_record;       /* a result with named fields */
typedef struct lopt_data lopt_data;           /* designs to learn from */
typedef struct lopt_job lopt_job;             /* a long call in progress */

/* The message of this thread's last failed call, or "". It lasts until the thread's next failure. */
const char *lopt_last_error(void);

/* The version of the library that is loaded. */
int32_t lopt_version(int64_t *major, int64_t *minor, int64_t *patch);

/* ---- Options ------------------------------------------------------------------------------
 * Wherever a call takes options, NULL means the defaults. The call reads them at once, and
 * refuses a name that it does not know or a value out of range. */

int32_t lopt_options_create(lopt_options **options);
int32_t lopt_options_free(lopt_options *options);

/* A switch is 0 or 1. Any option also takes text as it would be typed: "0.12", "auto", "cl,cd". */
int32_t lopt_options_set_int(lopt_options *options, const char *name, int64_t value);
int32_t lopt_options_set_real(lopt_options *options, const char *name, double value);
int32_t lopt_options_set_text(lopt_options *options, const char *name, const char *value);
int32_t lopt_options_set_reals(lopt_options *options, const char *name, const double *values, int64_t values_len);
int32_t lopt_options_set_texts(lopt_options *options, const char *name, const char *const *values,
                               int64_t values_len);

/* Every option: a list of groups, each with a name and options {name, type, default, min, max, choices, help}. */
int32_t lopt_list_options(lopt_record **record);

/* ---- Models -------------------------------------------------------------------------------
 * A latent point z has latent_dim numbers from 0 to 1, with a margin of 0.001 for finite
 * differences. A design x has size numbers. An airfoil is x, y pairs of unit chord in
 * Selig order: tail, upper surface, nose, lower surface, tail. */

/* The built-in airfoil model, a checkpoint file, a checkpoint in memory, or a model drawn anew.
 * Options: points, te_gap, threads. */
int32_t lopt_model_builtin(const lopt_options *options, lopt_model **model);
int32_t lopt_model_load(const char *path, const lopt_options *options, lopt_model **model);
int32_t lopt_model_from_bytes(const uint8_t *bytes, int64_t bytes_len, const lopt_options *options,
                              lopt_model **model);
int32_t lopt_model_with(const lopt_model *model, const lopt_options *options, lopt_model **redrawn);
int32_t lopt_model_free(lopt_model *model);

/* The checkpoint, in a file or a buffer. A crash during a save leaves any old file whole. */
int32_t lopt_model_save(const lopt_model *model, const char *path);
int32_t lopt_model_to_bytes(const lopt_model *model, uint8_t *bytes, int64_t bytes_len, int64_t *length);

int32_t lopt_model_sizes(const lopt_model *model, int64_t *latent_dim, int64_t *size);

/* Fields: kind, latent_dim, shape, designs, and where they apply columns, skipped, loss, warnings and more. */
int32_t lopt_model_info(const lopt_model *model, lopt_record **record);

/* The designs x[n][size] of the points z[n][latent_dim]. A point gives the same bits alone or in a batch. */
int32_t lopt_model_decode(const lopt_model *model, const double *z, int64_t z_len, double *x, int64_t x_len);

/* The nearest points z[n][latent_dim] to n designs. Airfoils may have any one count of points. */
int32_t lopt_model_encode(const lopt_model *model, const double *x, int64_t x_len, double *z, int64_t z_len);

/* Encodes one design, and gives its root mean square distance from the decoded one. */
int32_t lopt_model_fit(const lopt_model *model, const double *x, int64_t x_len, double *z, int64_t z_len,
                       double *distance);

/* The exact derivatives jacobian[n][size][latent_dim] at the points z[n][latent_dim]. */
int32_t lopt_model_jacobian(const lopt_model *model, const double *z, int64_t z_len, double *jacobian,
                            int64_t jacobian_len);

/* dx = J dz at each point: the design's change along a latent direction. */
int32_t lopt_model_jvp(const lopt_model *model, const double *z, int64_t z_len, const double *dz, int64_t dz_len,
                       double *dx, int64_t dx_len);

/* dz = J' dx at each point: the latent gradient, from an adjoint's sensitivity to the design. */
int32_t lopt_model_vjp(const lopt_model *model, const double *z, int64_t z_len, const double *dx, int64_t dx_len,
                       double *dz, int64_t dz_len);

/* A model that is the design itself plus this model's displacements. It passes exactly through
 * the design, keeps its points and its frame, and an optimizer tries it first. Option: radius. */
int32_t lopt_model_around(const lopt_model *model, const double *x, int64_t x_len, const lopt_options *options,
                          lopt_model **around);

/* A model whose designs are the wall nodes of the host's mesh: x, y pairs in any order and frame, which do not move
 * at its start. From a plain airfoil model the nodes are a whole section. From a model of around or embed they are
 * any share of it, even none, so under MPI: embed all nodes, embed the rank's own in that, and sum the ranks' vjp. */
int32_t lopt_model_embed(const lopt_model *model, const double *nodes, int64_t nodes_len, const lopt_options *options,
                         lopt_model **embedded);

/* A model of the same latent variables whose designs are the sections in Selig order, for lopt_airfoil_measure. */
int32_t lopt_model_outline(const lopt_model *model, lopt_model **outline);

/* Of a model trained with conditions: the model of the designs that suit new ones, whose start is the best guess.
 * The field "warnings" of its info names any condition outside the trained range. */
int32_t lopt_model_given(const lopt_model *model, const double *conditions, int64_t conditions_len,
                         lopt_model **given);

/* The best guesses x[n][size] for conditions[n][k], and a list of such warnings. */
int32_t lopt_model_predict(const lopt_model *model, const double *conditions, int64_t conditions_len, double *x,
                           int64_t x_len, lopt_record **warnings);

/* A buffer of the latent point that an optimizer tries first, which is empty if the model has none. */
int32_t lopt_model_start(const lopt_model *model, double *z, int64_t z_len, int64_t *length);

/* ---- Optimizers ---------------------------------------------------------------------------
 * A trial has an id from 1, a design x to evaluate, and search coordinates z: the latent
 * point, then any extra variables. On a plain box, x is z without the extra variables.
 *
 * A run's outputs are its objective, then as many values as the option "constraints" says,
 * each of which holds at <= 0. Or name them, and say what to make of them:
 *     outputs "cl,cd,cm"   objective "cl/cd"   maximize 1   subject_to "cm >= -0.1"
 * NaN or infinity among them is a failed run, which the search learns to avoid.
 *
 * Other options: seed, threads, journal (a file that keeps every trial, and from which the
 * run goes on), objectives, extra, start, earlier, acquisition, and geometric limits that
 * cost no run, such as min_thickness. */

/* A run on a model, or on a box of low, high pairs. */
int32_t lopt_optimizer_create(const lopt_model *model, const lopt_options *options, lopt_optimizer **optimizer);
int32_t lopt_optimizer_create_box(const double *bounds, int64_t bounds_len, const lopt_options *options,
                                  lopt_optimizer **optimizer);

/* Goes on from a journal alone, which holds the problem and its model. 0 threads is every core. */
int32_t lopt_optimizer_resume(const char *journal, int64_t threads, lopt_optimizer **optimizer);

/* A run of the same problem over every number of the design, from the results so far:
 * for a model of rows that has missed the optimum. Options: bounds, journal. */
int32_t lopt_optimizer_widen(const lopt_optimizer *optimizer, const lopt_options *options, lopt_optimizer **wide);

/* Flushes, and frees the optimizer even if that fails. */
int32_t lopt_optimizer_free(lopt_optimizer *optimizer);

/* The lengths of x, of z, of a run's outputs, and of a prediction. */
int32_t lopt_optimizer_sizes(const lopt_optimizer *optimizer, int64_t *design, int64_t *variables, int64_t *outputs,
                             int64_t *goals);

/* A new handle to the run's model, or NULL on a box. */
int32_t lopt_optimizer_model(const lopt_optimizer *optimizer, lopt_model **model);

/* A new trial; x and z are optional. Many may be pending, and be told in any order. */
int32_t lopt_optimizer_ask(lopt_optimizer *optimizer, int64_t *id, double *x, int64_t x_len, double *z,
                           int64_t z_len);

/* Ask, for a program that runs every trial itself, one at a time. It first gives back the trials
 * that a killed run left pending, and sets *id to 0 once maxfev runs have been told in all. */
int32_t lopt_optimizer_next(lopt_optimizer *optimizer, int64_t maxfev, int64_t *id, double *x, int64_t x_len,
                            double *z, int64_t z_len);

/* A trial's outputs; a lone NaN stands for them all. If the journal cannot be
 * written, the result is still held, and the next change or flush writes it. */
int32_t lopt_optimizer_tell(lopt_optimizer *optimizer, int64_t id, const double *outputs, int64_t outputs_len);
int32_t lopt_optimizer_flush(lopt_optimizer *optimizer);

/* The best feasible trial and its first objective; x and z are optional. While there is none, *id is 0. */
int32_t lopt_optimizer_best(const lopt_optimizer *optimizer, int64_t *id, double *value, double *x, int64_t x_len,
                            double *z, int64_t z_len);

/* Sets the outputs of a run, which start as NaN. Returns 0 to go on, or anything else to stop untold. */
typedef int32_t (*lopt_objective)(const double *x, const double *z, double *outputs, void *user);

/* Loops over next and tell on the caller's thread, then gives the best design in x and its
 * *value, or NaN in both if none is feasible. The objective may call the library, throw or longjmp. */
int32_t lopt_minimize(lopt_optimizer *optimizer, lopt_objective objective, void *user, int64_t maxfev, double *x,
                      int64_t x_len, double *value);

/* Tell, for a failed run whose reason is worth keeping. */
int32_t lopt_optimizer_fail(lopt_optimizer *optimizer, int64_t id, const char *reason);

/* A result that was never asked for. */
int32_t lopt_optimizer_add(lopt_optimizer *optimizer, const double *z, int64_t z_len, const double *outputs,
                           int64_t outputs_len, int64_t *id);

/* Gives up a pending trial, which is no failure; takes back a result; replaces a result. */
int32_t lopt_optimizer_abandon(lopt_optimizer *optimizer, int64_t id);
int32_t lopt_optimizer_withdraw(lopt_optimizer *optimizer, int64_t id);
int32_t lopt_optimizer_correct(lopt_optimizer *optimizer, int64_t id, const double *outputs, int64_t outputs_len);

/* What the surrogates expect at z, of each objective and then each constraint. */
int32_t lopt_optimizer_predict(const lopt_optimizer *optimizer, const double *z, int64_t z_len, double *mean,
                               int64_t mean_len, double *deviation, int64_t deviation_len);

/* The design of any trial. Records leave designs out, since they may be large. */
int32_t lopt_optimizer_design(const lopt_optimizer *optimizer, int64_t id, double *x, int64_t x_len);

/* One trial: id, state, z, feasible, and where they apply extra, outputs, values, constraints, added, breaks, reason. */
int32_t lopt_optimizer_trial(const lopt_optimizer *optimizer, int64_t id, lopt_record **record);

/* Lists of trials: those asked and not told; all of them; the feasible ones that no other beats. */
int32_t lopt_optimizer_pending(const lopt_optimizer *optimizer, lopt_record **record);
int32_t lopt_optimizer_history(const lopt_optimizer *optimizer, lopt_record **record);
int32_t lopt_optimizer_pareto(const lopt_optimizer *optimizer, lopt_record **record);

/* The run so far: best (a trial), nfev, failed, added, pending, success, message. */
int32_t lopt_optimizer_result(const lopt_optimizer *optimizer, lopt_record **record);

/* ---- Records ------------------------------------------------------------------------------
 * A path is field names and indices from 0, with dots between them: "best.z", "shape.0".
 * A name after a list is taken from each item, so "id" gives the ids of a list of trials.
 * The path "" is the whole record. A field that does not apply is left out. */

int32_t lopt_record_free(lopt_record *record);

/* The count of items in a list. */
int32_t lopt_record_count(const lopt_record *record, const char *path, int64_t *count);

/* One number, or a buffer of all under the path. True is 1, and an item that lacks the field gives NaN. */
int32_t lopt_record_number(const lopt_record *record, const char *path, double *value);
int32_t lopt_record_numbers(const lopt_record *record, const char *path, double *values, int64_t values_len,
                            int64_t *length);

/* A buffer of a string as it is, or of anything else as JSON. *length counts the final null. */
int32_t lopt_record_text(const lopt_record *record, const char *path, char *text, int64_t text_len, int64_t *length);

/* ---- Data --------------------------------------------------------------------------------- */

/* Airfoils from coordinate files, folders and zips, or rows from a .npy, .npz, CSV or TSV table. Airfoil files
 * that cannot be used are listed by lopt_data_info. Options, for tables: columns, ignore, conditions, runs and more. */
int32_t lopt_data_read(const char *const *paths, int64_t paths_len, const lopt_options *options, lopt_data **data);

/* A copy of an array of designs. Its shape is their count, then the shape of one: {n, points, 2}. */
int32_t lopt_data_create(const double *values, int64_t values_len, const int64_t *shape, int64_t shape_len,
                         lopt_data **data);

/* The same with no copy. The array must stay as it is until the data and its jobs are freed. */
int32_t lopt_data_borrow(const double *values, int64_t values_len, const int64_t *shape, int64_t shape_len,
                         lopt_data **data);

/* A copy of airfoils, one after another, of which number i has points[i] pairs. */
int32_t lopt_data_create_airfoils(const double *xy, int64_t xy_len, const int64_t *points, int64_t points_len,
                                  lopt_data **data);

int32_t lopt_data_free(lopt_data *data);

/* Each design's conditions[n][k], for a conditional model; the run that each came from, so
 * that whole runs are held out; and the names of the "columns" or of the "conditions". */
int32_t lopt_data_set_conditions(lopt_data *data, const double *conditions, int64_t conditions_len);
int32_t lopt_data_set_runs(lopt_data *data, const int64_t *runs, int64_t runs_len);
int32_t lopt_data_set_names(lopt_data *data, const char *what, const char *const *names, int64_t names_len);

/* Fields: count, shape (null where each airfoil has its own), names, columns,
 * skipped {name, reason}, notes, conditions, condition_names, runs. */
int32_t lopt_data_info(const lopt_data *data, lopt_record **record);

/* A buffer of the designs as one array. Airfoils with no common shape are drawn at 193 points. */
int32_t lopt_data_values(const lopt_data *data, double *values, int64_t values_len, int64_t *length);

/* ---- Jobs: training and measuring ---------------------------------------------------------
 * These calls return at once. The job's error, if any, comes with its result:
 *
 *     lopt_train(data, options, &job);
 *     lopt_job_model(job, &model);
 *     lopt_job_free(job);
 */

/* Makes a model. Options: kind, latent_dim, steps, seed, threads, and those of each kind. */
int32_t lopt_train(const lopt_data *data, const lopt_options *options, lopt_job **job);

/* Makes a record of the designs' intrinsic dimension: dimension, rows, repeats, reliable, warnings, study.
 * Options: method, k, study, seed, threads. */
int32_t lopt_estimate_dimension(const lopt_data *data, const lopt_options *options, lopt_job **job);

/* Makes a record of how well a model covers designs: fit_median, mmd, consistency, diversity and more.
 * Options: samples, seed. */
int32_t lopt_model_evaluate(const lopt_model *model, const lopt_data *data, const lopt_options *options,
                            lopt_job **job);

/* Makes a record of the Sinkhorn divergence between two sets of designs, whose weights are optional: value,
 * converged, misplaced, iterations. Options: cost, regularization, tolerance, iterations, threads, and
 * gradient, which adds the fields dx and dy: the derivatives by the designs. */
int32_t lopt_sinkhorn_divergence(const lopt_data *x, const lopt_data *y, const double *x_weights,
                                 int64_t x_weights_len, const double *y_weights, int64_t y_weights_len,
                                 const lopt_options *options, lopt_job **job);

/* The same for the dependency measure: how much each design x[i] depends on its codes[i]. There is no dy. */
int32_t lopt_sinkhorn_dependency(const lopt_data *x, const lopt_data *codes, const lopt_options *options,
                                 lopt_job **job);

/* Waits for at most that many seconds, then gives the progress; *total is 0 until it is known. */
int32_t lopt_job_poll(lopt_job *job, double seconds, int64_t *done, int64_t *total, int64_t *finished);

/* Asks the job to stop, and returns at once. Its result is then LOPT_ERROR_CANCELLED, unless it had finished. */
int32_t lopt_job_cancel(lopt_job *job);

/* Waits for the result. */
int32_t lopt_job_model(lopt_job *job, lopt_model **model);
int32_t lopt_job_record(lopt_job *job, lopt_record **record);

/* Cancels the job and waits for it to stop. */
int32_t lopt_job_free(lopt_job *job);

/* ---- Past runs ---------------------------------------------------------------------------- */

/* The frontier: a buffer of the indices, from 0, of the best share of each run. Each of n rows has a
 * value, a run id, and k >= 0 constraints. Failed and infeasible rows never enter. Options: epsilon, maximize. */
int32_t lopt_frontier(const double *values, int64_t values_len, const int64_t *runs, int64_t runs_len,
                      const double *constraints, int64_t constraints_len, const lopt_options *options,
                      int64_t *rows, int64_t rows_len, int64_t *length);

/* A buffer of the indices, from 0, of the designs that are left when near copies are
 * dropped. Converged runs are full of those, and they spoil an estimate of dimension. */
int32_t lopt_data_thin(const lopt_data *data, int64_t *rows, int64_t rows_len, int64_t *length);

/* The frontier of journals and of other optimizers' CSV histories, with its runs, conditions and bounds, ready
 * for lopt_train. Options: epsilon, and for CSV files the names of the columns and the objective's direction. */
int32_t lopt_data_read_frontier(const char *const *paths, int64_t paths_len, const lopt_options *options,
                                lopt_data **data);

/* ---- Airfoils ----------------------------------------------------------------------------- */

/* The points of a coordinate file, or of an array in any order, size and position, put in Selig order with
 * unit chord. Fields: xy, and transform {x, y, chord, angle, mirrored}, which says where they lay before. */
int32_t lopt_airfoil_read(const char *path, lopt_record **record);
int32_t lopt_airfoil_normalize(const double *xy, int64_t xy_len, lopt_record **record);

/* Writes a file, or replaces it atomically. The format is "selig", "lednicer", "csv" or "svg". */
int32_t lopt_airfoil_write(const double *xy, int64_t xy_len, const char *path, const char *format, const char *title);

/* A four-digit section of xy_len / 2 points. NACA 2412 is 0.02, 0.4, 0.12. */
int32_t lopt_airfoil_naca(double camber, double position, double thickness, double *xy, int64_t xy_len);

/* Normalizes a contour and spreads resampled_len / 2 points along it, more where it curves. */
int32_t lopt_airfoil_resample(const double *xy, int64_t xy_len, double *resampled, int64_t resampled_len);

/* Normalizes a contour and gives the height of each surface at stations from 0 to 1. */
int32_t lopt_airfoil_ordinates(const double *xy, int64_t xy_len, const double *stations, int64_t stations_len,
                               double *upper, int64_t upper_len, double *lower, int64_t lower_len);

/* A smooth measure of a contour in Selig order whose chord lies along x: the greatest "thickness" or
 * "camber", "area", "nose_radius", or "thickness_at" or "camber_at" the station, which the others ignore.
 * The optional gradient is by xy; lopt_model_vjp turns it into a latent one. */
int32_t lopt_airfoil_measure(const double *xy, int64_t xy_len, const char *quantity, double station, double *value,
                             double *gradient, int64_t gradient_len);

#ifdef __cplusplus
}
#endif

#endif
