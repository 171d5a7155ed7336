/* Decodes any frame of an indexed file. It belongs to one thread at a time. */
#pragma once

#include "core/media/file/index.h"

typedef struct LmpReader LmpReader;

/* The file is opened at the first read. */
LmpReader *lmp_reader_new (const char *path, LmpIndex *index);
void lmp_reader_free (LmpReader *self);

/* The upright frame @number, which must exist. The caller sets its number and time. If it is
 * damaged, an earlier frame may stand in for it, which @repeated tells. */
LmpFrame *lmp_reader_read (LmpReader *self, guint number, gboolean *repeated,
                           GCancellable *cancellable, GError **error);
