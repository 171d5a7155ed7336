/* The element's tracker, kept in step with its properties. It lasts from the start of a stream to
 * its stop. One thread at a time may call it. */
#pragma once

#include <limpet.h>

#include "app/gstreamer/settings.h"

typedef struct LmpGstTracking LmpGstTracking;

/* Checks all of @settings that needs no frame. Errors name the property, here and below. */
LmpGstTracking *lmp_gst_tracking_new (const LmpGstSettings *settings, GError **error);
void lmp_gst_tracking_free (LmpGstTracking *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpGstTracking, lmp_gst_tracking_free)

/* Tracks into @frame, and takes up what has changed in @settings. What could not be taken up fails
 * again on the next frame. @pixels tell one picture from another.
 *
 * @jumped says whether the frame comes after a seek. It is cleared if the picture is the last one
 * again. On the picture on which the boxes were given, they are placed again. */
gboolean lmp_gst_tracking_step (LmpGstTracking *self, const LmpGstSettings *settings,
                                LimpetFrame *frame, GBytes *pixels, gboolean *jumped,
                                GError **error);

/* New arrays of LmpResult, for the current frame. */
GArray *lmp_gst_tracking_list_results (LmpGstTracking *self);
GArray *lmp_gst_tracking_list_detections (LmpGstTracking *self);
/* The first target that the user gave and has not removed, or 0. */
guint lmp_gst_tracking_get_first (const LmpGstTracking *self);

/* As the library's functions of these names. */
guint lmp_gst_tracking_add (LmpGstTracking *self, const LmpBox *box, GError **error);
guint lmp_gst_tracking_load_target (LmpGstTracking *self, const char *path, GError **error);
gboolean lmp_gst_tracking_remove (LmpGstTracking *self, guint id, GError **error);
/* For the rest. It stays owned by @self. */
LimpetTracker *lmp_gst_tracking_get_tracker (LmpGstTracking *self);
