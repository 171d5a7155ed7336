/* The text of the OpenCL programs, which is embedded. Paths are under kernels/. */
#pragma once

#include <glib.h>

/* The file at @path, with those that it includes in place. */
char *lmp_kernels_expand (const char *path);
/* The interned path of each program that is no part of another. */
GPtrArray *lmp_kernels_list_programs (void);
/* A checksum of all the files. */
char *lmp_kernels_digest (void);
