! The module's tests. The argument names the group to run.
module objectives
  use, intrinsic :: iso_fortran_env, only: dp => real64
  use latentopt
  implicit none
contains

  ! Fails wherever x > 0.9, by leaving the outputs alone.
  subroutine bowl(x, z, outputs)
    real(dp), intent(in) :: x(:), z(:)
    real(dp), intent(inout) :: outputs(:)
    if (z(1) <= 0.9_dp) outputs = [sum((x - [0.3_dp, 0.6_dp])**2), 0.4_dp - x(1)]
  end subroutine

  ! Runs a whole optimization inside the objective of another.
  subroutine nested(xy, z, outputs)
    real(dp), intent(in) :: xy(:, :), z(:)
    real(dp), intent(inout) :: outputs(:)
    type(lopt_optimizer) :: inner
    real(dp) :: x(2), least
    call square(inner)
    call inner%minimize(bowl, 2, x, least)
    call inner%free()
    call lopt_airfoil_measure(xy, "area", z(1), outputs(1))
  end subroutine

  subroutine square(optimizer, journal)
    type(lopt_optimizer), intent(out) :: optimizer
    character(*), intent(in), optional :: journal
    type(lopt_options) :: options
    call options%create()
    call options%set("constraints", 1)
    if (present(journal)) call options%set("journal", journal)
    call optimizer%create_box(reshape([0, 1, 0, 1] * 1.0_dp, [2, 2]), options)
    call options%free()
  end subroutine

end module

program suite
  use, intrinsic :: ieee_exceptions
  use, intrinsic :: iso_fortran_env, only: int8
  use objectives
  implicit none

  type(lopt_model) :: model
  type(lopt_record) :: record
  real(dp), allocatable :: z(:), points(:, :), designs(:, :, :)
  real(dp) :: xy(2, 193)
  character(300) :: group, message
  integer :: d, length, stat

  call model%builtin()
  call model%sizes(d, length)
  allocate (points(d, 60), designs(2, 193, 60))
  call random_number(points)
  call model%decode(points, designs)
  z = points(:, 1)
  xy = designs(:, :, 1)

  call get_command_argument(1, group)
  select case (group)
  case ("model"); call test_model()
  case ("derivatives"); call test_derivatives()
  case ("errors"); call test_errors()
  case ("optimizer"); call test_optimizer()
  case ("learning"); call test_learning()
  case ("airfoils"); call test_airfoils()
  case ("unchecked"); call model%decode(z + 2, xy)
  case default; error stop "no such group"
  end select
  call model%free()
  print '(a)', "passed"

contains

  subroutine require(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (holds) return
    print '(2a)', "failed: ", what
    error stop 2
  end subroutine

  subroutine refused(want, cause)
    integer, intent(in) :: want
    character(*), intent(in) :: cause
    call require(stat == want .and. index(message, cause) > 0, cause // ", got " // trim(message))
  end subroutine

  subroutine test_model()
    type(lopt_model) :: copy
    integer(int8), allocatable :: bytes(:)
    character(:), allocatable :: kind
    real(dp) :: flat(386), wide(4, 193), found(d, 60)
    logical :: inexact

    call ieee_set_flag(ieee_inexact, .false.)
    call model%decode(z, flat)
    call ieee_get_flag(ieee_inexact, inexact)
    call require(.not. inexact, "no flag is raised")
    call require(maxval(abs(flat - [xy])) <= 0, "alone as in a batch")
    call require(xy(1, 1) > 0.99_dp .and. xy(1, 97) < 0.01_dp, "tail first, nose in the middle")
    wide = 7
    call model%decode(z, wide(1:3:2, :))
    call require(maxval(abs(wide(1:3:2, :) - xy)) <= 0 .and. minval(wide(2:4:2, :)) >= 7, "into a strided section")
    call model%encode(designs, found)
    call model%decode(found(:, 1), flat)
    call require(maxval(abs(flat - [xy])) < 1e-4_dp, "encode undoes decode")

    call model%save("m.lopt   ")
    call copy%load("m.lopt")
    call copy%to_bytes(bytes)
    call copy%free()
    call copy%from_bytes(bytes)
    call copy%decode(z, flat)
    call require(maxval(abs(flat - [xy])) <= 0, "saved and loaded")
    call copy%info(record)
    call record%text("kind", kind)
    call require(kind == "airfoil" .and. len(kind) == 7, "text comes without its null")
  end subroutine

  subroutine test_derivatives()
    real(dp) :: jacobian(d, 2, 193), ahead(2, 193), behind(2, 193), dx(2, 193), dz(d), gradient(d)
    call random_number(dz)
    call model%decode(z + 1e-6_dp * dz, ahead)
    call model%decode(z - 1e-6_dp * dz, behind)
    call model%jvp(z, dz, dx)
    call require(maxval(abs(dx - (ahead - behind) / 2e-6_dp)) < 1e-7_dp, "jvp against differences")
    call model%jacobian(z, jacobian)
    call require(maxval(abs(matmul(dz, jacobian(:, 2, :)) - dx(2, :))) < 1e-12_dp, "jacobian against jvp")
    call model%vjp(z, xy, gradient)
    call require(abs(dot_product(gradient, dz) - sum(xy * dx)) < 1e-12_dp, "vjp is the adjoint of jvp")
  end subroutine

  subroutine test_errors()
    type(lopt_model) :: other, alias
    type(lopt_options) :: options
    integer(int8), allocatable :: bytes(:)
    real(dp) :: sideways(193, 2)

    call model%decode(z(2:), xy, stat, message); call refused(LOPT_ERROR_INPUT, "length")
    call model%decode(z, sideways, stat, message); call refused(LOPT_ERROR_INPUT, "(2, n)")
    call model%decode(z + 2, xy, stat, message); call refused(LOPT_ERROR_INPUT, "outside")
    z(1) = LOPT_FAILED
    call model%decode(z, xy, stat, message); call refused(LOPT_ERROR_INPUT, "NaN")
    call other%decode(z, xy, stat, message); call refused(LOPT_ERROR_HANDLE, "NULL")
    call other%builtin()
    alias = other
    call other%free()
    call other%free()
    call alias%decode(z, xy, stat, message); call refused(LOPT_ERROR_HANDLE, "freed")
    call other%load("absent.lopt", stat=stat, errmsg=message); call refused(LOPT_ERROR_NOT_FOUND, "absent.lopt")
    call model%to_bytes(bytes)
    call other%from_bytes(bytes(:1000), stat=stat, errmsg=message); call refused(LOPT_ERROR_DAMAGED, "checkpoint")
    call options%create()
    call options%set("pionts", 5)
    call other%builtin(options, stat, message); call refused(LOPT_ERROR_INPUT, "pionts")
  end subroutine

  subroutine test_optimizer()
    type(lopt_optimizer) :: optimizer
    real(dp), allocatable :: ids(:)
    real(dp) :: x(2), again(2), least, mean(2), deviation(2), area
    integer :: first, second, id

    call square(optimizer, "run.jsonl")
    call optimizer%best(id, least, x)
    call require(id == 0, "no best yet")
    call optimizer%ask(first, x)
    call optimizer%ask(second, x, again)
    call require(maxval(abs(x - again)) <= 0, "on a box z is x")
    call optimizer%tell(first, [LOPT_FAILED])
    call optimizer%free()

    call optimizer%resume("run.jsonl", 1)
    call optimizer%pending(record)
    call record%numbers("id", ids)
    call require(size(ids) == 1 .and. nint(ids(1)) == second, "the pending trial is listed")
    call optimizer%design(second, x)
    call require(maxval(abs(x - again)) <= 0, "its design comes again")
    call optimizer%minimize(bowl, 25, x, least)
    call require(abs(least - 0.01_dp) < 2e-3_dp .and. x(1) >= 0.4_dp, "the constrained minimum")
    call optimizer%predict(x, mean, deviation)
    call require(abs(mean(1) - least) < 0.01_dp, "the prediction at the best")
    call optimizer%free()

    call optimizer%create(model)
    call optimizer%minimize(nested, 3, xy, least)
    call lopt_airfoil_measure(xy, "area", 0.0_dp, area)
    call require(abs(area - least) <= 0, "minimize returns the best design")
  end subroutine

  subroutine test_learning()
    type(lopt_data) :: data
    type(lopt_options) :: options
    type(lopt_job) :: job
    type(lopt_model) :: trained
    integer, allocatable :: rows(:)
    integer :: done, total
    logical :: finished
    real(dp) :: divergence

    call data%create(designs)
    call options%create()
    call options%set("latent_dim", 3)
    call options%set("steps", 5)
    call lopt_train(data, job, options)
    call job%poll(100.0_dp, done, total, finished)
    call require(finished .and. total > 0, "the job ends")
    call job%model(trained)
    call trained%sizes(d, length)
    call require(d == 3 .and. length == 386, "the trained model's sizes")
    call job%free()

    call options%set("steps", 10000000)
    call lopt_train(data, job, options)
    call job%cancel()
    call job%model(trained, stat, message); call refused(LOPT_ERROR_CANCELLED, "cancel")
    call job%free()

    call lopt_sinkhorn_divergence(data, data, job)
    call job%record(record)
    call record%number("value", divergence)
    call require(abs(divergence) < 1e-6_dp, "a cloud against itself")

    call lopt_frontier([4, 3, 1, 2, 5, 6, 7, 8] * 1.0_dp, [1, 1, 1, 1, 2, 2, 2, 2], rows)
    call require(all(rows == [3, 5]), "the frontier counts from 1")
  end subroutine

  subroutine test_airfoils()
    type(lopt_model) :: mine
    type(lopt_data) :: data
    real(dp), allocatable :: start(:)
    real(dp) :: naca(2, 101), same(2, 101), gradient(2, 101), thickness
    integer :: count

    call lopt_airfoil_naca(0.0_dp, 0.0_dp, 0.12_dp, naca)
    call lopt_airfoil_measure(naca, "thickness", 0.0_dp, thickness, gradient)
    call require(abs(thickness - 0.12_dp) < 1e-4_dp, "NACA 0012 is 12% thick")
    call require(abs(sum(gradient * naca) - thickness) < 1e-6_dp, "thickness scales with the contour")
    call lopt_airfoil_write(naca, "a.dat", "selig", "NACA 0012")
    call lopt_airfoil_write(xy, "longer.dat", "lednicer", "other")
    call data%read([character(20) :: "a.dat", "longer.dat"])
    call data%info(record)
    call record%count("names", count)
    call require(count == 2, "a list of paths")

    call model%around(naca, mine)
    call mine%start(start)
    call mine%decode(start, same)
    call require(maxval(abs(same - naca)) <= 0, "around passes through the design")
  end subroutine

end program
