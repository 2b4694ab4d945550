! The Fortran host of the speed benchmark. host.py describes the protocol.
program driver
  use, intrinsic :: iso_fortran_env, only: dp => real64, output_unit
  use latentopt
  implicit none
  type(lopt_options) :: options
  type(lopt_model) :: model, made
  type(lopt_data) :: x_data, y_data
  type(lopt_optimizer) :: optimizer
  type(lopt_job) :: job
  type(lopt_record) :: record
  real(dp), allocatable, target :: x(:), y(:), out(:)
  integer, allocatable :: runs(:)
  character(4096) :: line
  character(:), allocatable :: word, rest, path, operation
  real(dp) :: reply
  integer :: status, number, d, n

  allocate (y(0))
  do
    read (*, '(a)', iostat=status) line
    if (status /= 0) exit
    word = line(:index(line, " ") - 1)
    rest = trim(line(len(word) + 2:))
    read (rest, *, iostat=status) number
    reply = 0
    select case (word)
    case ("run")
      call run(number)
    case ("begin")
      out = spread(0.0_dp, 1, number)
      call options%free()
      call options%create()
    case ("option")
      call options%set(rest(:index(rest, " ") - 1), rest(index(rest, " ") + 1:))
    case ("model")
      call model%free()
      call model%load(rest)
      call model%sizes(d, n)
    case ("x")
      call fill(x_data, x)
    case ("y")
      call fill(y_data, y)
    case ("path")
      path = rest
    case ("prepare")
      operation = rest
      runs = nint(y)
    case ("sum")
      reply = sum(out)
    case default
      error stop "no such request"
    end select
    print '(es26.17e3)', reply
    flush (output_unit)
  end do

contains

  subroutine fill(data, values)
    type(lopt_data), intent(inout) :: data
    real(dp), allocatable, intent(out) :: values(:)
    call data%free()
    call data%read([rest])
    call data%values(values)
  end subroutine

  ! The values as a batch of samples of this length.
  function batch(values, length)
    real(dp), intent(in), contiguous, target :: values(:)
    integer, intent(in) :: length
    real(dp), pointer, contiguous :: batch(:, :)
    batch(1:length, 1:size(values) / length) => values
  end function

  ! The shortest calls have their own loops, which keeps the choice by name out of their time.
  subroutine run(count)
    integer, intent(in) :: count
    real(dp), pointer, contiguous :: jacobian(:, :)
    integer :: i
    select case (operation)
    case ("idle")
      do i = 1, count; call model%decode(x(:0), out(:0)); end do
    case ("decode")
      do i = 1, count; call model%decode(batch(x, d), batch(out, n)); end do
    case ("jacobian")
      jacobian => batch(out, d)
      do i = 1, count; call model%jacobian(x, jacobian); end do
    case ("jvp")
      do i = 1, count; call model%jvp(x, y, out); end do
    case ("vjp")
      do i = 1, count; call model%vjp(x, y, out); end do
    case default
      do i = 1, count; call run_once(); end do
    end select
  end subroutine

  subroutine run_once()
    type(lopt_data) :: data
    integer, allocatable :: rows(:)
    select case (operation)
    case ("encode")
      call model%encode(batch(x, size(x) / (size(out) / d)), batch(out, d))
    case ("save")
      call model%save(path)
    case ("load")
      call made%load(path)
      call made%free()
    case ("around")
      call model%around(x, made)
      call made%free()
    case ("embed")
      call model%embed(batch(x, 2), made)
      call made%free()
    case ("given")
      call model%given(x, made)
      call made%free()
    case ("predict")
      call model%predict(batch(x, size(x) / (size(out) / n)), batch(out, n), record)
      call record%free()
    case ("train", "train_given")
      if (operation == "train_given") call condition()
      call lopt_train(x_data, job, options)
      call job%model(made)
      call job%free()
      call made%free()
    case ("evaluate")
      call model%evaluate(x_data, job, options)
      call finish("fit_median")
    case ("dimension")
      call lopt_estimate_dimension(x_data, job, options)
      call finish("dimension")
    case ("sinkhorn")
      call lopt_sinkhorn_divergence(x_data, y_data, job, options=options)
      call finish("value")
    case ("frontier")
      call lopt_frontier(x, runs, rows)
      out(1) = size(rows)
    case ("read_airfoil")
      call lopt_airfoil_read(path, record)
      call record%numbers("xy", out)
      call record%free()
    case ("read_data")
      call data%read([path])
      call data%free()
    case ("tell")
      call tell(batch(x, size(x) / size(y)))
    case ("ask")
      call ask()
    case default
      error stop "no such operation"
    end select
  end subroutine

  subroutine finish(field)
    character(*), intent(in) :: field
    call job%record(record)
    call record%number(field, out(1))
    call record%free()
    call job%free()
  end subroutine

  subroutine condition()
    real(dp) :: designs
    call x_data%info(record)
    call record%number("count", designs)
    call record%free()
    call x_data%set_conditions(batch(y, size(y) / nint(designs)))
  end subroutine

  subroutine tell(points)
    real(dp), intent(in) :: points(:, :)
    integer :: i, id
    call optimizer%free()
    call optimizer%create_box(spread([0.0_dp, 1.0_dp], 2, size(points, 1)))
    do i = 1, size(y)
      call optimizer%add(points(:, i), y(i:i), id)
    end do
  end subroutine

  subroutine ask()
    real(dp) :: z(size(x) / size(y))
    integer :: id
    call optimizer%ask(id, z)
    call optimizer%tell(id, [sum((z - 0.3_dp)**2 + 0.1_dp * sin(9 * z * cshift(z, -1)))])
  end subroutine
end program
