/* Code generated from latentopt.h by "make generate". DO NOT EDIT. */
#include "_cgo_export.h"

int32_t lopt_version(int64_t *major, int64_t *minor, int64_t *patch) {
    GUARDED(QUICK, goVersion(P(major), P(minor), P(patch)));
}

int32_t lopt_options_create(lopt_options **options) {
    GUARDED(QUICK, goOptionsCreate(P(options)));
}

int32_t lopt_options_free(lopt_options *options) {
    GUARDED(QUICK, goOptionsFree(H(options)));
}

int32_t lopt_options_set_int(lopt_options *options, const char *name, int64_t value) {
    GUARDED(QUICK, goOptionsSetInt(H(options), P(name), value));
}

int32_t lopt_options_set_real(lopt_options *options, const char *name, double value) {
    GUARDED(QUICK, goOptionsSetReal(H(options), P(name), value));
}

int32_t lopt_options_set_text(lopt_options *options, const char *name, const char *value) {
    GUARDED(QUICK, goOptionsSetText(H(options), P(name), P(value)));
}

int32_t lopt_options_set_reals(lopt_options *options, const char *name, const double *values, int64_t values_len) {
    GUARDED(LONG(values) ? SLOW : QUICK, goOptionsSetReals(H(options), P(name), A(values)));
}

int32_t lopt_options_set_texts(lopt_options *options, const char *name, const char *const *values, int64_t values_len) {
    GUARDED(LONG(values) ? SLOW : QUICK, goOptionsSetTexts(H(options), P(name), A(values)));
}

int32_t lopt_list_options(lopt_record **record) {
    GUARDED(QUICK, goListOptions(P(record)));
}

int32_t lopt_model_builtin(const lopt_options *options, lopt_model **model) {
    GUARDED(SLOW, goModelBuiltin(H(options), P(model)));
}

int32_t lopt_model_load(const char *path, const lopt_options *options, lopt_model **model) {
    GUARDED(SLOW, goModelLoad(P(path), H(options), P(model)));
}

int32_t lopt_model_from_bytes(const uint8_t *bytes, int64_t bytes_len, const lopt_options *options,
                              lopt_model **model) {
    GUARDED(SLOW, goModelFromBytes(A(bytes), H(options), P(model)));
}

int32_t lopt_model_with(const lopt_model *model, const lopt_options *options, lopt_model **redrawn) {
    GUARDED(QUICK, goModelWith(H(model), H(options), P(redrawn)));
}

int32_t lopt_model_free(lopt_model *model) {
    GUARDED(QUICK, goModelFree(H(model)));
}

int32_t lopt_model_save(const lopt_model *model, const char *path) {
    GUARDED(QUICK, goModelSave(H(model), P(path)));
}

int32_t lopt_model_to_bytes(const lopt_model *model, uint8_t *bytes, int64_t bytes_len, int64_t *length) {
    GUARDED(SLOW, goModelToBytes(H(model), A(bytes), P(length)));
}

int32_t lopt_model_sizes(const lopt_model *model, int64_t *latent_dim, int64_t *size) {
    GUARDED(QUICK, goModelSizes(H(model), P(latent_dim), P(size)));
}

int32_t lopt_model_info(const lopt_model *model, lopt_record **record) {
    GUARDED(QUICK, goModelInfo(H(model), P(record)));
}

int32_t lopt_model_decode(const lopt_model *model, const double *z, int64_t z_len, double *x, int64_t x_len) {
    GUARDED(LONG(z) || LONG(x) ? SLOW : QUICK, goModelDecode(H(model), A(z), A(x)));
}

int32_t lopt_model_encode(const lopt_model *model, const double *x, int64_t x_len, double *z, int64_t z_len) {
    GUARDED(z_len > 64 || LONG(x) ? SLOW : BRIEF, goModelEncode(H(model), A(x), A(z)));
}

int32_t lopt_model_fit(const lopt_model *model, const double *x, int64_t x_len, double *z, int64_t z_len,
                       double *distance) {
    GUARDED(z_len > 64 || LONG(x) ? SLOW : BRIEF, goModelFit(H(model), A(x), A(z), P(distance)));
}

int32_t lopt_model_jacobian(const lopt_model *model, const double *z, int64_t z_len, double *jacobian,
                            int64_t jacobian_len) {
    GUARDED(LONG(z) || LONG(jacobian) ? SLOW : QUICK, goModelJacobian(H(model), A(z), A(jacobian)));
}

int32_t lopt_model_jvp(const lopt_model *model, const double *z, int64_t z_len, const double *dz, int64_t dz_len,
                       double *dx, int64_t dx_len) {
    GUARDED(LONG(z) || LONG(dz) || LONG(dx) ? SLOW : QUICK, goModelJVP(H(model), A(z), A(dz), A(dx)));
}

int32_t lopt_model_vjp(const lopt_model *model, const double *z, int64_t z_len, const double *dx, int64_t dx_len,
                       double *dz, int64_t dz_len) {
    GUARDED(LONG(z) || LONG(dx) || LONG(dz) ? SLOW : QUICK, goModelVJP(H(model), A(z), A(dx), A(dz)));
}

int32_t lopt_model_around(const lopt_model *model, const double *x, int64_t x_len, const lopt_options *options,
                          lopt_model **around) {
    GUARDED(SLOW, goModelAround(H(model), A(x), H(options), P(around)));
}

int32_t lopt_model_embed(const lopt_model *model, const double *nodes, int64_t nodes_len, const lopt_options *options,
                         lopt_model **embedded) {
    GUARDED(SLOW, goModelEmbed(H(model), A(nodes), H(options), P(embedded)));
}

int32_t lopt_model_outline(const lopt_model *model, lopt_model **outline) {
    GUARDED(QUICK, goModelOutline(H(model), P(outline)));
}

int32_t lopt_model_given(const lopt_model *model, const double *conditions, int64_t conditions_len,
                         lopt_model **given) {
    GUARDED(LONG(conditions) ? SLOW : QUICK, goModelGiven(H(model), A(conditions), P(given)));
}

int32_t lopt_model_predict(const lopt_model *model, const double *conditions, int64_t conditions_len, double *x,
                           int64_t x_len, lopt_record **warnings) {
    GUARDED(SLOW, goModelPredict(H(model), A(conditions), A(x), P(warnings)));
}

int32_t lopt_model_start(const lopt_model *model, double *z, int64_t z_len, int64_t *length) {
    GUARDED(QUICK, goModelStart(H(model), A(z), P(length)));
}

int32_t lopt_optimizer_create(const lopt_model *model, const lopt_options *options, lopt_optimizer **optimizer) {
    GUARDED(SLOW, goOptimizerCreate(H(model), H(options), P(optimizer)));
}

int32_t lopt_optimizer_create_box(const double *bounds, int64_t bounds_len, const lopt_options *options,
                                  lopt_optimizer **optimizer) {
    GUARDED(SLOW, goOptimizerCreateBox(A(bounds), H(options), P(optimizer)));
}

int32_t lopt_optimizer_resume(const char *journal, int64_t threads, lopt_optimizer **optimizer) {
    GUARDED(SLOW, goOptimizerResume(P(journal), threads, P(optimizer)));
}

int32_t lopt_optimizer_widen(const lopt_optimizer *optimizer, const lopt_options *options, lopt_optimizer **wide) {
    GUARDED(SLOW, goOptimizerWiden(H(optimizer), H(options), P(wide)));
}

int32_t lopt_optimizer_free(lopt_optimizer *optimizer) {
    GUARDED(QUICK, goOptimizerFree(H(optimizer)));
}

int32_t lopt_optimizer_sizes(const lopt_optimizer *optimizer, int64_t *design, int64_t *variables, int64_t *outputs,
                             int64_t *goals) {
    GUARDED(QUICK, goOptimizerSizes(H(optimizer), P(design), P(variables), P(outputs), P(goals)));
}

int32_t lopt_optimizer_model(const lopt_optimizer *optimizer, lopt_model **model) {
    GUARDED(QUICK, goOptimizerModel(H(optimizer), P(model)));
}

int32_t lopt_optimizer_ask(lopt_optimizer *optimizer, int64_t *id, double *x, int64_t x_len, double *z, int64_t z_len) {
    GUARDED(SLOW, goOptimizerAsk(H(optimizer), P(id), A(x), A(z)));
}

int32_t lopt_optimizer_next(lopt_optimizer *optimizer, int64_t maxfev, int64_t *id, double *x, int64_t x_len, double *z,
                            int64_t z_len) {
    GUARDED(SLOW, goOptimizerNext(H(optimizer), maxfev, P(id), A(x), A(z)));
}

int32_t lopt_optimizer_tell(lopt_optimizer *optimizer, int64_t id, const double *outputs, int64_t outputs_len) {
    GUARDED(LONG(outputs) ? SLOW : QUICK, goOptimizerTell(H(optimizer), id, A(outputs)));
}

int32_t lopt_optimizer_flush(lopt_optimizer *optimizer) {
    GUARDED(QUICK, goOptimizerFlush(H(optimizer)));
}

int32_t lopt_optimizer_best(const lopt_optimizer *optimizer, int64_t *id, double *value, double *x, int64_t x_len,
                            double *z, int64_t z_len) {
    GUARDED(LONG(x) || LONG(z) ? SLOW : QUICK, goOptimizerBest(H(optimizer), P(id), P(value), A(x), A(z)));
}

int32_t lopt_optimizer_fail(lopt_optimizer *optimizer, int64_t id, const char *reason) {
    GUARDED(QUICK, goOptimizerFail(H(optimizer), id, P(reason)));
}

int32_t lopt_optimizer_add(lopt_optimizer *optimizer, const double *z, int64_t z_len, const double *outputs,
                           int64_t outputs_len, int64_t *id) {
    GUARDED(LONG(z) || LONG(outputs) ? SLOW : QUICK, goOptimizerAdd(H(optimizer), A(z), A(outputs), P(id)));
}

int32_t lopt_optimizer_abandon(lopt_optimizer *optimizer, int64_t id) {
    GUARDED(QUICK, goOptimizerAbandon(H(optimizer), id));
}

int32_t lopt_optimizer_withdraw(lopt_optimizer *optimizer, int64_t id) {
    GUARDED(QUICK, goOptimizerWithdraw(H(optimizer), id));
}

int32_t lopt_optimizer_correct(lopt_optimizer *optimizer, int64_t id, const double *outputs, int64_t outputs_len) {
    GUARDED(LONG(outputs) ? SLOW : QUICK, goOptimizerCorrect(H(optimizer), id, A(outputs)));
}

int32_t lopt_optimizer_predict(const lopt_optimizer *optimizer, const double *z, int64_t z_len, double *mean,
                               int64_t mean_len, double *deviation, int64_t deviation_len) {
    GUARDED(SLOW, goOptimizerPredict(H(optimizer), A(z), A(mean), A(deviation)));
}

int32_t lopt_optimizer_design(const lopt_optimizer *optimizer, int64_t id, double *x, int64_t x_len) {
    GUARDED(LONG(x) ? SLOW : QUICK, goOptimizerDesign(H(optimizer), id, A(x)));
}

int32_t lopt_optimizer_trial(const lopt_optimizer *optimizer, int64_t id, lopt_record **record) {
    GUARDED(QUICK, goOptimizerTrial(H(optimizer), id, P(record)));
}

int32_t lopt_optimizer_pending(const lopt_optimizer *optimizer, lopt_record **record) {
    GUARDED(QUICK, goOptimizerPending(H(optimizer), P(record)));
}

int32_t lopt_optimizer_history(const lopt_optimizer *optimizer, lopt_record **record) {
    GUARDED(QUICK, goOptimizerHistory(H(optimizer), P(record)));
}

int32_t lopt_optimizer_pareto(const lopt_optimizer *optimizer, lopt_record **record) {
    GUARDED(QUICK, goOptimizerPareto(H(optimizer), P(record)));
}

int32_t lopt_optimizer_result(const lopt_optimizer *optimizer, lopt_record **record) {
    GUARDED(QUICK, goOptimizerResult(H(optimizer), P(record)));
}

int32_t lopt_record_free(lopt_record *record) {
    GUARDED(QUICK, goRecordFree(H(record)));
}

int32_t lopt_record_count(const lopt_record *record, const char *path, int64_t *count) {
    GUARDED(QUICK, goRecordCount(H(record), P(path), P(count)));
}

int32_t lopt_record_number(const lopt_record *record, const char *path, double *value) {
    GUARDED(QUICK, goRecordNumber(H(record), P(path), P(value)));
}

int32_t lopt_record_numbers(const lopt_record *record, const char *path, double *values, int64_t values_len,
                            int64_t *length) {
    GUARDED(QUICK, goRecordNumbers(H(record), P(path), A(values), P(length)));
}

int32_t lopt_record_text(const lopt_record *record, const char *path, char *text, int64_t text_len, int64_t *length) {
    GUARDED(QUICK, goRecordText(H(record), P(path), A(text), P(length)));
}

int32_t lopt_data_read(const char *const *paths, int64_t paths_len, const lopt_options *options, lopt_data **data) {
    GUARDED(SLOW, goDataRead(A(paths), H(options), P(data)));
}

int32_t lopt_data_create(const double *values, int64_t values_len, const int64_t *shape, int64_t shape_len,
                         lopt_data **data) {
    GUARDED(LONG(values) || LONG(shape) ? SLOW : QUICK, goDataCreate(A(values), A(shape), P(data)));
}

int32_t lopt_data_borrow(const double *values, int64_t values_len, const int64_t *shape, int64_t shape_len,
                         lopt_data **data) {
    GUARDED(LONG(values) || LONG(shape) ? SLOW : QUICK, goDataBorrow(A(values), A(shape), P(data)));
}

int32_t lopt_data_create_airfoils(const double *xy, int64_t xy_len, const int64_t *points, int64_t points_len,
                                  lopt_data **data) {
    GUARDED(LONG(xy) || LONG(points) ? SLOW : QUICK, goDataCreateAirfoils(A(xy), A(points), P(data)));
}

int32_t lopt_data_free(lopt_data *data) {
    GUARDED(QUICK, goDataFree(H(data)));
}

int32_t lopt_data_set_conditions(lopt_data *data, const double *conditions, int64_t conditions_len) {
    GUARDED(LONG(conditions) ? SLOW : QUICK, goDataSetConditions(H(data), A(conditions)));
}

int32_t lopt_data_set_runs(lopt_data *data, const int64_t *runs, int64_t runs_len) {
    GUARDED(LONG(runs) ? SLOW : QUICK, goDataSetRuns(H(data), A(runs)));
}

int32_t lopt_data_set_names(lopt_data *data, const char *what, const char *const *names, int64_t names_len) {
    GUARDED(LONG(names) ? SLOW : QUICK, goDataSetNames(H(data), P(what), A(names)));
}

int32_t lopt_data_info(const lopt_data *data, lopt_record **record) {
    GUARDED(QUICK, goDataInfo(H(data), P(record)));
}

int32_t lopt_data_values(const lopt_data *data, double *values, int64_t values_len, int64_t *length) {
    GUARDED(QUICK, goDataValues(H(data), A(values), P(length)));
}

int32_t lopt_train(const lopt_data *data, const lopt_options *options, lopt_job **job) {
    GUARDED(SLOW, goTrain(H(data), H(options), P(job)));
}

int32_t lopt_estimate_dimension(const lopt_data *data, const lopt_options *options, lopt_job **job) {
    GUARDED(SLOW, goEstimateDimension(H(data), H(options), P(job)));
}

int32_t lopt_model_evaluate(const lopt_model *model, const lopt_data *data, const lopt_options *options,
                            lopt_job **job) {
    GUARDED(SLOW, goModelEvaluate(H(model), H(data), H(options), P(job)));
}

int32_t lopt_sinkhorn_divergence(const lopt_data *x, const lopt_data *y, const double *x_weights, int64_t x_weights_len,
                                 const double *y_weights, int64_t y_weights_len, const lopt_options *options,
                                 lopt_job **job) {
    GUARDED(SLOW, goSinkhornDivergence(H(x), H(y), A(x_weights), A(y_weights), H(options), P(job)));
}

int32_t lopt_sinkhorn_dependency(const lopt_data *x, const lopt_data *codes, const lopt_options *options,
                                 lopt_job **job) {
    GUARDED(SLOW, goSinkhornDependency(H(x), H(codes), H(options), P(job)));
}

int32_t lopt_job_poll(lopt_job *job, double seconds, int64_t *done, int64_t *total, int64_t *finished) {
    GUARDED(SLOW, goJobPoll(H(job), seconds, P(done), P(total), P(finished)));
}

int32_t lopt_job_cancel(lopt_job *job) {
    GUARDED(SLOW, goJobCancel(H(job)));
}

int32_t lopt_job_model(lopt_job *job, lopt_model **model) {
    GUARDED(SLOW, goJobModel(H(job), P(model)));
}

int32_t lopt_job_record(lopt_job *job, lopt_record **record) {
    GUARDED(SLOW, goJobRecord(H(job), P(record)));
}

int32_t lopt_job_free(lopt_job *job) {
    GUARDED(SLOW, goJobFree(H(job)));
}

int32_t lopt_frontier(const double *values, int64_t values_len, const int64_t *runs, int64_t runs_len,
                      const double *constraints, int64_t constraints_len, const lopt_options *options, int64_t *rows,
                      int64_t rows_len, int64_t *length) {
    GUARDED(LONG(values) || LONG(runs) || LONG(constraints) ? SLOW : QUICK, goFrontier(A(values), A(runs),
            A(constraints), H(options), A(rows), P(length)));
}

int32_t lopt_data_thin(const lopt_data *data, int64_t *rows, int64_t rows_len, int64_t *length) {
    GUARDED(QUICK, goDataThin(H(data), A(rows), P(length)));
}

int32_t lopt_data_read_frontier(const char *const *paths, int64_t paths_len, const lopt_options *options,
                                lopt_data **data) {
    GUARDED(SLOW, goDataReadFrontier(A(paths), H(options), P(data)));
}

int32_t lopt_airfoil_read(const char *path, lopt_record **record) {
    GUARDED(SLOW, goAirfoilRead(P(path), P(record)));
}

int32_t lopt_airfoil_normalize(const double *xy, int64_t xy_len, lopt_record **record) {
    GUARDED(LONG(xy) ? SLOW : QUICK, goAirfoilNormalize(A(xy), P(record)));
}

int32_t lopt_airfoil_write(const double *xy, int64_t xy_len, const char *path, const char *format, const char *title) {
    GUARDED(LONG(xy) ? SLOW : QUICK, goAirfoilWrite(A(xy), P(path), P(format), P(title)));
}

int32_t lopt_airfoil_naca(double camber, double position, double thickness, double *xy, int64_t xy_len) {
    GUARDED(LONG(xy) ? SLOW : QUICK, goAirfoilNACA(camber, position, thickness, A(xy)));
}

int32_t lopt_airfoil_resample(const double *xy, int64_t xy_len, double *resampled, int64_t resampled_len) {
    GUARDED(LONG(xy) || LONG(resampled) ? SLOW : QUICK, goAirfoilResample(A(xy), A(resampled)));
}

int32_t lopt_airfoil_ordinates(const double *xy, int64_t xy_len, const double *stations, int64_t stations_len,
                               double *upper, int64_t upper_len, double *lower, int64_t lower_len) {
    GUARDED(LONG(xy) || LONG(stations) || LONG(upper) || LONG(lower) ? SLOW : QUICK, goAirfoilOrdinates(A(xy),
            A(stations), A(upper), A(lower)));
}

int32_t lopt_airfoil_measure(const double *xy, int64_t xy_len, const char *quantity, double station, double *value,
                             double *gradient, int64_t gradient_len) {
    GUARDED(LONG(xy) || LONG(gradient) ? SLOW : QUICK, goAirfoilMeasure(A(xy), P(quantity), station, P(value),
            A(gradient)));
}
