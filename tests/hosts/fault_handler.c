/* Takes over the fault signals after the library has loaded, as gfortran and Python do, and then calls it wrongly. */
#include "host.h"

#include <signal.h>
#include <unistd.h>

static void die(int number) { _exit(number); }

int main(void) {
    signal(SIGSEGV, die);
    signal(SIGBUS, die);
    signal(SIGFPE, die);
    lopt_model *model;
    int64_t dim, size;
    double z[MAX_LATENT] = {0}, x[SIZE];
    OK(lopt_model_builtin(NULL, &model));
    OK(lopt_model_sizes(model, &dim, &size));

    REQUIRE(lopt_model_decode(model, NULL, dim, x, SIZE) == LOPT_ERROR_INPUT && strstr(lopt_last_error(), "z is NULL"));
    REQUIRE(lopt_model_decode(model, z, dim, x, 5) == LOPT_ERROR_INPUT && strstr(lopt_last_error(), "length 5"));
    REQUIRE(lopt_model_decode((lopt_model *)x, z, dim, x, SIZE) == LOPT_ERROR_HANDLE);
    z[1] = NAN;
    REQUIRE(lopt_model_decode(model, z, dim, x, SIZE) == LOPT_ERROR_INPUT && strstr(lopt_last_error(), "NaN"));
    z[1] = 1.01;
    REQUIRE(lopt_model_decode(model, z, dim, x, SIZE) == LOPT_ERROR_INPUT && strstr(lopt_last_error(), "outside"));

    int64_t length;
    lopt_model *copy;
    OK(lopt_model_to_bytes(model, NULL, 0, &length));
    uint8_t *bytes = malloc(length);
    OK(lopt_model_to_bytes(model, bytes, length, &length));
    REQUIRE(lopt_model_from_bytes(bytes, length - 1, NULL, &copy) == LOPT_ERROR_DAMAGED && copy == NULL);
    bytes[length / 2] ^= 1;
    REQUIRE(lopt_model_from_bytes(bytes, length, NULL, &copy) == LOPT_ERROR_DAMAGED);
    REQUIRE(lopt_model_load("absent.lopt", NULL, &copy) == LOPT_ERROR_NOT_FOUND);

    OK(lopt_model_free(model));
    REQUIRE(lopt_model_free(model) == LOPT_ERROR_HANDLE && strstr(lopt_last_error(), "freed"));
    print_digest(exercise(0));
    return 0;
}
