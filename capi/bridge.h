/* What the shim passes to Go. Each argument carries its name, for error messages. */
#ifndef BRIDGE_H
#define BRIDGE_H

#include "guard.h"
#include "latentopt.h"

/* A pointer, an array or a string. */
typedef struct {
    void *data;
    int64_t length;
    const char *name;
} argument;

/* A handle is a serial number that the host holds as a pointer. Nothing lies at that address. */
typedef uintptr_t handle;

#define H(name) ((handle)(name))                                /* a handle */
#define P(name) ((argument){(void *)(name), 1, #name})          /* a pointer or a string */
#define A(name) ((argument){(void *)(name), name##_len, #name}) /* an array and its length */
#define LONG(name) (name##_len > 1 << 16)

/* The body of an exported function. */
#define GUARDED(pace, call)                    \
    host_state host;                           \
    int32_t status = guard_enter(&host, pace); \
    if (status != LOPT_OK) return status;      \
    status = call;                             \
    guard_leave(&host);                        \
    return status

#endif
