! Optimizes an airfoil on the built-in model, from inside a small solver.
!
!   gfortran -ffpe-trap=invalid,zero,overflow -fcheck=all $PREFIX/include/latentopt.f90 optimize.f90 \
!     $(pkg-config --libs latentopt) -o optimize && ./optimize
!
! The solver is a lumped-vortex method on the camber line, with a form factor for drag.
program optimize
  use, intrinsic :: iso_fortran_env, only: dp => real64
  use latentopt
  implicit none

  integer, parameter :: points = 81, runs = 50
  real(dp), parameter :: pi = acos(-1.0_dp)
  type(lopt_options) :: drawing, problem
  type(lopt_model) :: model
  type(lopt_optimizer) :: optimizer
  real(dp) :: xy(2, points), best
  integer :: id

  call drawing%create()
  call drawing%set("points", points)
  call model%builtin(drawing)

  call problem%create()
  call problem%set("outputs", "lift,drag,moment")
  call problem%set("objective", "lift/drag")
  call problem%set("maximize", .true.)
  call problem%set("subject_to", "moment >= -0.1")
  call problem%set("min_thickness", 0.12_dp)
  call optimizer%create(model, problem)

  do
    call optimizer%next(runs, id, xy)
    if (id == 0) exit
    call optimizer%tell(id, solve(xy))
  end do
  call optimizer%best(id, best, xy)
  if (id == 0) error stop "no design met the limits"
  print '(a, i0, a, f0.1, a, i0)', "best lift-to-drag after ", runs, " runs: ", best, ", from trial ", id

  call optimizer%free()
  call model%free()
  call problem%free()
  call drawing%free()
  if (best < 45) error stop "that is too little: NACA 2412 gives about 28"

contains

  ! Lift, drag and moment at zero incidence. Each panel has a vortex at a quarter of its length,
  ! and the flow follows the panel at three quarters.
  function solve(xy) result(outputs)
    real(dp), intent(in) :: xy(2, points)
    real(dp) :: outputs(3)
    integer, parameter :: n = (points - 1) / 2, nose = n + 1
    real(dp) :: x(0:n), camber(0:n), vortex(n), a(n, n + 1), strength(n), thickness, lift
    integer :: i, k

    x = xy(1, nose:)
    camber = (xy(2, nose:1:-1) + xy(2, nose:)) / 2
    thickness = maxval(xy(2, nose:1:-1) - xy(2, nose:))
    vortex = (3 * x(:n - 1) + x(1:)) / 4
    do i = 1, n
      a(i, :n) = 1 / (2 * pi * ((x(i - 1) + 3 * x(i)) / 4 - vortex))
      a(i, n + 1) = -(camber(i) - camber(i - 1)) / (x(i) - x(i - 1))
    end do
    do k = 1, n ! Gauss-Jordan; the diagonal is strong enough to need no pivoting
      a(k, :) = a(k, :) / a(k, k)
      do i = 1, n
        if (i /= k) a(i, :) = a(i, :) - a(i, k) * a(k, :)
      end do
    end do
    strength = a(:, n + 1)

    lift = 2 * sum(strength)
    outputs(1) = lift
    outputs(2) = 0.006_dp * (1 + 2 * thickness + 60 * thickness**4) + 0.01_dp * lift**2
    outputs(3) = -2 * sum(strength * (vortex - 0.25_dp))
  end function

end program
