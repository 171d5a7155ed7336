/* Decodes any frame of an indexed file. It belongs to one thread at a time. */
#pragma once

#include "core/media/file/index.h"

typedef struct LmpFrameReader LmpFrameReader;

/* The file is opened at the first read. */
LmpFrameReader *lmp_frame_reader_new (const char *path, LmpIndex *index);
void lmp_frame_reader_free (LmpFrameReader *self);

/* The upright frame @number, which must exist. The caller sets its number and time. If it is
 * damaged, an earlier frame may stand in for it, which @repeated tells. */
LmpFrame *lmp_frame_reader_read (LmpFrameReader *self, guint number, gboolean *repeated,
                                 GCancellable *cancellable, GError **error);
