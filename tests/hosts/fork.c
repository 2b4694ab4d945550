/* Forks after using the library. */
#include "host.h"

#include <sys/wait.h>
#include <unistd.h>

int main(void) {
    lopt_optimizer *optimizer = square();
    int status;
    if (fork() == 0) {
        int64_t id;
        REQUIRE(lopt_optimizer_ask(optimizer, &id, NULL, 0, NULL, 0) == LOPT_ERROR_FORKED);
        REQUIRE(strstr(lopt_last_error(), "fork"));
        exit(0);
    }
    REQUIRE(wait(&status) > 0 && status == 0);
    print_digest(exercise(0));
    return 0;
}
