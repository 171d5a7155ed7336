/* Tells from its bytes that a file breaks off, for the containers whose demuxers do not say. */
#pragma once

#include <glib.h>

/* Whether @path is an AVI file or an MPEG transport stream, and ends within a chunk or a packet. */
gboolean lmp_file_is_cut (const char *path);
