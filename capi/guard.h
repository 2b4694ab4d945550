/* The guard that stands between the host and Go on every call. */
#ifndef GUARD_H
#define GUARD_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __x86_64__
typedef unsigned float_mode;
#else
#include <fenv.h>
typedef fenv_t float_mode;
#endif

/* Readies this thread to run Go, or returns the status that says why it cannot.
 * A slow call can afford some microseconds for a look at the host's signal handlers. */
int32_t guard_enter(float_mode *host, bool slow);

/* Gives the thread back as the host had it. */
void guard_leave(const float_mode *host);

/* Records this thread's message, and returns the status. */
int32_t guard_fail(int32_t status, const char *message);

#endif
