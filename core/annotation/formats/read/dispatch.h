/* Gives a file, a folder or an archive to the reader of its format. */
#pragma once

#include "core/annotation/formats/read/reader.h"

/* Gathers the rows at the reader's path. Each file that it reads is added to @sources. */
gboolean lmp_read_any (LmpReader *reader, const LmpImportOptions *options, GPtrArray *sources,
                       GError **error);
