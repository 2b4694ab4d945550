/* Each rank works on one thread, and all must agree. */
#include "host.h"

#include <mpi.h>

int main(void) {
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    uint64_t hash = exercise(1), first = hash;
    MPI_Bcast(&first, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
    REQUIRE(hash == first);
    if (rank == 0) print_digest(hash);
    return MPI_Finalize();
}
