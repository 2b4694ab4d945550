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

#endif
