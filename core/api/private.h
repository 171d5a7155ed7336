/* What the library's files share. None of it is exported or installed. */
#pragma once

#include "core/api/limpet.h"
#include "core/base/frame.h"
#include "core/base/result.h"
#include "core/compute/queue.h"
#include "core/detect/find-settings.h"

/* Sets LIMPET_ERROR_INVALID, and returns FALSE. */
gboolean lmp_api_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* As lmp_queue_open(), but takes back what the driver does to the process as it starts. */
LmpQueue *lmp_api_open_queue (const char *device, GError **error);

/* A LimpetResult for each LmpResult in @results. */
GPtrArray *lmp_api_publish_results (const GArray *results);

/* Takes over @picture. The frame has no time yet. */
LimpetFrame *lmp_api_frame_take (LmpFrame *picture);
/* A new frame on the pixels of @self, which nothing shares yet. Its time is negative if there is
 * none. NULL if @self came from g_object_new(), and so has no pixels. */
LmpFrame *lmp_api_frame_unwrap (LimpetFrame *self, GError **error);

LmpFindSettings lmp_api_detector_copy_settings (LimpetDetector *self);
