/* Keeps the host's floating-point mode, signals and forks away from Go, and Go's away from the host. */
#define _GNU_SOURCE
#include "guard.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "latentopt.h"

/* Go needs the default floating-point mode: traps would kill it, and other
 * rounding would change its results. The host gets its own flags back too. */
#ifdef __x86_64__
#include <xmmintrin.h>

enum { MXCSR_DEFAULT = 0x1f80, MXCSR_FLAGS = 0x3f };

/* Go uses SSE alone. Reading its register is cheap; writing it is not. */
static void use_default_mode(float_mode *host) {
    *host = _mm_getcsr();
    if ((*host & ~MXCSR_FLAGS) != MXCSR_DEFAULT) _mm_setcsr(MXCSR_DEFAULT);
}

static void restore_mode(const float_mode *host) {
    if (_mm_getcsr() != *host) _mm_setcsr(*host);
}
#else
static void use_default_mode(float_mode *host) {
    fegetenv(host);
    fesetenv(FE_DFL_ENV);
}

static void restore_mode(const float_mode *host) { fesetenv(host); }
#endif

/* A handler that runs on a goroutine's small stack overflows it. SA_ONSTACK
 * moves it to the signal stack that Go gives each thread that calls in. */
static void move_handlers_off_go_stacks(void) {
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) != 0 || action.sa_flags & SA_ONSTACK) continue;
        if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) continue;
        action.sa_flags |= SA_ONSTACK;
        sigaction(number, &action, NULL);
    }
}

/* Looking at every handler costs microseconds, so quick calls do it once in each tick of the kernel's clock. */
static bool clock_ticked(void) {
    static atomic_long last;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    if (atomic_load_explicit(&last, memory_order_relaxed) == now.tv_nsec) return false;
    atomic_store_explicit(&last, now.tv_nsec, memory_order_relaxed);
    return true;
}

/* No handler runs at all on a thread that blocks its signal, and that takes two system calls.
 * Faults cannot wait, and Go needs SIGURG to stop a goroutine. */
static void hold_signals(sigset_t *held) {
    static const int urgent[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGABRT, SIGURG};
    sigset_t before;
    sigfillset(held);
    for (size_t i = 0; i < sizeof urgent / sizeof *urgent; i++) sigdelset(held, urgent[i]);
    pthread_sigmask(SIG_BLOCK, held, &before);
    for (int number = 1; number < NSIG; number++)
        if (sigismember(&before, number) == 1) sigdelset(held, number);
}

/* A forked child has none of Go's threads, and would wait for them for ever. */
static bool forked;

static void note_fork(void) { forked = true; }

int32_t guard_enter(host_state *host, pace call) {
    if (forked)
        return guard_fail(LOPT_ERROR_FORKED,
                          "latentopt cannot run in a process forked after it was loaded: exec the child, or load "
                          "the library after the fork (in Python, use the spawn or forkserver start method)");
    if (clock_ticked() || call == SLOW) move_handlers_off_go_stacks();
    host->holding = call == BRIEF;
    if (host->holding) hold_signals(&host->held);
    use_default_mode(&host->mode);
    return LOPT_OK;
}

void guard_leave(const host_state *host) {
    restore_mode(&host->mode);
    if (host->holding) pthread_sigmask(SIG_UNBLOCK, &host->held, NULL);
}

/* Messages live on the heap, since dlopen has room for little thread-local storage. */
static pthread_key_t message_key;

int32_t guard_fail(int32_t status, const char *message) {
    free(pthread_getspecific(message_key));
    pthread_setspecific(message_key, strdup(message));
    return status;
}

const char *lopt_last_error(void) {
    const char *message = pthread_getspecific(message_key);
    return message ? message : "";
}

/* Go starts its first thread from a constructor that runs between these two,
 * and all of its threads inherit the mode and the signal mask in force then. */
static float_mode mode_at_load;
static sigset_t mask_at_load;

__attribute__((constructor(101))) static void before_go_starts(void) {
    pthread_key_create(&message_key, free);
    pthread_atfork(NULL, NULL, note_fork);
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &mask_at_load);
    use_default_mode(&mode_at_load);
}

__attribute__((constructor)) static void after_go_started(void) {
    restore_mode(&mode_at_load);
    pthread_sigmask(SIG_SETMASK, &mask_at_load, NULL);
}
