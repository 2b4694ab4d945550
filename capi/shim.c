/* The exported functions. Each passes the guard, and hands its arguments to the Go function of the same name. */
#include "_cgo_export.h"

#define H(name) ((handle)(name))                                /* a handle */
#define P(name) ((argument){(void *)(name), 1, #name})          /* a pointer or a string */
#define A(name) ((argument){(void *)(name), name##_len, #name}) /* an array and its length */

#define GUARDED(slow, call)                    \
    float_mode host;                           \
    int32_t status = guard_enter(&host, slow); \
    if (status != LOPT_OK) return status;      \
    status = call;                             \
    guard_leave(&host);                        \
    return status

/* A call is slow if it can afford some microseconds for a look at the host's signal handlers. */
#define QUICK(call) GUARDED(false, call)
#define SLOW(call) GUARDED(true, call)
#define BATCH(length, call) GUARDED((length) > 1 << 16, call)

int32_t lopt_version(int64_t *major, int64_t *minor, int64_t *patch) { QUICK(goVersion(P(major), P(minor), P(patch))); }

int32_t lopt_options_create(lopt_options **options) { QUICK(goOptionsCreate(P(options))); }

int32_t lopt_options_free(lopt_options *options) { QUICK(goOptionsFree(H(options))); }

int32_t lopt_options_set_int(lopt_options *options, const char *name, int64_t value) {
    QUICK(goOptionsSetInt(H(options), P(name), value));
}

int32_t lopt_options_set_real(lopt_options *options, const char *name, double value) {
    QUICK(goOptionsSetReal(H(options), P(name), value));
}

int32_t lopt_options_set_text(lopt_options *options, const char *name, const char *value) {
    QUICK(goOptionsSetText(H(options), P(name), P(value)));
}

int32_t lopt_options_set_reals(lopt_options *options, const char *name, const double *values, int64_t values_len) {
    QUICK(goOptionsSetReals(H(options), P(name), A(values)));
}

int32_t lopt_options_set_texts(lopt_options *options, const char *name, const char *const *values, int64_t values_len) {
    QUICK(goOptionsSetTexts(H(options), P(name), A(values)));
}

int32_t lopt_options_list(lopt_record **record) { SLOW(goOptionsList(P(record))); }

int32_t lopt_model_builtin(const lopt_options *options, lopt_model **model) {
    SLOW(goModelBuiltin(H(options), P(model)));
}

int32_t lopt_model_load(const char *path, const lopt_options *options, lopt_model **model) {
    SLOW(goModelLoad(P(path), H(options), P(model)));
}

int32_t lopt_model_from_bytes(const uint8_t *bytes, int64_t bytes_len, const lopt_options *options,
                              lopt_model **model) {
    SLOW(goModelFromBytes(A(bytes), H(options), P(model)));
}

int32_t lopt_model_with(const lopt_model *model, const lopt_options *options, lopt_model **redrawn) {
    SLOW(goModelWith(H(model), H(options), P(redrawn)));
}

int32_t lopt_model_free(lopt_model *model) { QUICK(goModelFree(H(model))); }

int32_t lopt_model_save(const lopt_model *model, const char *path) { SLOW(goModelSave(H(model), P(path))); }

int32_t lopt_model_to_bytes(const lopt_model *model, uint8_t *bytes, int64_t bytes_len, int64_t *length) {
    SLOW(goModelToBytes(H(model), A(bytes), P(length)));
}

int32_t lopt_model_sizes(const lopt_model *model, int64_t *latent_dim, int64_t *size) {
    QUICK(goModelSizes(H(model), P(latent_dim), P(size)));
}

int32_t lopt_model_info(const lopt_model *model, lopt_record **record) { SLOW(goModelInfo(H(model), P(record))); }

int32_t lopt_model_decode(const lopt_model *model, const double *z, int64_t z_len, double *x, int64_t x_len) {
    BATCH(x_len, goModelDecode(H(model), A(z), A(x)));
}

int32_t lopt_model_encode(const lopt_model *model, const double *x, int64_t x_len, double *z, int64_t z_len) {
    SLOW(goModelEncode(H(model), A(x), A(z)));
}

int32_t lopt_model_fit(const lopt_model *model, const double *x, int64_t x_len, double *z, int64_t z_len,
                       double *distance) {
    SLOW(goModelFit(H(model), A(x), A(z), P(distance)));
}

int32_t lopt_model_jacobian(const lopt_model *model, const double *z, int64_t z_len, double *jacobian,
                            int64_t jacobian_len) {
    BATCH(jacobian_len, goModelJacobian(H(model), A(z), A(jacobian)));
}

int32_t lopt_model_jvp(const lopt_model *model, const double *z, int64_t z_len, const double *dz, int64_t dz_len,
                       double *dx, int64_t dx_len) {
    BATCH(dx_len, goModelJVP(H(model), A(z), A(dz), A(dx)));
}

int32_t lopt_model_vjp(const lopt_model *model, const double *z, int64_t z_len, const double *dx, int64_t dx_len,
                       double *dz, int64_t dz_len) {
    BATCH(dx_len, goModelVJP(H(model), A(z), A(dx), A(dz)));
}

int32_t lopt_model_around(const lopt_model *model, const double *x, int64_t x_len, const lopt_options *options,
                          lopt_model **around) {
    SLOW(goModelAround(H(model), A(x), H(options), P(around)));
}

int32_t lopt_model_start(const lopt_model *model, double *z, int64_t z_len, int64_t *length) {
    SLOW(goModelStart(H(model), A(z), P(length)));
}

int32_t lopt_optimizer_create(const lopt_model *model, const lopt_options *options, lopt_optimizer **optimizer) {
    SLOW(goOptimizerCreate(H(model), H(options), P(optimizer)));
}

int32_t lopt_optimizer_create_box(const double *bounds, int64_t bounds_len, const lopt_options *options,
                                  lopt_optimizer **optimizer) {
    SLOW(goOptimizerCreateBox(A(bounds), H(options), P(optimizer)));
}

int32_t lopt_optimizer_resume(const char *journal, int64_t threads, lopt_optimizer **optimizer) {
    SLOW(goOptimizerResume(P(journal), threads, P(optimizer)));
}

int32_t lopt_optimizer_free(lopt_optimizer *optimizer) { SLOW(goOptimizerFree(H(optimizer))); }

int32_t lopt_optimizer_sizes(const lopt_optimizer *optimizer, int64_t *design, int64_t *variables, int64_t *outputs,
                             int64_t *goals) {
    QUICK(goOptimizerSizes(H(optimizer), P(design), P(variables), P(outputs), P(goals)));
}

int32_t lopt_optimizer_model(const lopt_optimizer *optimizer, lopt_model **model) {
    SLOW(goOptimizerModel(H(optimizer), P(model)));
}

int32_t lopt_optimizer_ask(lopt_optimizer *optimizer, int64_t *id, double *x, int64_t x_len, double *z, int64_t z_len) {
    SLOW(goOptimizerAsk(H(optimizer), P(id), A(x), A(z)));
}

int32_t lopt_optimizer_next(lopt_optimizer *optimizer, int64_t maxfev, int64_t *id, double *x, int64_t x_len, double *z,
                            int64_t z_len) {
    SLOW(goOptimizerNext(H(optimizer), maxfev, P(id), A(x), A(z)));
}

int32_t lopt_optimizer_tell(lopt_optimizer *optimizer, int64_t id, const double *outputs, int64_t outputs_len) {
    SLOW(goOptimizerTell(H(optimizer), id, A(outputs)));
}

int32_t lopt_optimizer_flush(lopt_optimizer *optimizer) { SLOW(goOptimizerFlush(H(optimizer))); }

int32_t lopt_optimizer_best(const lopt_optimizer *optimizer, int64_t *id, double *value, double *x, int64_t x_len,
                            double *z, int64_t z_len) {
    SLOW(goOptimizerBest(H(optimizer), P(id), P(value), A(x), A(z)));
}

int32_t lopt_optimizer_fail(lopt_optimizer *optimizer, int64_t id, const char *reason) {
    SLOW(goOptimizerFail(H(optimizer), id, P(reason)));
}

int32_t lopt_optimizer_add(lopt_optimizer *optimizer, const double *z, int64_t z_len, const double *outputs,
                           int64_t outputs_len, int64_t *id) {
    SLOW(goOptimizerAdd(H(optimizer), A(z), A(outputs), P(id)));
}

int32_t lopt_optimizer_abandon(lopt_optimizer *optimizer, int64_t id) { SLOW(goOptimizerAbandon(H(optimizer), id)); }

int32_t lopt_optimizer_withdraw(lopt_optimizer *optimizer, int64_t id) { SLOW(goOptimizerWithdraw(H(optimizer), id)); }

int32_t lopt_optimizer_correct(lopt_optimizer *optimizer, int64_t id, const double *outputs, int64_t outputs_len) {
    SLOW(goOptimizerCorrect(H(optimizer), id, A(outputs)));
}

int32_t lopt_optimizer_predict(const lopt_optimizer *optimizer, const double *z, int64_t z_len, double *mean,
                               int64_t mean_len, double *deviation, int64_t deviation_len) {
    SLOW(goOptimizerPredict(H(optimizer), A(z), A(mean), A(deviation)));
}

int32_t lopt_optimizer_trial(const lopt_optimizer *optimizer, int64_t id, lopt_record **record) {
    SLOW(goOptimizerTrial(H(optimizer), id, P(record)));
}

int32_t lopt_optimizer_pending(const lopt_optimizer *optimizer, lopt_record **record) {
    SLOW(goOptimizerPending(H(optimizer), P(record)));
}

int32_t lopt_optimizer_history(const lopt_optimizer *optimizer, lopt_record **record) {
    SLOW(goOptimizerHistory(H(optimizer), P(record)));
}

int32_t lopt_optimizer_pareto(const lopt_optimizer *optimizer, lopt_record **record) {
    SLOW(goOptimizerPareto(H(optimizer), P(record)));
}

int32_t lopt_optimizer_result(const lopt_optimizer *optimizer, lopt_record **record) {
    SLOW(goOptimizerResult(H(optimizer), P(record)));
}

int32_t lopt_record_free(lopt_record *record) { QUICK(goRecordFree(H(record))); }

int32_t lopt_record_count(const lopt_record *record, const char *path, int64_t *count) {
    QUICK(goRecordCount(H(record), P(path), P(count)));
}

int32_t lopt_record_number(const lopt_record *record, const char *path, double *value) {
    QUICK(goRecordNumber(H(record), P(path), P(value)));
}

int32_t lopt_record_numbers(const lopt_record *record, const char *path, double *values, int64_t values_len,
                            int64_t *length) {
    QUICK(goRecordNumbers(H(record), P(path), A(values), P(length)));
}

int32_t lopt_record_text(const lopt_record *record, const char *path, char *text, int64_t text_len, int64_t *length) {
    QUICK(goRecordText(H(record), P(path), A(text), P(length)));
}

int32_t lopt_data_read(const char *const *paths, int64_t paths_len, const lopt_options *options, lopt_data **data) {
    SLOW(goDataRead(A(paths), H(options), P(data)));
}

int32_t lopt_data_create(const double *values, int64_t values_len, const int64_t *shape, int64_t shape_len,
                         lopt_data **data) {
    SLOW(goDataCreate(A(values), A(shape), P(data)));
}

int32_t lopt_data_borrow(const double *values, int64_t values_len, const int64_t *shape, int64_t shape_len,
                         lopt_data **data) {
    SLOW(goDataBorrow(A(values), A(shape), P(data)));
}

int32_t lopt_data_create_airfoils(const double *xy, int64_t xy_len, const int64_t *points, int64_t points_len,
                                  lopt_data **data) {
    SLOW(goDataCreateAirfoils(A(xy), A(points), P(data)));
}

int32_t lopt_data_free(lopt_data *data) { QUICK(goDataFree(H(data))); }

int32_t lopt_data_set_conditions(lopt_data *data, const double *conditions, int64_t conditions_len) {
    SLOW(goDataSetConditions(H(data), A(conditions)));
}

int32_t lopt_data_set_runs(lopt_data *data, const int64_t *runs, int64_t runs_len) {
    SLOW(goDataSetRuns(H(data), A(runs)));
}

int32_t lopt_data_set_names(lopt_data *data, const char *what, const char *const *names, int64_t names_len) {
    SLOW(goDataSetNames(H(data), P(what), A(names)));
}

int32_t lopt_data_info(const lopt_data *data, lopt_record **record) { SLOW(goDataInfo(H(data), P(record))); }

int32_t lopt_data_values(const lopt_data *data, double *values, int64_t values_len, int64_t *length) {
    SLOW(goDataValues(H(data), A(values), P(length)));
}

int32_t lopt_train(const lopt_data *data, const lopt_options *options, lopt_job **job) {
    SLOW(goTrain(H(data), H(options), P(job)));
}

int32_t lopt_job_poll(lopt_job *job, double seconds, int64_t *done, int64_t *total, int64_t *finished) {
    SLOW(goJobPoll(H(job), seconds, P(done), P(total), P(finished)));
}

int32_t lopt_job_cancel(lopt_job *job) { SLOW(goJobCancel(H(job))); }

int32_t lopt_job_model(lopt_job *job, lopt_model **model) { SLOW(goJobModel(H(job), P(model))); }

int32_t lopt_job_record(lopt_job *job, lopt_record **record) { SLOW(goJobRecord(H(job), P(record))); }

int32_t lopt_job_free(lopt_job *job) { SLOW(goJobFree(H(job))); }

int32_t lopt_frontier(const double *values, int64_t values_len, const int64_t *runs, int64_t runs_len,
                      const double *constraints, int64_t constraints_len, const lopt_options *options, int64_t *rows,
                      int64_t rows_len, int64_t *length) {
    SLOW(goFrontier(A(values), A(runs), A(constraints), H(options), A(rows), P(length)));
}

int32_t lopt_airfoil_read(const char *path, lopt_record **record) { SLOW(goAirfoilRead(P(path), P(record))); }

int32_t lopt_airfoil_normalize(const double *xy, int64_t xy_len, lopt_record **record) {
    SLOW(goAirfoilNormalize(A(xy), P(record)));
}

int32_t lopt_airfoil_write(const double *xy, int64_t xy_len, const char *path, const char *format, const char *title) {
    SLOW(goAirfoilWrite(A(xy), P(path), P(format), P(title)));
}

int32_t lopt_airfoil_naca(double camber, double position, double thickness, double *xy, int64_t xy_len) {
    SLOW(goAirfoilNACA(camber, position, thickness, A(xy)));
}

int32_t lopt_airfoil_resample(const double *xy, int64_t xy_len, double *resampled, int64_t resampled_len) {
    SLOW(goAirfoilResample(A(xy), A(resampled)));
}

int32_t lopt_airfoil_ordinates(const double *xy, int64_t xy_len, const double *stations, int64_t stations_len,
                               double *upper, int64_t upper_len, double *lower, int64_t lower_len) {
    SLOW(goAirfoilOrdinates(A(xy), A(stations), A(upper), A(lower)));
}

int32_t lopt_airfoil_measure(const double *xy, int64_t xy_len, const char *quantity, double station, double *value,
                             double *gradient, int64_t gradient_len) {
    BATCH(xy_len, goAirfoilMeasure(A(xy), P(quantity), station, P(value), A(gradient)));
}
