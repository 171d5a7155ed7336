/* YUV4MPEG2 files: uncompressed frames at fixed places. They are read directly, since GStreamer's
 * reader knows neither grey nor deep nor full-range ones, and would need an index.
 * Any thread may use one. */
#pragma once

#include "core/media/video.h"

typedef struct LmpY4m LmpY4m;

/* Whether the file begins as one does. */
gboolean lmp_y4m_probe (const char *path);

LmpY4m *lmp_y4m_open (const char *path, GError **error);
void lmp_y4m_free (LmpY4m *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpY4m, lmp_y4m_free)

/* Sets the frames and the rate of @info. Returns whether a part of a frame follows them. */
gboolean lmp_y4m_measure (const LmpY4m *self, LmpVideoInfo *info);
LmpFrame *lmp_y4m_read (const LmpY4m *self, gint64 number, GError **error);
