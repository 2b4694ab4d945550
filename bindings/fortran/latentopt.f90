! Code generated from latentopt.h by "make generate". DO NOT EDIT.
!
! latentopt for standard Fortran 2008. Compile this file with your program, and link with -llatentopt.
!
! latentopt.h is the manual. Its lopt_model_decode(model, z, z_len, x, x_len) is call model%decode(z, x) here:
!   - Arrays bring their own lengths, and results of unknown size are allocatable.
!   - A design is a row x(size) or a grid such as xy(2, points). A batch adds a last dimension.
!   - Options are optional, and come after the required arguments.
!   - Every call ends in the optional stat and errmsg. As with allocate, a failure with no stat stops the program.
!   - Objects are freed by call object%free(). Assignment copies the handle, not the object.
module latentopt
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env, only: error_unit
  implicit none
  private

  public :: lopt_version, lopt_list_options, lopt_train, lopt_estimate_dimension, lopt_sinkhorn_divergence, &
    lopt_sinkhorn_dependency, lopt_frontier, lopt_airfoil_read, lopt_airfoil_normalize, lopt_airfoil_write, &
    lopt_airfoil_naca, lopt_airfoil_resample, lopt_airfoil_ordinates, lopt_airfoil_measure

  integer, parameter, public :: LOPT_OK = 0, LOPT_ERROR_INPUT = -1, LOPT_ERROR_HANDLE = -2, &
    LOPT_ERROR_NOT_FOUND = -3, LOPT_ERROR_IO = -4, LOPT_ERROR_DAMAGED = -5, LOPT_ERROR_CANCELLED = -6, &
    LOPT_ERROR_FORKED = -7, LOPT_ERROR_INTERNAL = -8

  ! A quiet NaN: the output of a failed run. Made from its bits, so that no floating-point trap fires.
  integer(c_int64_t), parameter :: nan_bits = 2047_c_int64_t * 2_c_int64_t**52 + 2_c_int64_t**51
  real(c_double), parameter, public :: LOPT_FAILED = transfer(nan_bits, 1.0_c_double)

  type, public :: lopt_options
    private
    type(c_ptr) :: handle = c_null_ptr
  contains
    procedure :: create => options_create
    procedure :: free => options_free
    procedure :: set_int => options_set_int
    procedure :: set_real => options_set_real
    procedure :: set_text => options_set_text
    procedure :: set_reals => options_set_reals
    procedure :: set_texts => options_set_texts
    procedure :: set_logical => options_set_logical
    generic :: set => set_int, set_real, set_text, set_reals, set_texts, set_logical
  end type

  type, public :: lopt_model
    private
    type(c_ptr) :: handle = c_null_ptr
  contains
    procedure :: builtin => model_builtin
    procedure :: load => model_load
    procedure :: from_bytes => model_from_bytes
    procedure :: with => model_with
    procedure :: free => model_free
    procedure :: save => model_save
    procedure :: to_bytes => model_to_bytes
    procedure :: sizes => model_sizes
    procedure :: info => model_info
    procedure, private :: model_decode_row, model_decode_rows, model_decode_grid, model_decode_grids
    generic :: decode => model_decode_row, model_decode_rows, model_decode_grid, model_decode_grids
    procedure, private :: model_encode_row, model_encode_rows, model_encode_grid, model_encode_grids
    generic :: encode => model_encode_row, model_encode_rows, model_encode_grid, model_encode_grids
    procedure, private :: model_fit_row, model_fit_grid
    generic :: fit => model_fit_row, model_fit_grid
    procedure, private :: model_jacobian_row, model_jacobian_rows, model_jacobian_grid, model_jacobian_grids
    generic :: jacobian => model_jacobian_row, model_jacobian_rows, model_jacobian_grid, model_jacobian_grids
    procedure, private :: model_jvp_row, model_jvp_rows, model_jvp_grid, model_jvp_grids
    generic :: jvp => model_jvp_row, model_jvp_rows, model_jvp_grid, model_jvp_grids
    procedure, private :: model_vjp_row, model_vjp_rows, model_vjp_grid, model_vjp_grids
    generic :: vjp => model_vjp_row, model_vjp_rows, model_vjp_grid, model_vjp_grids
    procedure, private :: model_around_row, model_around_grid
    generic :: around => model_around_row, model_around_grid
    procedure :: embed => model_embed
    procedure :: outline => model_outline
    procedure :: given => model_given
    procedure, private :: model_predict_row, model_predict_rows, model_predict_grid, model_predict_grids
    generic :: predict => model_predict_row, model_predict_rows, model_predict_grid, model_predict_grids
    procedure :: start => model_start
    procedure :: evaluate => model_evaluate
  end type

  type, public :: lopt_optimizer
    private
    type(c_ptr) :: handle = c_null_ptr
  contains
    procedure :: create => optimizer_create
    procedure :: create_box => optimizer_create_box
    procedure :: resume => optimizer_resume
    procedure :: widen => optimizer_widen
    procedure :: free => optimizer_free
    procedure :: sizes => optimizer_sizes
    procedure :: model => optimizer_model
    procedure, private :: optimizer_ask_row, optimizer_ask_grid
    generic :: ask => optimizer_ask_row, optimizer_ask_grid
    procedure, private :: optimizer_next_row, optimizer_next_grid
    generic :: next => optimizer_next_row, optimizer_next_grid
    procedure :: tell => optimizer_tell
    procedure :: flush => optimizer_flush
    procedure, private :: optimizer_best_row, optimizer_best_grid
    generic :: best => optimizer_best_row, optimizer_best_grid
    procedure :: fail => optimizer_fail
    procedure :: add => optimizer_add
    procedure :: abandon => optimizer_abandon
    procedure :: withdraw => optimizer_withdraw
    procedure :: correct => optimizer_correct
    procedure :: predict => optimizer_predict
    procedure, private :: optimizer_design_row, optimizer_design_grid
    generic :: design => optimizer_design_row, optimizer_design_grid
    procedure :: trial => optimizer_trial
    procedure :: pending => optimizer_pending
    procedure :: history => optimizer_history
    procedure :: pareto => optimizer_pareto
    procedure :: result => optimizer_result
    procedure, private :: minimize_row, minimize_grid
    generic :: minimize => minimize_row, minimize_grid
  end type

  type, public :: lopt_record
    private
    type(c_ptr) :: handle = c_null_ptr
  contains
    procedure :: free => record_free
    procedure :: count => record_count
    procedure :: number => record_number
    procedure :: numbers => record_numbers
    procedure :: text => record_text
  end type

  type, public :: lopt_data
    private
    type(c_ptr) :: handle = c_null_ptr
  contains
    procedure :: read => data_read
    procedure :: create_airfoils => data_create_airfoils
    procedure :: free => data_free
    procedure :: set_conditions => data_set_conditions
    procedure :: set_runs => data_set_runs
    procedure :: set_names => data_set_names
    procedure :: info => data_info
    procedure :: values => data_values
    procedure :: thin => data_thin
    procedure :: read_frontier => data_read_frontier
    procedure, private :: data_of_rows, data_of_grids
    generic :: create => data_of_rows, data_of_grids
  end type

  type, public :: lopt_job
    private
    type(c_ptr) :: handle = c_null_ptr
  contains
    procedure :: poll => job_poll
    procedure :: cancel => job_cancel
    procedure :: model => job_model
    procedure :: record => job_record
    procedure :: free => job_free
  end type

  ! The objective of optimizer%minimize sets the outputs, which start as LOPT_FAILED.
  abstract interface
    subroutine row_objective(x, z, outputs)
      import
      real(c_double), intent(in) :: x(:), z(:)
      real(c_double), intent(inout) :: outputs(:)
    end subroutine
    subroutine grid_objective(x, z, outputs)
      import
      real(c_double), intent(in) :: x(:, :), z(:)
      real(c_double), intent(inout) :: outputs(:)
    end subroutine
  end interface

  ! An optional array, as C takes it.
  type :: span
    type(c_ptr) :: address = c_null_ptr
    integer(c_int64_t) :: length = 0
  end type

  ! A list of strings, as C takes it.
  type :: strings
    character(kind=c_char), allocatable :: text(:, :)
    type(c_ptr), allocatable :: items(:)
  end type

  interface
    function c_last_error() bind(C, name="lopt_last_error") result(message)
      import
      type(c_ptr) :: message
    end function
    function c_strlen(text) bind(C, name="strlen") result(length)
      import
      type(c_ptr), value :: text
      integer(c_size_t) :: length
    end function
    function c_version(major, minor, patch) &
        bind(C, name="lopt_version") result(status)
      import
      integer(c_int32_t) :: status
      integer(c_int64_t) :: major
      integer(c_int64_t) :: minor
      integer(c_int64_t) :: patch
    end function
    function c_options_create(options) &
        bind(C, name="lopt_options_create") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr) :: options
    end function
    function c_options_free(options) &
        bind(C, name="lopt_options_free") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: options
    end function
    function c_options_set_int(options, name, value) &
        bind(C, name="lopt_options_set_int") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: options
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int64_t), value :: value
    end function
    function c_options_set_real(options, name, value) &
        bind(C, name="lopt_options_set_real") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: options
      character(kind=c_char), intent(in) :: name(*)
      real(c_double), value :: value
    end function
    function c_options_set_text(options, name, value) &
        bind(C, name="lopt_options_set_text") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: options
      character(kind=c_char), intent(in) :: name(*)
      character(kind=c_char), intent(in) :: value(*)
    end function
    function c_options_set_reals(options, name, values, values_len) &
        bind(C, name="lopt_options_set_reals") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: options
      character(kind=c_char), intent(in) :: name(*)
      real(c_double), intent(in) :: values(*)
      integer(c_int64_t), value :: values_len
    end function
    function c_options_set_texts(options, name, values, values_len) &
        bind(C, name="lopt_options_set_texts") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: options
      character(kind=c_char), intent(in) :: name(*)
      type(c_ptr), intent(in) :: values(*)
      integer(c_int64_t), value :: values_len
    end function
    function c_list_options(record) &
        bind(C, name="lopt_list_options") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr) :: record
    end function
    function c_model_builtin(options, model) &
        bind(C, name="lopt_model_builtin") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: options
      type(c_ptr) :: model
    end function
    function c_model_load(path, options, model) &
        bind(C, name="lopt_model_load") result(status)
      import
      integer(c_int32_t) :: status
      character(kind=c_char), intent(in) :: path(*)
      type(c_ptr), value :: options
      type(c_ptr) :: model
    end function
    function c_model_from_bytes(bytes, bytes_len, options, model) &
        bind(C, name="lopt_model_from_bytes") result(status)
      import
      integer(c_int32_t) :: status
      integer(c_int8_t), intent(in) :: bytes(*)
      integer(c_int64_t), value :: bytes_len
      type(c_ptr), value :: options
      type(c_ptr) :: model
    end function
    function c_model_with(model, options, redrawn) &
        bind(C, name="lopt_model_with") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
      type(c_ptr), value :: options
      type(c_ptr) :: redrawn
    end function
    function c_model_free(model) &
        bind(C, name="lopt_model_free") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
    end function
    function c_model_save(model, path) &
        bind(C, name="lopt_model_save") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
      character(kind=c_char), intent(in) :: path(*)
    end function
    function c_model_to_bytes(model, bytes, bytes_len, length) &
        bind(C, name="lopt_model_to_bytes") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
      type(c_ptr), value :: bytes
      integer(c_int64_t), value :: bytes_len
      integer(c_int64_t) :: length
    end function
    function c_model_sizes(model, latent_dim, size) &
        bind(C, name="lopt_model_sizes") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
      integer(c_int64_t) :: latent_dim
      integer(c_int64_t) :: size
    end function
    function c_model_info(model, record) &
        bind(C, name="lopt_model_info") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
      type(c_ptr) :: record
    end function
    function c_model_decode(model, z, z_len, x, x_len) &
        bind(C, name="lopt_model_decode") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
      real(c_double), intent(in) :: z(*)
      integer(c_int64_t), value :: z_len
      real(c_double) :: x(*)
      integer(c_int64_t), value :: x_len
    end function
    function c_model_encode(model, x, x_len, z, z_len) &
        bind(C, name="lopt_model_encode") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
      real(c_double), intent(in) :: x(*)
      integer(c_int64_t), value :: x_len
      real(c_double) :: z(*)
      integer(c_int64_t), value :: z_len
    end function
    function c_model_fit(model, x, x_len, z, z_len, distance) &
        bind(C, name="lopt_model_fit") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
      real(c_double), intent(in) :: x(*)
      integer(c_int64_t), value :: x_len
      real(c_double) :: z(*)
      integer(c_int64_t), value :: z_len
      real(c_double) :: distance
    end function
    function c_model_jacobian(model, z, z_len, jacobian, jacobian_len) &
        bind(C, name="lopt_model_jacobian") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
      real(c_double), intent(in) :: z(*)
      integer(c_int64_t), value :: z_len
      real(c_double) :: jacobian(*)
      integer(c_int64_t), value :: jacobian_len
    end function
    function c_model_jvp(model, z, z_len, dz, dz_len, dx, dx_len) &
        bind(C, name="lopt_model_jvp") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
      real(c_double), intent(in) :: z(*)
      integer(c_int64_t), value :: z_len
      real(c_double), intent(in) :: dz(*)
      integer(c_int64_t), value :: dz_len
      real(c_double) :: dx(*)
      integer(c_int64_t), value :: dx_len
    end function
    function c_model_vjp(model, z, z_len, dx, dx_len, dz, dz_len) &
        bind(C, name="lopt_model_vjp") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
      real(c_double), intent(in) :: z(*)
      integer(c_int64_t), value :: z_len
      real(c_double), intent(in) :: dx(*)
      integer(c_int64_t), value :: dx_len
      real(c_double) :: dz(*)
      integer(c_int64_t), value :: dz_len
    end function
    function c_model_around(model, x, x_len, options, around) &
        bind(C, name="lopt_model_around") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
      real(c_double), intent(in) :: x(*)
      integer(c_int64_t), value :: x_len
      type(c_ptr), value :: options
      type(c_ptr) :: around
    end function
    function c_model_embed(model, nodes, nodes_len, options, embedded) &
        bind(C, name="lopt_model_embed") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
      real(c_double), intent(in) :: nodes(*)
      integer(c_int64_t), value :: nodes_len
      type(c_ptr), value :: options
      type(c_ptr) :: embedded
    end function
    function c_model_outline(model, outline) &
        bind(C, name="lopt_model_outline") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
      type(c_ptr) :: outline
    end function
    function c_model_given(model, conditions, conditions_len, given) &
        bind(C, name="lopt_model_given") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
      real(c_double), intent(in) :: conditions(*)
      integer(c_int64_t), value :: conditions_len
      type(c_ptr) :: given
    end function
    function c_model_predict(model, conditions, conditions_len, x, x_len, &
        warnings) &
        bind(C, name="lopt_model_predict") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
      real(c_double), intent(in) :: conditions(*)
      integer(c_int64_t), value :: conditions_len
      real(c_double) :: x(*)
      integer(c_int64_t), value :: x_len
      type(c_ptr) :: warnings
    end function
    function c_model_start(model, z, z_len, length) &
        bind(C, name="lopt_model_start") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
      type(c_ptr), value :: z
      integer(c_int64_t), value :: z_len
      integer(c_int64_t) :: length
    end function
    function c_optimizer_create(model, options, optimizer) &
        bind(C, name="lopt_optimizer_create") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
      type(c_ptr), value :: options
      type(c_ptr) :: optimizer
    end function
    function c_optimizer_create_box(bounds, bounds_len, options, &
        optimizer) &
        bind(C, name="lopt_optimizer_create_box") result(status)
      import
      integer(c_int32_t) :: status
      real(c_double), intent(in) :: bounds(*)
      integer(c_int64_t), value :: bounds_len
      type(c_ptr), value :: options
      type(c_ptr) :: optimizer
    end function
    function c_optimizer_resume(journal, threads, optimizer) &
        bind(C, name="lopt_optimizer_resume") result(status)
      import
      integer(c_int32_t) :: status
      character(kind=c_char), intent(in) :: journal(*)
      integer(c_int64_t), value :: threads
      type(c_ptr) :: optimizer
    end function
    function c_optimizer_widen(optimizer, options, wide) &
        bind(C, name="lopt_optimizer_widen") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
      type(c_ptr), value :: options
      type(c_ptr) :: wide
    end function
    function c_optimizer_free(optimizer) &
        bind(C, name="lopt_optimizer_free") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
    end function
    function c_optimizer_sizes(optimizer, design, variables, outputs, &
        goals) &
        bind(C, name="lopt_optimizer_sizes") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
      integer(c_int64_t) :: design
      integer(c_int64_t) :: variables
      integer(c_int64_t) :: outputs
      integer(c_int64_t) :: goals
    end function
    function c_optimizer_model(optimizer, model) &
        bind(C, name="lopt_optimizer_model") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
      type(c_ptr) :: model
    end function
    function c_optimizer_ask(optimizer, id, x, x_len, z, z_len) &
        bind(C, name="lopt_optimizer_ask") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
      integer(c_int64_t) :: id
      real(c_double) :: x(*)
      integer(c_int64_t), value :: x_len
      type(c_ptr), value :: z
      integer(c_int64_t), value :: z_len
    end function
    function c_optimizer_next(optimizer, maxfev, id, x, x_len, z, z_len) &
        bind(C, name="lopt_optimizer_next") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
      integer(c_int64_t), value :: maxfev
      integer(c_int64_t) :: id
      real(c_double) :: x(*)
      integer(c_int64_t), value :: x_len
      type(c_ptr), value :: z
      integer(c_int64_t), value :: z_len
    end function
    function c_optimizer_tell(optimizer, id, outputs, outputs_len) &
        bind(C, name="lopt_optimizer_tell") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
      integer(c_int64_t), value :: id
      real(c_double), intent(in) :: outputs(*)
      integer(c_int64_t), value :: outputs_len
    end function
    function c_optimizer_flush(optimizer) &
        bind(C, name="lopt_optimizer_flush") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
    end function
    function c_optimizer_best(optimizer, id, value, x, x_len, z, z_len) &
        bind(C, name="lopt_optimizer_best") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
      integer(c_int64_t) :: id
      real(c_double) :: value
      real(c_double) :: x(*)
      integer(c_int64_t), value :: x_len
      type(c_ptr), value :: z
      integer(c_int64_t), value :: z_len
    end function
    function c_optimizer_fail(optimizer, id, reason) &
        bind(C, name="lopt_optimizer_fail") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
      integer(c_int64_t), value :: id
      character(kind=c_char), intent(in) :: reason(*)
    end function
    function c_optimizer_add(optimizer, z, z_len, outputs, outputs_len, &
        id) &
        bind(C, name="lopt_optimizer_add") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
      real(c_double), intent(in) :: z(*)
      integer(c_int64_t), value :: z_len
      real(c_double), intent(in) :: outputs(*)
      integer(c_int64_t), value :: outputs_len
      integer(c_int64_t) :: id
    end function
    function c_optimizer_abandon(optimizer, id) &
        bind(C, name="lopt_optimizer_abandon") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
      integer(c_int64_t), value :: id
    end function
    function c_optimizer_withdraw(optimizer, id) &
        bind(C, name="lopt_optimizer_withdraw") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
      integer(c_int64_t), value :: id
    end function
    function c_optimizer_correct(optimizer, id, outputs, outputs_len) &
        bind(C, name="lopt_optimizer_correct") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
      integer(c_int64_t), value :: id
      real(c_double), intent(in) :: outputs(*)
      integer(c_int64_t), value :: outputs_len
    end function
    function c_optimizer_predict(optimizer, z, z_len, mean, mean_len, deviation, &
        deviation_len) &
        bind(C, name="lopt_optimizer_predict") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
      real(c_double), intent(in) :: z(*)
      integer(c_int64_t), value :: z_len
      real(c_double) :: mean(*)
      integer(c_int64_t), value :: mean_len
      real(c_double) :: deviation(*)
      integer(c_int64_t), value :: deviation_len
    end function
    function c_optimizer_design(optimizer, id, x, x_len) &
        bind(C, name="lopt_optimizer_design") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
      integer(c_int64_t), value :: id
      real(c_double) :: x(*)
      integer(c_int64_t), value :: x_len
    end function
    function c_optimizer_trial(optimizer, id, record) &
        bind(C, name="lopt_optimizer_trial") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
      integer(c_int64_t), value :: id
      type(c_ptr) :: record
    end function
    function c_optimizer_pending(optimizer, record) &
        bind(C, name="lopt_optimizer_pending") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
      type(c_ptr) :: record
    end function
    function c_optimizer_history(optimizer, record) &
        bind(C, name="lopt_optimizer_history") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
      type(c_ptr) :: record
    end function
    function c_optimizer_pareto(optimizer, record) &
        bind(C, name="lopt_optimizer_pareto") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
      type(c_ptr) :: record
    end function
    function c_optimizer_result(optimizer, record) &
        bind(C, name="lopt_optimizer_result") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: optimizer
      type(c_ptr) :: record
    end function
    function c_record_free(record) &
        bind(C, name="lopt_record_free") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: record
    end function
    function c_record_count(record, path, count) &
        bind(C, name="lopt_record_count") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: record
      character(kind=c_char), intent(in) :: path(*)
      integer(c_int64_t) :: count
    end function
    function c_record_number(record, path, value) &
        bind(C, name="lopt_record_number") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: record
      character(kind=c_char), intent(in) :: path(*)
      real(c_double) :: value
    end function
    function c_record_numbers(record, path, values, values_len, length) &
        bind(C, name="lopt_record_numbers") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: record
      character(kind=c_char), intent(in) :: path(*)
      type(c_ptr), value :: values
      integer(c_int64_t), value :: values_len
      integer(c_int64_t) :: length
    end function
    function c_record_text(record, path, text, text_len, length) &
        bind(C, name="lopt_record_text") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: record
      character(kind=c_char), intent(in) :: path(*)
      type(c_ptr), value :: text
      integer(c_int64_t), value :: text_len
      integer(c_int64_t) :: length
    end function
    function c_data_read(paths, paths_len, options, data) &
        bind(C, name="lopt_data_read") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), intent(in) :: paths(*)
      integer(c_int64_t), value :: paths_len
      type(c_ptr), value :: options
      type(c_ptr) :: data
    end function
    function c_data_create(values, values_len, shape, shape_len, data) &
        bind(C, name="lopt_data_create") result(status)
      import
      integer(c_int32_t) :: status
      real(c_double), intent(in) :: values(*)
      integer(c_int64_t), value :: values_len
      integer(c_int64_t), intent(in) :: shape(*)
      integer(c_int64_t), value :: shape_len
      type(c_ptr) :: data
    end function
    function c_data_create_airfoils(xy, xy_len, points, points_len, &
        data) &
        bind(C, name="lopt_data_create_airfoils") result(status)
      import
      integer(c_int32_t) :: status
      real(c_double), intent(in) :: xy(*)
      integer(c_int64_t), value :: xy_len
      integer(c_int64_t), intent(in) :: points(*)
      integer(c_int64_t), value :: points_len
      type(c_ptr) :: data
    end function
    function c_data_free(data) &
        bind(C, name="lopt_data_free") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: data
    end function
    function c_data_set_conditions(data, conditions, &
        conditions_len) &
        bind(C, name="lopt_data_set_conditions") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: data
      real(c_double), intent(in) :: conditions(*)
      integer(c_int64_t), value :: conditions_len
    end function
    function c_data_set_runs(data, runs, runs_len) &
        bind(C, name="lopt_data_set_runs") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: data
      integer(c_int64_t), intent(in) :: runs(*)
      integer(c_int64_t), value :: runs_len
    end function
    function c_data_set_names(data, what, names, names_len) &
        bind(C, name="lopt_data_set_names") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: data
      character(kind=c_char), intent(in) :: what(*)
      type(c_ptr), intent(in) :: names(*)
      integer(c_int64_t), value :: names_len
    end function
    function c_data_info(data, record) &
        bind(C, name="lopt_data_info") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: data
      type(c_ptr) :: record
    end function
    function c_data_values(data, values, values_len, length) &
        bind(C, name="lopt_data_values") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: data
      type(c_ptr), value :: values
      integer(c_int64_t), value :: values_len
      integer(c_int64_t) :: length
    end function
    function c_train(data, options, job) &
        bind(C, name="lopt_train") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: data
      type(c_ptr), value :: options
      type(c_ptr) :: job
    end function
    function c_estimate_dimension(data, options, job) &
        bind(C, name="lopt_estimate_dimension") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: data
      type(c_ptr), value :: options
      type(c_ptr) :: job
    end function
    function c_model_evaluate(model, data, options, job) &
        bind(C, name="lopt_model_evaluate") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: model
      type(c_ptr), value :: data
      type(c_ptr), value :: options
      type(c_ptr) :: job
    end function
    function c_sinkhorn_divergence(x, y, x_weights, x_weights_len, y_weights, y_weights_len, options, &
        job) &
        bind(C, name="lopt_sinkhorn_divergence") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: x
      type(c_ptr), value :: y
      type(c_ptr), value :: x_weights
      integer(c_int64_t), value :: x_weights_len
      type(c_ptr), value :: y_weights
      integer(c_int64_t), value :: y_weights_len
      type(c_ptr), value :: options
      type(c_ptr) :: job
    end function
    function c_sinkhorn_dependency(x, codes, options, job) &
        bind(C, name="lopt_sinkhorn_dependency") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: x
      type(c_ptr), value :: codes
      type(c_ptr), value :: options
      type(c_ptr) :: job
    end function
    function c_job_poll(job, seconds, done, total, finished) &
        bind(C, name="lopt_job_poll") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: job
      real(c_double), value :: seconds
      integer(c_int64_t) :: done
      integer(c_int64_t) :: total
      integer(c_int64_t) :: finished
    end function
    function c_job_cancel(job) &
        bind(C, name="lopt_job_cancel") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: job
    end function
    function c_job_model(job, model) &
        bind(C, name="lopt_job_model") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: job
      type(c_ptr) :: model
    end function
    function c_job_record(job, record) &
        bind(C, name="lopt_job_record") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: job
      type(c_ptr) :: record
    end function
    function c_job_free(job) &
        bind(C, name="lopt_job_free") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: job
    end function
    function c_frontier(values, values_len, runs, runs_len, constraints, constraints_len, options, rows, rows_len, &
        length) &
        bind(C, name="lopt_frontier") result(status)
      import
      integer(c_int32_t) :: status
      real(c_double), intent(in) :: values(*)
      integer(c_int64_t), value :: values_len
      integer(c_int64_t), intent(in) :: runs(*)
      integer(c_int64_t), value :: runs_len
      type(c_ptr), value :: constraints
      integer(c_int64_t), value :: constraints_len
      type(c_ptr), value :: options
      type(c_ptr), value :: rows
      integer(c_int64_t), value :: rows_len
      integer(c_int64_t) :: length
    end function
    function c_data_thin(data, rows, rows_len, length) &
        bind(C, name="lopt_data_thin") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), value :: data
      type(c_ptr), value :: rows
      integer(c_int64_t), value :: rows_len
      integer(c_int64_t) :: length
    end function
    function c_data_read_frontier(paths, paths_len, options, data) &
        bind(C, name="lopt_data_read_frontier") result(status)
      import
      integer(c_int32_t) :: status
      type(c_ptr), intent(in) :: paths(*)
      integer(c_int64_t), value :: paths_len
      type(c_ptr), value :: options
      type(c_ptr) :: data
    end function
    function c_airfoil_read(path, record) &
        bind(C, name="lopt_airfoil_read") result(status)
      import
      integer(c_int32_t) :: status
      character(kind=c_char), intent(in) :: path(*)
      type(c_ptr) :: record
    end function
    function c_airfoil_normalize(xy, xy_len, record) &
        bind(C, name="lopt_airfoil_normalize") result(status)
      import
      integer(c_int32_t) :: status
      real(c_double), intent(in) :: xy(*)
      integer(c_int64_t), value :: xy_len
      type(c_ptr) :: record
    end function
    function c_airfoil_write(xy, xy_len, path, format, title) &
        bind(C, name="lopt_airfoil_write") result(status)
      import
      integer(c_int32_t) :: status
      real(c_double), intent(in) :: xy(*)
      integer(c_int64_t), value :: xy_len
      character(kind=c_char), intent(in) :: path(*)
      character(kind=c_char), intent(in) :: format(*)
      character(kind=c_char), intent(in) :: title(*)
    end function
    function c_airfoil_naca(camber, position, thickness, xy, xy_len) &
        bind(C, name="lopt_airfoil_naca") result(status)
      import
      integer(c_int32_t) :: status
      real(c_double), value :: camber
      real(c_double), value :: position
      real(c_double), value :: thickness
      real(c_double) :: xy(*)
      integer(c_int64_t), value :: xy_len
    end function
    function c_airfoil_resample(xy, xy_len, resampled, resampled_len) &
        bind(C, name="lopt_airfoil_resample") result(status)
      import
      integer(c_int32_t) :: status
      real(c_double), intent(in) :: xy(*)
      integer(c_int64_t), value :: xy_len
      real(c_double) :: resampled(*)
      integer(c_int64_t), value :: resampled_len
    end function
    function c_airfoil_ordinates(xy, xy_len, stations, stations_len, upper, upper_len, lower, &
        lower_len) &
        bind(C, name="lopt_airfoil_ordinates") result(status)
      import
      integer(c_int32_t) :: status
      real(c_double), intent(in) :: xy(*)
      integer(c_int64_t), value :: xy_len
      real(c_double), intent(in) :: stations(*)
      integer(c_int64_t), value :: stations_len
      real(c_double) :: upper(*)
      integer(c_int64_t), value :: upper_len
      real(c_double) :: lower(*)
      integer(c_int64_t), value :: lower_len
    end function
    function c_airfoil_measure(xy, xy_len, quantity, station, value, gradient, &
        gradient_len) &
        bind(C, name="lopt_airfoil_measure") result(status)
      import
      integer(c_int32_t) :: status
      real(c_double), intent(in) :: xy(*)
      integer(c_int64_t), value :: xy_len
      character(kind=c_char), intent(in) :: quantity(*)
      real(c_double), value :: station
      real(c_double) :: value
      type(c_ptr), value :: gradient
      integer(c_int64_t), value :: gradient_len
    end function
  end interface

contains

  subroutine conclude(status, stat, errmsg)
    integer(c_int32_t), intent(in) :: status
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    character(kind=c_char), pointer :: message(:)
    if (present(stat)) stat = LOPT_OK
    if (status == LOPT_OK) return
    call c_f_pointer(c_last_error(), message, [c_strlen(c_last_error()) + 1])
    call raise(int(status), from_c(message), stat, errmsg)
  end subroutine

  subroutine raise(status, message, stat, errmsg)
    integer, intent(in) :: status
    character(*), intent(in) :: message
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    if (present(errmsg)) errmsg = message
    if (present(stat)) then
      stat = status
    else
      write (error_unit, '(2a)') "latentopt: ", message
      error stop 1
    end if
  end subroutine

  ! Refuses xy(points, 2), which has the right length and would be read in the wrong order.
  logical function transposed(name, rows, columns, stat, errmsg)
    character(*), intent(in) :: name
    integer, intent(in) :: rows, columns
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    transposed = rows > 3 .and. columns == 2
    if (transposed) call raise(LOPT_ERROR_INPUT, name // " has shape (n, 2), and pairs go in (2, n)", stat, errmsg)
  end function

  ! The characters before the final null.
  function from_c(characters) result(text)
    character(kind=c_char), intent(in) :: characters(:)
    character(max(0, size(characters) - 1)) :: text
    integer :: i
    do i = 1, len(text)
      text(i:i) = characters(i)
    end do
  end function

  subroutine gather(list, texts)
    type(strings), intent(out), target :: list
    character(*), intent(in) :: texts(:)
    integer :: i
    allocate (list%text(len(texts) + 1, size(texts)), list%items(size(texts)))
    do i = 1, size(texts)
      list%text(:len_trim(texts(i)) + 1, i) = transfer(trim(texts(i)) // c_null_char, list%text)
      list%items(i) = c_loc(list%text(1, i))
    end do
  end subroutine

  type(c_ptr) function or_defaults(options)
    type(lopt_options), intent(in), optional :: options
    or_defaults = c_null_ptr
    if (present(options)) or_defaults = options%handle
  end function

  subroutine options_set_logical(options, name, value, stat, errmsg)
    class(lopt_options), intent(in) :: options
    character(*), intent(in) :: name
    logical, intent(in) :: value
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    call options%set_int(name, merge(1, 0, value), stat, errmsg)
  end subroutine

  ! A copy of values(size, n).
  subroutine data_of_rows(data, values, stat, errmsg)
    class(lopt_data), intent(out) :: data
    real(c_double), intent(in) :: values(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: n(2)
    n = shape(values, c_int64_t)
    call conclude(c_data_create(values, product(n), [n(2), n(1)], 2_c_int64_t, data%handle), stat, errmsg)
  end subroutine

  ! A copy of values(2, points, n), or of other grids.
  subroutine data_of_grids(data, values, stat, errmsg)
    class(lopt_data), intent(out) :: data
    real(c_double), intent(in) :: values(:, :, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: n(3)
    n = shape(values, c_int64_t)
    call conclude(c_data_create(values, product(n), [n(3), n(2), n(1)], 3_c_int64_t, data%handle), stat, errmsg)
  end subroutine

  recursive subroutine minimize_row(optimizer, objective, maxfev, x, value, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    procedure(row_objective) :: objective
    integer, intent(in) :: maxfev
    real(c_double), intent(out) :: x(:), value
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    call minimize(optimizer, maxfev, x, [size(x), 1], value, stat, errmsg, on_row=objective)
  end subroutine

  recursive subroutine minimize_grid(optimizer, objective, maxfev, x, value, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    procedure(grid_objective) :: objective
    integer, intent(in) :: maxfev
    real(c_double), intent(out) :: x(:, :), value
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    if (transposed("x", size(x, 1), size(x, 2), stat, errmsg)) return
    call minimize(optimizer, maxfev, x, shape(x), value, stat, errmsg, on_grid=objective)
  end subroutine

  ! The loop of lopt_minimize. It is here because a C callback could not reach the objective in a thread-safe way.
  recursive subroutine minimize(optimizer, maxfev, x, n, value, stat, errmsg, on_row, on_grid)
    class(lopt_optimizer), intent(in) :: optimizer
    integer, intent(in) :: maxfev, n(2)
    real(c_double), intent(out) :: x(n(1), n(2)), value
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    procedure(row_objective), optional :: on_row
    procedure(grid_objective), optional :: on_grid
    real(c_double), allocatable :: z(:), outputs(:)
    integer :: status, id, design, variables, count, goals
    call optimizer%sizes(design, variables, count, goals, status)
    allocate (z(variables), outputs(count))
    do while (status == LOPT_OK)
      call optimizer%next(maxfev, id, x, z, status)
      if (id == 0) exit
      outputs = LOPT_FAILED
      if (present(on_row)) call on_row(x(:, 1), z, outputs)
      if (present(on_grid)) call on_grid(x, z, outputs)
      call optimizer%tell(id, outputs, status)
    end do
    x = LOPT_FAILED
    if (status == LOPT_OK) call optimizer%best(id, value, x, stat=status)
    call conclude(int(status, c_int32_t), stat, errmsg)
  end subroutine

  subroutine lopt_version(major, minor, patch, stat, errmsg)
    integer, intent(out) :: major
    integer, intent(out) :: minor
    integer, intent(out) :: patch
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: major_
    integer(c_int64_t) :: minor_
    integer(c_int64_t) :: patch_
    integer(c_int32_t) :: status
    major_ = 0
    minor_ = 0
    patch_ = 0
    status = c_version(major_, minor_, patch_)
    major = int(major_)
    minor = int(minor_)
    patch = int(patch_)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine options_create(options, stat, errmsg)
    class(lopt_options), intent(out) :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_options_create(options%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine options_free(options, stat, errmsg)
    class(lopt_options), intent(inout) :: options
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_options_free(options%handle)
    options%handle = c_null_ptr
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine options_set_int(options, name, value, stat, errmsg)
    class(lopt_options), intent(in) :: options
    character(*), intent(in) :: name
    integer, intent(in) :: value
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_options_set_int(options%handle, trim(name) // c_null_char, int(value, c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine options_set_real(options, name, value, stat, errmsg)
    class(lopt_options), intent(in) :: options
    character(*), intent(in) :: name
    real(c_double), intent(in) :: value
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_options_set_real(options%handle, trim(name) // c_null_char, value)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine options_set_text(options, name, value, stat, errmsg)
    class(lopt_options), intent(in) :: options
    character(*), intent(in) :: name
    character(*), intent(in) :: value
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_options_set_text(options%handle, trim(name) // c_null_char, trim(value) // c_null_char)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine options_set_reals(options, name, values, stat, errmsg)
    class(lopt_options), intent(in) :: options
    character(*), intent(in) :: name
    real(c_double), intent(in) :: values(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_options_set_reals(options%handle, trim(name) // c_null_char, values, size(values, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine options_set_texts(options, name, values, stat, errmsg)
    class(lopt_options), intent(in) :: options
    character(*), intent(in) :: name
    character(*), intent(in) :: values(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(strings), target :: values_
    integer(c_int32_t) :: status
    call gather(values_, values)
    status = c_options_set_texts(options%handle, trim(name) // c_null_char, values_%items, &
      size(values, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine lopt_list_options(record, stat, errmsg)
    type(lopt_record), intent(out) :: record
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_list_options(record%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_builtin(model, options, stat, errmsg)
    type(lopt_options), intent(in), optional :: options
    class(lopt_model), intent(out) :: model
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_builtin(or_defaults(options), model%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_load(model, path, options, stat, errmsg)
    character(*), intent(in) :: path
    type(lopt_options), intent(in), optional :: options
    class(lopt_model), intent(out) :: model
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_load(trim(path) // c_null_char, or_defaults(options), model%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_from_bytes(model, bytes, options, stat, errmsg)
    integer(c_int8_t), intent(in) :: bytes(:)
    type(lopt_options), intent(in), optional :: options
    class(lopt_model), intent(out) :: model
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_from_bytes(bytes, size(bytes, kind=c_int64_t), or_defaults(options), model%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_with(model, redrawn, options, stat, errmsg)
    class(lopt_model), intent(in) :: model
    type(lopt_options), intent(in), optional :: options
    type(lopt_model), intent(out) :: redrawn
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_with(model%handle, or_defaults(options), redrawn%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_free(model, stat, errmsg)
    class(lopt_model), intent(inout) :: model
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_free(model%handle)
    model%handle = c_null_ptr
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_save(model, path, stat, errmsg)
    class(lopt_model), intent(in) :: model
    character(*), intent(in) :: path
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_save(model%handle, trim(path) // c_null_char)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_to_bytes(model, bytes, stat, errmsg)
    class(lopt_model), intent(in) :: model
    integer(c_int8_t), allocatable, intent(out) :: bytes(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int8_t), allocatable, target :: bytes_(:)
    type(c_ptr) :: address
    integer(c_int64_t) :: capacity, length
    integer(c_int32_t) :: status
    address = c_null_ptr; capacity = 0; length = 0
    status = c_model_to_bytes(model%handle, address, capacity, length)
    allocate(bytes_(length + 1))
    address = c_loc(bytes_); capacity = length
    status = c_model_to_bytes(model%handle, address, capacity, length)
    if (status /= LOPT_OK) length = 0
    bytes = bytes_(:length)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_sizes(model, latent_dim, size, stat, errmsg)
    class(lopt_model), intent(in) :: model
    integer, intent(out) :: latent_dim
    integer, intent(out) :: size
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: latent_dim_
    integer(c_int64_t) :: size_
    integer(c_int32_t) :: status
    latent_dim_ = 0
    size_ = 0
    status = c_model_sizes(model%handle, latent_dim_, size_)
    latent_dim = int(latent_dim_)
    size = int(size_)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_info(model, record, stat, errmsg)
    class(lopt_model), intent(in) :: model
    type(lopt_record), intent(out) :: record
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_info(model%handle, record%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_decode_row(model, z, x, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: z(:)
    real(c_double), intent(out) :: x(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_decode(model%handle, z, size(z, kind=c_int64_t), x, size(x, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_decode_rows(model, z, x, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: z(:, :)
    real(c_double), intent(out) :: x(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_decode(model%handle, z, size(z, kind=c_int64_t), x, size(x, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_decode_grid(model, z, x, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: z(:)
    real(c_double), intent(out) :: x(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("x", size(x, 1), size(x, 2), stat, errmsg)) return
    status = c_model_decode(model%handle, z, size(z, kind=c_int64_t), x, size(x, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_decode_grids(model, z, x, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: z(:, :)
    real(c_double), intent(out) :: x(:, :, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("x", size(x, 1), size(x, 2), stat, errmsg)) return
    status = c_model_decode(model%handle, z, size(z, kind=c_int64_t), x, size(x, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_encode_row(model, x, z, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: x(:)
    real(c_double), intent(out) :: z(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_encode(model%handle, x, size(x, kind=c_int64_t), z, size(z, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_encode_rows(model, x, z, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: x(:, :)
    real(c_double), intent(out) :: z(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_encode(model%handle, x, size(x, kind=c_int64_t), z, size(z, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_encode_grid(model, x, z, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: x(:, :)
    real(c_double), intent(out) :: z(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("x", size(x, 1), size(x, 2), stat, errmsg)) return
    status = c_model_encode(model%handle, x, size(x, kind=c_int64_t), z, size(z, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_encode_grids(model, x, z, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: x(:, :, :)
    real(c_double), intent(out) :: z(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("x", size(x, 1), size(x, 2), stat, errmsg)) return
    status = c_model_encode(model%handle, x, size(x, kind=c_int64_t), z, size(z, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_fit_row(model, x, z, distance, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: x(:)
    real(c_double), intent(out) :: z(:)
    real(c_double), intent(out) :: distance
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_fit(model%handle, x, size(x, kind=c_int64_t), z, size(z, kind=c_int64_t), distance)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_fit_grid(model, x, z, distance, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: x(:, :)
    real(c_double), intent(out) :: z(:)
    real(c_double), intent(out) :: distance
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("x", size(x, 1), size(x, 2), stat, errmsg)) return
    status = c_model_fit(model%handle, x, size(x, kind=c_int64_t), z, size(z, kind=c_int64_t), distance)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_jacobian_row(model, z, jacobian, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: z(:)
    real(c_double), intent(out) :: jacobian(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_jacobian(model%handle, z, size(z, kind=c_int64_t), jacobian, size(jacobian, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_jacobian_rows(model, z, jacobian, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: z(:, :)
    real(c_double), intent(out) :: jacobian(:, :, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_jacobian(model%handle, z, size(z, kind=c_int64_t), jacobian, size(jacobian, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_jacobian_grid(model, z, jacobian, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: z(:)
    real(c_double), intent(out) :: jacobian(:, :, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_jacobian(model%handle, z, size(z, kind=c_int64_t), jacobian, size(jacobian, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_jacobian_grids(model, z, jacobian, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: z(:, :)
    real(c_double), intent(out) :: jacobian(:, :, :, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_jacobian(model%handle, z, size(z, kind=c_int64_t), jacobian, size(jacobian, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_jvp_row(model, z, dz, dx, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: z(:)
    real(c_double), intent(in) :: dz(:)
    real(c_double), intent(out) :: dx(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_jvp(model%handle, z, size(z, kind=c_int64_t), dz, size(dz, kind=c_int64_t), dx, &
      size(dx, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_jvp_rows(model, z, dz, dx, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: z(:, :)
    real(c_double), intent(in) :: dz(:, :)
    real(c_double), intent(out) :: dx(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_jvp(model%handle, z, size(z, kind=c_int64_t), dz, size(dz, kind=c_int64_t), dx, &
      size(dx, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_jvp_grid(model, z, dz, dx, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: z(:)
    real(c_double), intent(in) :: dz(:)
    real(c_double), intent(out) :: dx(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("dx", size(dx, 1), size(dx, 2), stat, errmsg)) return
    status = c_model_jvp(model%handle, z, size(z, kind=c_int64_t), dz, size(dz, kind=c_int64_t), dx, &
      size(dx, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_jvp_grids(model, z, dz, dx, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: z(:, :)
    real(c_double), intent(in) :: dz(:, :)
    real(c_double), intent(out) :: dx(:, :, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("dx", size(dx, 1), size(dx, 2), stat, errmsg)) return
    status = c_model_jvp(model%handle, z, size(z, kind=c_int64_t), dz, size(dz, kind=c_int64_t), dx, &
      size(dx, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_vjp_row(model, z, dx, dz, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: z(:)
    real(c_double), intent(in) :: dx(:)
    real(c_double), intent(out) :: dz(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_vjp(model%handle, z, size(z, kind=c_int64_t), dx, size(dx, kind=c_int64_t), dz, &
      size(dz, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_vjp_rows(model, z, dx, dz, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: z(:, :)
    real(c_double), intent(in) :: dx(:, :)
    real(c_double), intent(out) :: dz(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_vjp(model%handle, z, size(z, kind=c_int64_t), dx, size(dx, kind=c_int64_t), dz, &
      size(dz, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_vjp_grid(model, z, dx, dz, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: z(:)
    real(c_double), intent(in) :: dx(:, :)
    real(c_double), intent(out) :: dz(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("dx", size(dx, 1), size(dx, 2), stat, errmsg)) return
    status = c_model_vjp(model%handle, z, size(z, kind=c_int64_t), dx, size(dx, kind=c_int64_t), dz, &
      size(dz, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_vjp_grids(model, z, dx, dz, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: z(:, :)
    real(c_double), intent(in) :: dx(:, :, :)
    real(c_double), intent(out) :: dz(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("dx", size(dx, 1), size(dx, 2), stat, errmsg)) return
    status = c_model_vjp(model%handle, z, size(z, kind=c_int64_t), dx, size(dx, kind=c_int64_t), dz, &
      size(dz, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_around_row(model, x, around, options, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: x(:)
    type(lopt_options), intent(in), optional :: options
    type(lopt_model), intent(out) :: around
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_around(model%handle, x, size(x, kind=c_int64_t), or_defaults(options), around%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_around_grid(model, x, around, options, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: x(:, :)
    type(lopt_options), intent(in), optional :: options
    type(lopt_model), intent(out) :: around
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("x", size(x, 1), size(x, 2), stat, errmsg)) return
    status = c_model_around(model%handle, x, size(x, kind=c_int64_t), or_defaults(options), around%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_embed(model, nodes, embedded, options, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: nodes(:, :)
    type(lopt_options), intent(in), optional :: options
    type(lopt_model), intent(out) :: embedded
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("nodes", size(nodes, 1), size(nodes, 2), stat, errmsg)) return
    status = c_model_embed(model%handle, nodes, size(nodes, kind=c_int64_t), or_defaults(options), embedded%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_outline(model, outline, stat, errmsg)
    class(lopt_model), intent(in) :: model
    type(lopt_model), intent(out) :: outline
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_outline(model%handle, outline%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_given(model, conditions, given, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: conditions(:)
    type(lopt_model), intent(out) :: given
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_given(model%handle, conditions, size(conditions, kind=c_int64_t), given%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_predict_row(model, conditions, x, warnings, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: conditions(:)
    real(c_double), intent(out) :: x(:)
    type(lopt_record), intent(out) :: warnings
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_predict(model%handle, conditions, size(conditions, kind=c_int64_t), x, size(x, kind=c_int64_t), &
      warnings%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_predict_rows(model, conditions, x, warnings, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: conditions(:, :)
    real(c_double), intent(out) :: x(:, :)
    type(lopt_record), intent(out) :: warnings
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_predict(model%handle, conditions, size(conditions, kind=c_int64_t), x, size(x, kind=c_int64_t), &
      warnings%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_predict_grid(model, conditions, x, warnings, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: conditions(:)
    real(c_double), intent(out) :: x(:, :)
    type(lopt_record), intent(out) :: warnings
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("x", size(x, 1), size(x, 2), stat, errmsg)) return
    status = c_model_predict(model%handle, conditions, size(conditions, kind=c_int64_t), x, size(x, kind=c_int64_t), &
      warnings%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_predict_grids(model, conditions, x, warnings, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), intent(in) :: conditions(:, :)
    real(c_double), intent(out) :: x(:, :, :)
    type(lopt_record), intent(out) :: warnings
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("x", size(x, 1), size(x, 2), stat, errmsg)) return
    status = c_model_predict(model%handle, conditions, size(conditions, kind=c_int64_t), x, size(x, kind=c_int64_t), &
      warnings%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_start(model, z, stat, errmsg)
    class(lopt_model), intent(in) :: model
    real(c_double), allocatable, intent(out) :: z(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable, target :: z_(:)
    type(c_ptr) :: address
    integer(c_int64_t) :: capacity, length
    integer(c_int32_t) :: status
    address = c_null_ptr; capacity = 0; length = 0
    status = c_model_start(model%handle, address, capacity, length)
    allocate(z_(length + 1))
    address = c_loc(z_); capacity = length
    status = c_model_start(model%handle, address, capacity, length)
    if (status /= LOPT_OK) length = 0
    z = z_(:length)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_create(optimizer, model, options, stat, errmsg)
    type(lopt_model), intent(in) :: model
    type(lopt_options), intent(in), optional :: options
    class(lopt_optimizer), intent(out) :: optimizer
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_optimizer_create(model%handle, or_defaults(options), optimizer%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_create_box(optimizer, bounds, options, stat, errmsg)
    real(c_double), intent(in) :: bounds(:, :)
    type(lopt_options), intent(in), optional :: options
    class(lopt_optimizer), intent(out) :: optimizer
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("bounds", size(bounds, 1), size(bounds, 2), stat, errmsg)) return
    status = c_optimizer_create_box(bounds, size(bounds, kind=c_int64_t), or_defaults(options), optimizer%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_resume(optimizer, journal, threads, stat, errmsg)
    character(*), intent(in) :: journal
    integer, intent(in) :: threads
    class(lopt_optimizer), intent(out) :: optimizer
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_optimizer_resume(trim(journal) // c_null_char, int(threads, c_int64_t), optimizer%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_widen(optimizer, wide, options, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    type(lopt_options), intent(in), optional :: options
    type(lopt_optimizer), intent(out) :: wide
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_optimizer_widen(optimizer%handle, or_defaults(options), wide%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_free(optimizer, stat, errmsg)
    class(lopt_optimizer), intent(inout) :: optimizer
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_optimizer_free(optimizer%handle)
    optimizer%handle = c_null_ptr
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_sizes(optimizer, design, variables, outputs, goals, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    integer, intent(out) :: design
    integer, intent(out) :: variables
    integer, intent(out) :: outputs
    integer, intent(out) :: goals
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: design_
    integer(c_int64_t) :: variables_
    integer(c_int64_t) :: outputs_
    integer(c_int64_t) :: goals_
    integer(c_int32_t) :: status
    design_ = 0
    variables_ = 0
    outputs_ = 0
    goals_ = 0
    status = c_optimizer_sizes(optimizer%handle, design_, variables_, outputs_, goals_)
    design = int(design_)
    variables = int(variables_)
    outputs = int(outputs_)
    goals = int(goals_)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_model(optimizer, model, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    type(lopt_model), intent(out) :: model
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_optimizer_model(optimizer%handle, model%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_ask_row(optimizer, id, x, z, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    integer, intent(out) :: id
    real(c_double), intent(out) :: x(:)
    real(c_double), intent(out), optional, contiguous, target :: z(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: id_
    type(span) :: z_
    integer(c_int32_t) :: status
    id_ = 0
    if (present(z)) z_ = span(c_loc(z), size(z, kind=c_int64_t))
    status = c_optimizer_ask(optimizer%handle, id_, x, size(x, kind=c_int64_t), z_%address, z_%length)
    id = int(id_)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_ask_grid(optimizer, id, x, z, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    integer, intent(out) :: id
    real(c_double), intent(out) :: x(:, :)
    real(c_double), intent(out), optional, contiguous, target :: z(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: id_
    type(span) :: z_
    integer(c_int32_t) :: status
    if (transposed("x", size(x, 1), size(x, 2), stat, errmsg)) return
    id_ = 0
    if (present(z)) z_ = span(c_loc(z), size(z, kind=c_int64_t))
    status = c_optimizer_ask(optimizer%handle, id_, x, size(x, kind=c_int64_t), z_%address, z_%length)
    id = int(id_)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_next_row(optimizer, maxfev, id, x, z, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    integer, intent(in) :: maxfev
    integer, intent(out) :: id
    real(c_double), intent(out) :: x(:)
    real(c_double), intent(out), optional, contiguous, target :: z(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: id_
    type(span) :: z_
    integer(c_int32_t) :: status
    id_ = 0
    if (present(z)) z_ = span(c_loc(z), size(z, kind=c_int64_t))
    status = c_optimizer_next(optimizer%handle, int(maxfev, c_int64_t), id_, x, size(x, kind=c_int64_t), z_%address, &
      z_%length)
    id = int(id_)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_next_grid(optimizer, maxfev, id, x, z, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    integer, intent(in) :: maxfev
    integer, intent(out) :: id
    real(c_double), intent(out) :: x(:, :)
    real(c_double), intent(out), optional, contiguous, target :: z(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: id_
    type(span) :: z_
    integer(c_int32_t) :: status
    if (transposed("x", size(x, 1), size(x, 2), stat, errmsg)) return
    id_ = 0
    if (present(z)) z_ = span(c_loc(z), size(z, kind=c_int64_t))
    status = c_optimizer_next(optimizer%handle, int(maxfev, c_int64_t), id_, x, size(x, kind=c_int64_t), z_%address, &
      z_%length)
    id = int(id_)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_tell(optimizer, id, outputs, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    integer, intent(in) :: id
    real(c_double), intent(in) :: outputs(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_optimizer_tell(optimizer%handle, int(id, c_int64_t), outputs, size(outputs, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_flush(optimizer, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_optimizer_flush(optimizer%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_best_row(optimizer, id, value, x, z, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    integer, intent(out) :: id
    real(c_double), intent(out) :: value
    real(c_double), intent(out) :: x(:)
    real(c_double), intent(out), optional, contiguous, target :: z(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: id_
    type(span) :: z_
    integer(c_int32_t) :: status
    id_ = 0
    if (present(z)) z_ = span(c_loc(z), size(z, kind=c_int64_t))
    status = c_optimizer_best(optimizer%handle, id_, value, x, size(x, kind=c_int64_t), z_%address, z_%length)
    id = int(id_)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_best_grid(optimizer, id, value, x, z, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    integer, intent(out) :: id
    real(c_double), intent(out) :: value
    real(c_double), intent(out) :: x(:, :)
    real(c_double), intent(out), optional, contiguous, target :: z(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: id_
    type(span) :: z_
    integer(c_int32_t) :: status
    if (transposed("x", size(x, 1), size(x, 2), stat, errmsg)) return
    id_ = 0
    if (present(z)) z_ = span(c_loc(z), size(z, kind=c_int64_t))
    status = c_optimizer_best(optimizer%handle, id_, value, x, size(x, kind=c_int64_t), z_%address, z_%length)
    id = int(id_)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_fail(optimizer, id, reason, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    integer, intent(in) :: id
    character(*), intent(in) :: reason
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_optimizer_fail(optimizer%handle, int(id, c_int64_t), trim(reason) // c_null_char)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_add(optimizer, z, outputs, id, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    real(c_double), intent(in) :: z(:)
    real(c_double), intent(in) :: outputs(:)
    integer, intent(out) :: id
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: id_
    integer(c_int32_t) :: status
    id_ = 0
    status = c_optimizer_add(optimizer%handle, z, size(z, kind=c_int64_t), outputs, size(outputs, kind=c_int64_t), &
      id_)
    id = int(id_)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_abandon(optimizer, id, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    integer, intent(in) :: id
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_optimizer_abandon(optimizer%handle, int(id, c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_withdraw(optimizer, id, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    integer, intent(in) :: id
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_optimizer_withdraw(optimizer%handle, int(id, c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_correct(optimizer, id, outputs, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    integer, intent(in) :: id
    real(c_double), intent(in) :: outputs(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_optimizer_correct(optimizer%handle, int(id, c_int64_t), outputs, size(outputs, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_predict(optimizer, z, mean, deviation, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    real(c_double), intent(in) :: z(:)
    real(c_double), intent(out) :: mean(:)
    real(c_double), intent(out) :: deviation(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_optimizer_predict(optimizer%handle, z, size(z, kind=c_int64_t), mean, size(mean, kind=c_int64_t), &
      deviation, size(deviation, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_design_row(optimizer, id, x, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    integer, intent(in) :: id
    real(c_double), intent(out) :: x(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_optimizer_design(optimizer%handle, int(id, c_int64_t), x, size(x, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_design_grid(optimizer, id, x, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    integer, intent(in) :: id
    real(c_double), intent(out) :: x(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("x", size(x, 1), size(x, 2), stat, errmsg)) return
    status = c_optimizer_design(optimizer%handle, int(id, c_int64_t), x, size(x, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_trial(optimizer, id, record, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    integer, intent(in) :: id
    type(lopt_record), intent(out) :: record
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_optimizer_trial(optimizer%handle, int(id, c_int64_t), record%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_pending(optimizer, record, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    type(lopt_record), intent(out) :: record
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_optimizer_pending(optimizer%handle, record%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_history(optimizer, record, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    type(lopt_record), intent(out) :: record
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_optimizer_history(optimizer%handle, record%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_pareto(optimizer, record, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    type(lopt_record), intent(out) :: record
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_optimizer_pareto(optimizer%handle, record%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine optimizer_result(optimizer, record, stat, errmsg)
    class(lopt_optimizer), intent(in) :: optimizer
    type(lopt_record), intent(out) :: record
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_optimizer_result(optimizer%handle, record%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine record_free(record, stat, errmsg)
    class(lopt_record), intent(inout) :: record
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_record_free(record%handle)
    record%handle = c_null_ptr
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine record_count(record, path, count, stat, errmsg)
    class(lopt_record), intent(in) :: record
    character(*), intent(in) :: path
    integer, intent(out) :: count
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: count_
    integer(c_int32_t) :: status
    count_ = 0
    status = c_record_count(record%handle, trim(path) // c_null_char, count_)
    count = int(count_)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine record_number(record, path, value, stat, errmsg)
    class(lopt_record), intent(in) :: record
    character(*), intent(in) :: path
    real(c_double), intent(out) :: value
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_record_number(record%handle, trim(path) // c_null_char, value)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine record_numbers(record, path, values, stat, errmsg)
    class(lopt_record), intent(in) :: record
    character(*), intent(in) :: path
    real(c_double), allocatable, intent(out) :: values(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable, target :: values_(:)
    type(c_ptr) :: address
    integer(c_int64_t) :: capacity, length
    integer(c_int32_t) :: status
    address = c_null_ptr; capacity = 0; length = 0
    status = c_record_numbers(record%handle, trim(path) // c_null_char, address, capacity, length)
    allocate(values_(length + 1))
    address = c_loc(values_); capacity = length
    status = c_record_numbers(record%handle, trim(path) // c_null_char, address, capacity, length)
    if (status /= LOPT_OK) length = 0
    values = values_(:length)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine record_text(record, path, text, stat, errmsg)
    class(lopt_record), intent(in) :: record
    character(*), intent(in) :: path
    character(:), allocatable, intent(out) :: text
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    character(kind=c_char), allocatable, target :: text_(:)
    type(c_ptr) :: address
    integer(c_int64_t) :: capacity, length
    integer(c_int32_t) :: status
    address = c_null_ptr; capacity = 0; length = 0
    status = c_record_text(record%handle, trim(path) // c_null_char, address, capacity, length)
    allocate(text_(length + 1))
    address = c_loc(text_); capacity = length
    status = c_record_text(record%handle, trim(path) // c_null_char, address, capacity, length)
    if (status /= LOPT_OK) length = 0
    text = from_c(text_(:length))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine data_read(data, paths, options, stat, errmsg)
    character(*), intent(in) :: paths(:)
    type(lopt_options), intent(in), optional :: options
    class(lopt_data), intent(out) :: data
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(strings), target :: paths_
    integer(c_int32_t) :: status
    call gather(paths_, paths)
    status = c_data_read(paths_%items, size(paths, kind=c_int64_t), or_defaults(options), data%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine data_create_airfoils(data, xy, points, stat, errmsg)
    real(c_double), intent(in) :: xy(:, :)
    integer, intent(in) :: points(:)
    class(lopt_data), intent(out) :: data
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("xy", size(xy, 1), size(xy, 2), stat, errmsg)) return
    status = c_data_create_airfoils(xy, size(xy, kind=c_int64_t), int(points, c_int64_t), &
      size(points, kind=c_int64_t), data%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine data_free(data, stat, errmsg)
    class(lopt_data), intent(inout) :: data
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_data_free(data%handle)
    data%handle = c_null_ptr
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine data_set_conditions(data, conditions, stat, errmsg)
    class(lopt_data), intent(in) :: data
    real(c_double), intent(in) :: conditions(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_data_set_conditions(data%handle, conditions, size(conditions, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine data_set_runs(data, runs, stat, errmsg)
    class(lopt_data), intent(in) :: data
    integer, intent(in) :: runs(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_data_set_runs(data%handle, int(runs, c_int64_t), size(runs, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine data_set_names(data, what, names, stat, errmsg)
    class(lopt_data), intent(in) :: data
    character(*), intent(in) :: what
    character(*), intent(in) :: names(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(strings), target :: names_
    integer(c_int32_t) :: status
    call gather(names_, names)
    status = c_data_set_names(data%handle, trim(what) // c_null_char, names_%items, size(names, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine data_info(data, record, stat, errmsg)
    class(lopt_data), intent(in) :: data
    type(lopt_record), intent(out) :: record
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_data_info(data%handle, record%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine data_values(data, values, stat, errmsg)
    class(lopt_data), intent(in) :: data
    real(c_double), allocatable, intent(out) :: values(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    real(c_double), allocatable, target :: values_(:)
    type(c_ptr) :: address
    integer(c_int64_t) :: capacity, length
    integer(c_int32_t) :: status
    address = c_null_ptr; capacity = 0; length = 0
    status = c_data_values(data%handle, address, capacity, length)
    allocate(values_(length + 1))
    address = c_loc(values_); capacity = length
    status = c_data_values(data%handle, address, capacity, length)
    if (status /= LOPT_OK) length = 0
    values = values_(:length)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine lopt_train(data, job, options, stat, errmsg)
    type(lopt_data), intent(in) :: data
    type(lopt_options), intent(in), optional :: options
    type(lopt_job), intent(out) :: job
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_train(data%handle, or_defaults(options), job%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine lopt_estimate_dimension(data, job, options, stat, errmsg)
    type(lopt_data), intent(in) :: data
    type(lopt_options), intent(in), optional :: options
    type(lopt_job), intent(out) :: job
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_estimate_dimension(data%handle, or_defaults(options), job%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine model_evaluate(model, data, job, options, stat, errmsg)
    class(lopt_model), intent(in) :: model
    type(lopt_data), intent(in) :: data
    type(lopt_options), intent(in), optional :: options
    type(lopt_job), intent(out) :: job
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_model_evaluate(model%handle, data%handle, or_defaults(options), job%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine lopt_sinkhorn_divergence(x, y, job, x_weights, y_weights, options, stat, errmsg)
    type(lopt_data), intent(in) :: x
    type(lopt_data), intent(in) :: y
    real(c_double), intent(in), optional, contiguous, target :: x_weights(:)
    real(c_double), intent(in), optional, contiguous, target :: y_weights(:)
    type(lopt_options), intent(in), optional :: options
    type(lopt_job), intent(out) :: job
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(span) :: x_weights_
    type(span) :: y_weights_
    integer(c_int32_t) :: status
    if (present(x_weights)) x_weights_ = span(c_loc(x_weights), size(x_weights, kind=c_int64_t))
    if (present(y_weights)) y_weights_ = span(c_loc(y_weights), size(y_weights, kind=c_int64_t))
    status = c_sinkhorn_divergence(x%handle, y%handle, x_weights_%address, x_weights_%length, y_weights_%address, &
      y_weights_%length, or_defaults(options), job%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine lopt_sinkhorn_dependency(x, codes, job, options, stat, errmsg)
    type(lopt_data), intent(in) :: x
    type(lopt_data), intent(in) :: codes
    type(lopt_options), intent(in), optional :: options
    type(lopt_job), intent(out) :: job
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_sinkhorn_dependency(x%handle, codes%handle, or_defaults(options), job%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine job_poll(job, seconds, done, total, finished, stat, errmsg)
    class(lopt_job), intent(in) :: job
    real(c_double), intent(in) :: seconds
    integer, intent(out) :: done
    integer, intent(out) :: total
    logical, intent(out) :: finished
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t) :: done_
    integer(c_int64_t) :: total_
    integer(c_int64_t) :: finished_
    integer(c_int32_t) :: status
    done_ = 0
    total_ = 0
    finished_ = 0
    status = c_job_poll(job%handle, seconds, done_, total_, finished_)
    done = int(done_)
    total = int(total_)
    finished = finished_ /= 0
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine job_cancel(job, stat, errmsg)
    class(lopt_job), intent(in) :: job
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_job_cancel(job%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine job_model(job, model, stat, errmsg)
    class(lopt_job), intent(in) :: job
    type(lopt_model), intent(out) :: model
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_job_model(job%handle, model%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine job_record(job, record, stat, errmsg)
    class(lopt_job), intent(in) :: job
    type(lopt_record), intent(out) :: record
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_job_record(job%handle, record%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine job_free(job, stat, errmsg)
    class(lopt_job), intent(inout) :: job
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_job_free(job%handle)
    job%handle = c_null_ptr
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine lopt_frontier(values, runs, rows, constraints, options, stat, errmsg)
    real(c_double), intent(in) :: values(:)
    integer, intent(in) :: runs(:)
    real(c_double), intent(in), optional, contiguous, target :: constraints(:, :)
    type(lopt_options), intent(in), optional :: options
    integer, allocatable, intent(out) :: rows(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(span) :: constraints_
    integer(c_int64_t), allocatable, target :: rows_(:)
    type(c_ptr) :: address
    integer(c_int64_t) :: capacity, length
    integer(c_int32_t) :: status
    if (present(constraints)) constraints_ = span(c_loc(constraints), size(constraints, kind=c_int64_t))
    address = c_null_ptr; capacity = 0; length = 0
    status = c_frontier(values, size(values, kind=c_int64_t), int(runs, c_int64_t), size(runs, kind=c_int64_t), &
      constraints_%address, constraints_%length, or_defaults(options), address, capacity, length)
    allocate(rows_(length + 1))
    address = c_loc(rows_); capacity = length
    status = c_frontier(values, size(values, kind=c_int64_t), int(runs, c_int64_t), size(runs, kind=c_int64_t), &
      constraints_%address, constraints_%length, or_defaults(options), address, capacity, length)
    if (status /= LOPT_OK) length = 0
    rows = int(rows_(:length)) + 1
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine data_thin(data, rows, stat, errmsg)
    class(lopt_data), intent(in) :: data
    integer, allocatable, intent(out) :: rows(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int64_t), allocatable, target :: rows_(:)
    type(c_ptr) :: address
    integer(c_int64_t) :: capacity, length
    integer(c_int32_t) :: status
    address = c_null_ptr; capacity = 0; length = 0
    status = c_data_thin(data%handle, address, capacity, length)
    allocate(rows_(length + 1))
    address = c_loc(rows_); capacity = length
    status = c_data_thin(data%handle, address, capacity, length)
    if (status /= LOPT_OK) length = 0
    rows = int(rows_(:length)) + 1
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine data_read_frontier(data, paths, options, stat, errmsg)
    character(*), intent(in) :: paths(:)
    type(lopt_options), intent(in), optional :: options
    class(lopt_data), intent(out) :: data
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(strings), target :: paths_
    integer(c_int32_t) :: status
    call gather(paths_, paths)
    status = c_data_read_frontier(paths_%items, size(paths, kind=c_int64_t), or_defaults(options), data%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine lopt_airfoil_read(path, record, stat, errmsg)
    character(*), intent(in) :: path
    type(lopt_record), intent(out) :: record
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    status = c_airfoil_read(trim(path) // c_null_char, record%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine lopt_airfoil_normalize(xy, record, stat, errmsg)
    real(c_double), intent(in) :: xy(:, :)
    type(lopt_record), intent(out) :: record
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("xy", size(xy, 1), size(xy, 2), stat, errmsg)) return
    status = c_airfoil_normalize(xy, size(xy, kind=c_int64_t), record%handle)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine lopt_airfoil_write(xy, path, format, title, stat, errmsg)
    real(c_double), intent(in) :: xy(:, :)
    character(*), intent(in) :: path
    character(*), intent(in) :: format
    character(*), intent(in) :: title
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("xy", size(xy, 1), size(xy, 2), stat, errmsg)) return
    status = c_airfoil_write(xy, size(xy, kind=c_int64_t), trim(path) // c_null_char, trim(format) // c_null_char, &
      trim(title) // c_null_char)
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine lopt_airfoil_naca(camber, position, thickness, xy, stat, errmsg)
    real(c_double), intent(in) :: camber
    real(c_double), intent(in) :: position
    real(c_double), intent(in) :: thickness
    real(c_double), intent(out) :: xy(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("xy", size(xy, 1), size(xy, 2), stat, errmsg)) return
    status = c_airfoil_naca(camber, position, thickness, xy, size(xy, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine lopt_airfoil_resample(xy, resampled, stat, errmsg)
    real(c_double), intent(in) :: xy(:, :)
    real(c_double), intent(out) :: resampled(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("resampled", size(resampled, 1), size(resampled, 2), stat, errmsg)) return
    if (transposed("xy", size(xy, 1), size(xy, 2), stat, errmsg)) return
    status = c_airfoil_resample(xy, size(xy, kind=c_int64_t), resampled, size(resampled, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine lopt_airfoil_ordinates(xy, stations, upper, lower, stat, errmsg)
    real(c_double), intent(in) :: xy(:, :)
    real(c_double), intent(in) :: stations(:)
    real(c_double), intent(out) :: upper(:)
    real(c_double), intent(out) :: lower(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(c_int32_t) :: status
    if (transposed("xy", size(xy, 1), size(xy, 2), stat, errmsg)) return
    status = c_airfoil_ordinates(xy, size(xy, kind=c_int64_t), stations, size(stations, kind=c_int64_t), upper, &
      size(upper, kind=c_int64_t), lower, size(lower, kind=c_int64_t))
    call conclude(status, stat, errmsg)
  end subroutine

  subroutine lopt_airfoil_measure(xy, quantity, station, value, gradient, stat, errmsg)
    real(c_double), intent(in) :: xy(:, :)
    character(*), intent(in) :: quantity
    real(c_double), intent(in) :: station
    real(c_double), intent(out) :: value
    real(c_double), intent(out), optional, contiguous, target :: gradient(:, :)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(span) :: gradient_
    integer(c_int32_t) :: status
    if (transposed("xy", size(xy, 1), size(xy, 2), stat, errmsg)) return
    if (present(gradient)) gradient_ = span(c_loc(gradient), size(gradient, kind=c_int64_t))
    status = c_airfoil_measure(xy, size(xy, kind=c_int64_t), trim(quantity) // c_null_char, station, value, &
      gradient_%address, gradient_%length)
    call conclude(status, stat, errmsg)
  end subroutine

end module
