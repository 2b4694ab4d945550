/* Has floating-point traps and upward rounding on before the library loads. */
#include "host.h"

#include <fenv.h>

enum { TRAPS = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW | FE_UNDERFLOW | FE_INEXACT };

static void set_mode(void) {
    feenableexcept(TRAPS);
    fesetround(FE_UPWARD);
}

__attribute__((section(".preinit_array"), used)) static void (*const before_all)(void) = set_mode;

int main(void) {
    print_digest(exercise(0));
    REQUIRE(fetestexcept(FE_ALL_EXCEPT) == 0);
    fedisableexcept(FE_INEXACT);
    volatile double one = 1, tiny = 1e-30;
    REQUIRE(one + tiny > one);
    return 0;
}
