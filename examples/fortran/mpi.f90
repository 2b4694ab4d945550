! Rank 0 keeps the optimizer, and gives each other rank a new design as soon as it returns a result.
!
!   mpif90 $PREFIX/include/latentopt.f90 mpi.f90 $(pkg-config --libs latentopt) -o farm
!   mpirun -n 4 ./farm          (or: srun -n 4 ./farm)
!
! Every trial is kept in run.jsonl. If the job is killed, run it again: no finished run is repeated.
program farm
  use, intrinsic :: iso_fortran_env, only: dp => real64
  use mpi_f08
  use latentopt
  implicit none

  integer, parameter :: points = 193, runs = 40
  integer, parameter :: no_more = 0 ! a message's tag is its trial's id, and ids count from 1
  integer :: rank, ranks

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks)
  if (ranks < 2) error stop "this needs at least 2 ranks"
  if (rank == 0) then
    call coordinate()
  else
    call work()
  end if
  call MPI_Finalize()

contains

  subroutine coordinate()
    type(lopt_options) :: options
    type(lopt_model) :: model
    type(lopt_optimizer) :: optimizer
    type(lopt_record) :: record
    type(MPI_Status) :: status
    real(dp), allocatable :: pending(:)
    real(dp) :: xy(2, points), outputs(1), finished, best
    integer :: worker, id, started, busy, idle

    call model%builtin()
    call options%create()
    call options%set("journal", "run.jsonl")
    call options%set("min_thickness", 0.12_dp)
    call options%set("threads", 1) ! the other cores belong to other ranks
    call optimizer%create(model, options)

    call optimizer%result(record)
    call record%number("nfev", finished)
    call record%free()
    call optimizer%pending(record)
    call record%numbers("id", pending)
    call record%free()

    started = 0
    busy = 0
    idle = ranks - 1
    do
      if (idle > 0) then
        worker = idle
        idle = idle - 1
      else if (busy > 0) then
        call MPI_Recv(outputs, 1, MPI_DOUBLE_PRECISION, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, status)
        call optimizer%tell(status%MPI_TAG, outputs)
        worker = status%MPI_SOURCE
        busy = busy - 1
      else
        exit
      end if

      if (nint(finished) + started >= runs) then
        call MPI_Send(xy, 0, MPI_DOUBLE_PRECISION, worker, no_more, MPI_COMM_WORLD)
        cycle
      end if
      started = started + 1
      if (started <= size(pending)) then ! left by a job that was killed
        id = nint(pending(started))
        call optimizer%design(id, xy)
      else
        call optimizer%ask(id, xy)
      end if
      call MPI_Send(xy, size(xy), MPI_DOUBLE_PRECISION, worker, id, MPI_COMM_WORLD)
      busy = busy + 1
    end do

    call optimizer%best(id, best, xy)
    print '(a, i0, a, i0, a, f6.4)', "ran ", started, " of ", runs, " trials; the least area is ", best
    call optimizer%free()
    call options%free()
    call model%free()
  end subroutine

  subroutine work()
    type(MPI_Status) :: status
    real(dp) :: xy(2, points), area
    do
      call MPI_Recv(xy, size(xy), MPI_DOUBLE_PRECISION, 0, MPI_ANY_TAG, MPI_COMM_WORLD, status)
      if (status%MPI_TAG == no_more) exit
      call lopt_airfoil_measure(xy, "area", 0.0_dp, area) ! your solver goes here, and gives LOPT_FAILED if it fails
      call MPI_Send(area, 1, MPI_DOUBLE_PRECISION, 0, status%MPI_TAG, MPI_COMM_WORLD)
    end do
  end subroutine

end program
