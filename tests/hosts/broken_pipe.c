/* Has nobody reading its output, so that a single byte printed would kill it. */
#include "host.h"

#include <unistd.h>

int main(void) {
    int ends[2], out = dup(1);
    REQUIRE(pipe(ends) == 0);
    close(ends[0]);
    dup2(ends[1], 1);
    dup2(ends[1], 2);
    lopt_model *model;
    REQUIRE(lopt_model_load("/", NULL, &model) < 0);
    uint64_t hash = exercise(0);
    fflush(NULL);
    dup2(out, 1);
    print_digest(hash);
    return 0;
}
