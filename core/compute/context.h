/* An OpenCL context and its compiled programs, which all queues on one device share. It is safe to
 * use from any thread. For use by queue.c. */
#pragma once

#include "core/compute/device.h"

typedef struct LmpContext LmpContext;

/* A reference to the device's context, which is made if no queue has one. */
LmpContext *lmp_context_acquire (const LmpDevice *device, GError **error);
void lmp_context_release (LmpContext *self);
/* Makes later queues get a new context, since a failure may have spoilt this one. */
void lmp_context_retire (LmpContext *self);

cl_context lmp_context_get_handle (const LmpContext *self);
/* As lmp_program_build(), but only once for each path and options. The context owns the result. */
cl_program lmp_context_get_program (LmpContext *self, const char *path, const char *options,
                                    char **log, GError **error);
