/* The guard that stands between the host and Go on every call. */
#ifndef GUARD_H
#define GUARD_H

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __x86_64__
typedef unsigned float_mode;
#else
#include <fenv.h>
typedef fenv_t float_mode;
#endif

/* How long a call may take, which decides how it is kept from the host's signal handlers. */
typedef enum {
    QUICK, /* microseconds: the handlers are looked at once in each tick of the kernel's clock */
    BRIEF, /* milliseconds: as QUICK, and this thread's signals wait until the call returns */
    SLOW   /* the handlers are looked at first, which takes a system call for each signal */
} pace;

/* What a call changes in its thread. */
typedef struct {
    float_mode mode;
    bool holding;
    sigset_t held; /* if holding, the signals that the call blocked */
} host_state;

/* Readies this thread to run Go, or returns the status that says why it cannot. */
int32_t guard_enter(host_state *host, pace call);

/* Gives the thread back as the host had it. */
void guard_leave(const host_state *host);

/* Records this thread's message, and returns the status. */
int32_t guard_fail(int32_t status, const char *message);

#endif
