/* Has a fast timer whose handler needs much stack and lacks SA_ONSTACK: one from before the library
 * loads, and another that comes after the last handle is made. */
#include "host.h"

#include <pthread.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

static pthread_t main_thread;
static volatile sig_atomic_t ticks, strays;

static void tick(int number) {
    volatile char frame[16 << 10];
    for (size_t i = 0; i < sizeof frame; i += 8) frame[i] = (char)number;
    ticks++;
    strays += !pthread_equal(pthread_self(), main_thread);
}

static void set_timer(long microseconds) {
    main_thread = pthread_self();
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
    print_digest(hash);
    return 0;
}
