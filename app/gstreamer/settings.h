/* The properties of limpettrack. */
#pragma once

#include <gst/gst.h>

#include "core/jobs/tracking/render/render.h"

/* It owns its strings, each of which may be NULL. */
typedef struct {
  char *boxes, *targets, *find, *device;
  double min_score, detail;
  int effect; /* a value of the property; see lmp_gst_settings_get_effect() */
  guint strength, subject;
  double padding;
  gboolean post_messages;
  guint boxes_serial, targets_serial; /* they grow whenever those are set */
} LmpGstSettings;

/* Gives @class the properties. They are construct properties, and so set their own defaults. */
void lmp_gst_settings_install (GObjectClass *class);
/* For the property @id of that class. */
void lmp_gst_settings_set (LmpGstSettings *self, guint id, const GValue *value);
void lmp_gst_settings_get (const LmpGstSettings *self, guint id, GValue *value);

LmpGstSettings lmp_gst_settings_copy (const LmpGstSettings *self);
void lmp_gst_settings_clear (LmpGstSettings *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpGstSettings, lmp_gst_settings_clear)

/* FALSE if the picture is to stay as it is. */
gboolean lmp_gst_settings_get_effect (const LmpGstSettings *self, LmpRenderOptions *options);
/* A new array of LmpBox. */
GArray *lmp_gst_settings_parse_boxes (const LmpGstSettings *self, GError **error);
/* The paths of the saved targets. */
GStrv lmp_gst_settings_list_targets (const LmpGstSettings *self);
/* Whether faces are to be found because the effect needs something, and nothing is named. */
gboolean lmp_gst_settings_imply_faces (const LmpGstSettings *self);
