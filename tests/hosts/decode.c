/* Prints the bits of the design that the checkpoint in the first argument makes of the other arguments. */
#include "host.h"

int main(int argc, char **argv) {
    lopt_model *model;
    double z[MAX_LATENT], x[SIZE];
    for (int i = 2; i < argc; i++) z[i - 2] = atof(argv[i]);
    OK(lopt_model_load(argv[1], NULL, &model));
    OK(lopt_model_decode(model, z, argc - 2, x, SIZE));
    for (int i = 0; i < SIZE; i++) printf("%a\n", x[i]);
    return 0;
}
