/* Starting GStreamer, and putting its errors into words. Safe to call from any thread. */
#pragma once

#include <gst/gst.h>

/* Call before any other use of GStreamer. Later calls do nothing. */
void lmp_gst_init (void);

/* A floating element from the factory @name, or an error that names the package to install. */
GstElement *lmp_gst_make (const char *name, GError **error);

/* Makes the elements @names, adds them to @bin and links them in that order. Returns them; they
 * belong to the bin. */
GPtrArray *lmp_gst_add_chain (GstElement *bin, const char *const *names, GError **error);

/* Sets LMP_ERROR_UNAVAILABLE, "@subject: ...", for media that nothing installed can read. */
void lmp_gst_set_missing (const char *subject, const GstCaps *caps, GError **error);
/* Likewise for the element @name; @subject is nullable. */
void lmp_gst_set_missing_element (const char *subject, const char *name, GError **error);

/* If @message is an error or tells of a missing plugin, sets @error to "@subject: cause" and
 * returns TRUE. A missing plugin is told before the vaguer error that follows from it, so keep the
 * first. Missing plugins for sound and subtitles are passed over. */
gboolean lmp_gst_message_to_error (GstMessage *message, const char *subject, GError **error);
/* Empties @bus, and does the same for the first such message on it. */
gboolean lmp_gst_pop_error (GstBus *bus, const char *subject, GError **error);
