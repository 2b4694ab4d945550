! As calls.c.
program calls
  use, intrinsic :: iso_fortran_env, only: dp => real64, int64
  use latentopt
  implicit none
  type(lopt_model) :: model
  real(dp), allocatable :: z(:, :), x(:, :, :)
  real(dp) :: least
  integer(int64) :: start, finish, rate
  integer :: d, length, points, round, i

  call model%builtin()
  call model%sizes(d, length)
  do points = 0, 1
    allocate (z(d, points), x(2, length / 2, points), source=0.0_dp)
    least = huge(least)
    do round = 1, 30
      call system_clock(start, rate)
      do i = 1, 2000
        call model%decode(z, x)
      end do
      call system_clock(finish)
      least = min(least, 1e9_dp * (finish - start) / rate / 2000)
    end do
    print *, least
    deallocate (z, x)
  end do
end program
