#include "app/gstreamer/tracking.h"

#include "core/base/result.h"
#include "core/detect/cascade-file.h"
#include "core/jobs/faces/faces.h"

G_STATIC_ASSERT ((int) LIMPET_STATE_TRACKED == LMP_STATE_TRACKED &&
                 (int) LIMPET_STATE_DOUBTFUL == LMP_STATE_DOUBTFUL &&
                 (int) LIMPET_STATE_LOST == LMP_STATE_LOST);

typedef enum {
  FROM_BOXES,
  FROM_TARGETS,
  FROM_SIGNAL,
} Origin;

/* A target that the user gave. */
typedef struct {
  guint id;
  Origin origin;
  LmpBox box; /* if it is from "boxes" */
} Given;

struct LmpGstTracking {
  LimpetTracker *tracker;
  GArray *given;
  guint boxes_serial, targets_serial; /* of the settings that are in force; 0 for none */
  GBytes *boxed_pixels, *last_pixels; /* the picture that "boxes" is for, and the current one */

  char *detector_key; /* tells when the settings ask for another detector */
  LimpetDetector *detector;
  gboolean is_detector_new; /* the tracker has yet to hear of it */
  gboolean has_cascade;
};

#define GIVEN(self, i) (&g_array_index ((self)->given, Given, i))

static guint
remember (LmpGstTracking *self, Given given)
{
  if (given.id != 0)
    g_array_append_val (self->given, given);
  return given.id;
}

static void
remove_all (LmpGstTracking *self, Origin origin)
{
  for (guint i = self->given->len; i-- > 0;) {
    if (GIVEN (self, i)->origin == origin)
      lmp_gst_tracking_remove (self, GIVEN (self, i)->id, NULL);
  }
}

static gboolean
place_boxes (LmpGstTracking *self, const LmpGstSettings *settings, GError **error)
{
  if (self->boxes_serial == settings->boxes_serial)
    return TRUE;
  g_autoptr (GArray) boxes = lmp_gst_settings_parse_boxes (settings, error);
  if (boxes == NULL)
    return FALSE;

  remove_all (self, FROM_BOXES);
  for (guint i = 0; i < boxes->len; i++) {
    LmpBox box = g_array_index (boxes, LmpBox, i);
    guint id = limpet_tracker_add (self->tracker, box.x, box.y, box.w, box.h, error);

    if (remember (self, (Given){ id, FROM_BOXES, box }) == 0) {
      g_prefix_error (error, "boxes: ");
      return FALSE;
    }
  }
  self->boxes_serial = settings->boxes_serial;
  g_clear_pointer (&self->boxed_pixels, g_bytes_unref);
  if (boxes->len > 0)
    self->boxed_pixels = g_bytes_ref (self->last_pixels);
  return TRUE;
}

static gboolean
place_boxes_again (LmpGstTracking *self, GError **error)
{
  for (guint i = 0; i < self->given->len; i++) {
    const Given *given = GIVEN (self, i);

    if (given->origin == FROM_BOXES &&
        !limpet_tracker_correct (self->tracker, given->id, given->box.x, given->box.y, given->box.w,
                                 given->box.h, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
load_targets (LmpGstTracking *self, const LmpGstSettings *settings, GError **error)
{
  if (self->targets_serial == settings->targets_serial)
    return TRUE;

  g_auto (GStrv) paths = lmp_gst_settings_list_targets (settings);
  remove_all (self, FROM_TARGETS);
  for (char **path = paths; *path != NULL; path++) {
    guint id = limpet_tracker_load_target (self->tracker, *path, error);

    if (remember (self, (Given){ id, FROM_TARGETS }) == 0) {
      g_prefix_error (error, "targets: ");
      return FALSE;
    }
  }
  self->targets_serial = settings->targets_serial;
  return TRUE;
}

static LimpetDetector *
make_detector (const char *classes, const LmpGstSettings *settings, GError **error)
{
  g_autoptr (LimpetDetector) detector = limpet_detector_new (classes, NULL, error);

  if (detector == NULL ||
      !limpet_detector_set_network_options (detector, settings->min_score, settings->detail, error))
    return NULL;
  return g_steal_pointer (&detector);
}

/* Without the face model, a cascade will do to follow a speaker. It misses too much to hide one. */
static gboolean
choose_detector (LmpGstTracking *self, const LmpGstSettings *settings, GError **error)
{
  gboolean is_implied = lmp_gst_settings_imply_faces (settings);
  const char *named = settings->find != NULL ? settings->find : "";
  g_autofree char *classes = g_strstrip (g_strdup (is_implied ? LMP_FACE_CLASS : named));
  g_autofree char *key =
      g_strdup_printf ("%a %a %s", settings->min_score, settings->detail, classes);
  g_autoptr (LimpetDetector) detector = NULL;
  g_autoptr (GError) failure = NULL;
  LmpRenderOptions options;

  gboolean may_use_cascade = is_implied && lmp_gst_settings_get_effect (settings, &options) &&
                             options.effect == LMP_EFFECT_FOLLOW;
  if (g_strcmp0 (key, self->detector_key) == 0 && (may_use_cascade || !self->has_cascade))
    return TRUE;
  if (*classes != '\0' && g_ascii_strcasecmp (classes, "none") != 0)
    detector = make_detector (classes, settings, &failure);

  gboolean needs_cascade =
      may_use_cascade && g_error_matches (failure, LIMPET_ERROR, LIMPET_ERROR_UNAVAILABLE);
  if (needs_cascade)
    detector = limpet_detector_new_for_cascade (LMP_FACE_CASCADE, LMP_FACE_CLASS, NULL, NULL);
  if (failure != NULL && detector == NULL) {
    g_propagate_prefixed_error (error, g_steal_pointer (&failure),
                                "%s: ", is_implied ? "effect" : "find");
    return FALSE;
  }
  self->is_detector_new |= g_set_object (&self->detector, detector);
  self->has_cascade = needs_cascade;
  g_free (self->detector_key);
  self->detector_key = g_steal_pointer (&key);
  return TRUE;
}

static gboolean
start_finding (LmpGstTracking *self, GError **error)
{
  if (self->is_detector_new && !limpet_tracker_find (self->tracker, self->detector, error)) {
    g_prefix_error (error, "find: ");
    return FALSE;
  }
  self->is_detector_new = FALSE;
  return TRUE;
}

LmpGstTracking *
lmp_gst_tracking_new (const LmpGstSettings *settings, GError **error)
{
  g_autoptr (LmpGstTracking) self = g_new0 (LmpGstTracking, 1);
  g_autoptr (GArray) boxes = lmp_gst_settings_parse_boxes (settings, error);

  self->given = g_array_new (FALSE, FALSE, sizeof (Given));
  if (boxes == NULL || !choose_detector (self, settings, error))
    return NULL;
  self->tracker = limpet_tracker_new (settings->device, error);
  if (self->tracker == NULL) {
    g_prefix_error (error, "device: ");
    return NULL;
  }
  /* As in the terminal, the boxes get the first ids, and they must wait for a frame. */
  if (boxes->len == 0 && !load_targets (self, settings, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
lmp_gst_tracking_free (LmpGstTracking *self)
{
  g_clear_object (&self->tracker);
  g_clear_object (&self->detector);
  g_array_unref (self->given);
  g_bytes_unref (self->boxed_pixels);
  g_bytes_unref (self->last_pixels);
  g_free (self->detector_key);
  g_free (self);
}

static gboolean
is_same (GBytes *known, GBytes *pixels)
{
  return known != NULL && g_bytes_equal (known, pixels);
}

gboolean
lmp_gst_tracking_step (LmpGstTracking *self, const LmpGstSettings *settings, LimpetFrame *frame,
                       GBytes *pixels, gboolean *jumped, GError **error)
{
  *jumped = *jumped && self->last_pixels != NULL && !is_same (self->last_pixels, pixels);
  g_bytes_unref (self->last_pixels);
  self->last_pixels = g_bytes_ref (pixels);

  if (!(*jumped ? limpet_tracker_jump : limpet_tracker_update) (self->tracker, frame, error))
    return FALSE;
  if (*jumped && is_same (self->boxed_pixels, pixels) && !place_boxes_again (self, error))
    return FALSE;
  return place_boxes (self, settings, error) && load_targets (self, settings, error) &&
         choose_detector (self, settings, error) && start_finding (self, error);
}

/* Takes @published, an array of LimpetResult. */
static GArray *
take_results (GPtrArray *published)
{
  GArray *results = g_array_sized_new (FALSE, FALSE, sizeof (LmpResult), published->len);

  for (guint i = 0; i < published->len; i++) {
    const LimpetResult *given = published->pdata[i];
    LmpResult result = { given->id,
                         (LmpState) given->state,
                         { given->x, given->y, given->width, given->height },
                         given->confidence,
                         .class_name = given->class_name,
                         .angle = given->angle };

    g_array_append_val (results, result);
  }
  g_ptr_array_unref (published);
  return results;
}

GArray *
lmp_gst_tracking_list_results (LmpGstTracking *self)
{
  return take_results (limpet_tracker_get_results (self->tracker));
}

GArray *
lmp_gst_tracking_list_detections (LmpGstTracking *self)
{
  return take_results (limpet_tracker_get_detections (self->tracker));
}

guint
lmp_gst_tracking_get_first (const LmpGstTracking *self)
{
  return self->given->len > 0 ? GIVEN (self, 0)->id : 0;
}

guint
lmp_gst_tracking_add (LmpGstTracking *self, const LmpBox *box, GError **error)
{
  guint id = limpet_tracker_add (self->tracker, box->x, box->y, box->w, box->h, error);

  return remember (self, (Given){ id, FROM_SIGNAL });
}

guint
lmp_gst_tracking_load_target (LmpGstTracking *self, const char *path, GError **error)
{
  guint id = limpet_tracker_load_target (self->tracker, path, error);

  return remember (self, (Given){ id, FROM_SIGNAL });
}

gboolean
lmp_gst_tracking_remove (LmpGstTracking *self, guint id, GError **error)
{
  for (guint i = self->given->len; i-- > 0;) {
    if (GIVEN (self, i)->id == id)
      g_array_remove_index (self->given, i);
  }
  return limpet_tracker_remove (self->tracker, id, error);
}

LimpetTracker *
lmp_gst_tracking_get_tracker (LmpGstTracking *self)
{
  return self->tracker;
}
