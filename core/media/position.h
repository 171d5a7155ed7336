/* Places in a video, as people read and type them. */
#pragma once

#include "core/media/video.h"

/* Such as "2:05.040" or "1:02:05.040". Free it with g_free(). */
char *lmp_position_format_time (double seconds);

/* Reads a frame's number, such as "120", or a time, such as "2:05", "2:05.040", "4.5" or "12 s".
 * A time gives the frame that is on show then. The error is LMP_ERROR_INVALID. */
gboolean lmp_position_parse (const LmpVideo *video, const char *text, gint64 *frame,
                             GError **error);
