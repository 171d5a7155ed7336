/* What limpettrack tells the program: metadata on buffers, and messages on the bus. */
#pragma once

#include <gst/base/gstbasetransform.h>

#include "core/jobs/effects/scene.h"

/* Gives the writable @buffer a region of interest for each result that is in sight. The buffer
 * shows the part @crop of the scene, so the regions that it came with are moved to fit too. */
void lmp_gst_report_regions (GstBuffer *buffer, const LmpLiveScene *scene, const LmpBox *crop);

/* Posts the message for @buffer, which is the frame @number since @element started. */
void lmp_gst_report_frame (GstBaseTransform *element, GstBuffer *buffer, guint64 number,
                           const LmpLiveScene *scene, const LmpBox *crop);

/* Posts @error, as GST_MESSAGE_ERROR or GST_MESSAGE_WARNING, in GStreamer's nearest domain. */
void lmp_gst_report_failure (gpointer element, GstMessageType type, const GError *error);
