/* The host whose results the others must match. Its argument, if any, is the count of threads. */
#include "host.h"

int main(int argc, char **argv) {
    print_digest(exercise(argc > 1 ? atoi(argv[1]) : 0));
    return 0;
}
