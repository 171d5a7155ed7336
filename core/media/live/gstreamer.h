/* Starting GStreamer, and putting its errors into words. Safe to call from any thread. */
#pragma once

#include <gst/gst.h>

/* Call before any other use of GStreamer. Later calls do nothing. */
void lmp_gst_init (void);

/* A floating element from the factory @name, or an error that names the package to install. */
GstElement *lmp_gst_make (const char *name, GError **error);

/* The pipeline of a user's @description, which may end in "!", and then of @last. @context is
 * nullable. */
GstElement *lmp_gst_parse (const char *description, const char *last, GstParseContext *context,
                           GError **error);

/* Sets LMP_ERROR_UNAVAILABLE, "@subject: ...", for the element @name; @subject is nullable. */
void lmp_gst_set_missing_element (const char *subject, const char *name, GError **error);

/* If @message is an error or tells of a missing plugin, sets @error to "@subject: cause" and
 * returns TRUE. A missing plugin is told before the vaguer error that follows from it, so keep the
 * first. Missing plugins for sound and subtitles are passed over. */
gboolean lmp_gst_message_to_error (GstMessage *message, const char *subject, GError **error);
