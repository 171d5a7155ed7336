/* Builds the embedded OpenCL programs, through a cache on disk. For use by context.c. */
#pragma once

#include "core/compute/device.h"

/* Builds kernels/@path with the files that it includes. The cache is keyed on the source, the
 * options and the driver; an entry that is missing or damaged only costs a compilation. If the
 * compiler refuses the source, @log gets what it said, for the caller to free. */
cl_program lmp_program_build (cl_context context, const LmpDevice *device, const char *path,
                              const char *options, char **log, GError **error);
