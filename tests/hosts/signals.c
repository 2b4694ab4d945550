/* Has a fast timer whose handler lacks SA_ONSTACK: one from before the library loads, and another that
 * comes after the last handle is made. A tick strays if it runs on a thread or a stack of Go's. */
#include "host.h"

#include <pthread.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

static pthread_t main_thread;
static uintptr_t main_stack;
static volatile sig_atomic_t ticks, strays;

static void tick(int number) {
    stack_t signal_stack;
    sigaltstack(NULL, &signal_stack);
    int on_own_stack = labs((long)(main_stack - (uintptr_t)&number)) < 1 << 20;
    ticks++;
    strays += !pthread_equal(pthread_self(), main_thread) || !(on_own_stack || signal_stack.ss_flags & SS_ONSTACK);
}

static void set_timer(long microseconds) {
    main_thread = pthread_self();
    main_stack = (uintptr_t)&microseconds;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = tick, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, microseconds}, {0, microseconds}}, NULL);
}

static void start_timer(void) { set_timer(200); }

__attribute__((section(".preinit_array"), used)) static void (*const before_all)(void) = start_timer;

int main(void) {
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    REQUIRE(!sigismember(&blocked, SIGALRM));
    uint64_t hash = exercise(0);
    REQUIRE(ticks > 0 && strays == 0);

    lopt_model *model;
    int64_t dim, size;
    double z[MAX_LATENT] = {0}, x[SIZE];
    OK(lopt_model_builtin(NULL, &model));
    OK(lopt_model_sizes(model, &dim, &size));
    set_timer(0);
    usleep(20000); /* more than a tick of the kernel's clock */
    start_timer();
    for (ticks = 0; ticks < 200;) OK(lopt_model_decode(model, z, dim, x, SIZE));
    REQUIRE(strays == 0);

    /* Each encode meets a new handler, in the same tick as the call before. The host's own mask stays. */
    sigaddset(&blocked, SIGUSR1);
    pthread_sigmask(SIG_SETMASK, &blocked, NULL);
    for (ticks = 0; ticks < 200;) {
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = tick, .sa_flags = SA_RESTART}, NULL);
        OK(lopt_model_encode(model, x, SIZE, z, dim));
    }
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    REQUIRE(strays == 0 && sigismember(&blocked, SIGUSR1) && !sigismember(&blocked, SIGALRM));
    print_digest(hash);
    return 0;
}
