/* The plugin and its element, limpettrack. See docs/gstreamer.md. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "app/gstreamer/frames.h"
#include "app/gstreamer/report.h"
#include "app/gstreamer/tracking.h"
#include "core/jobs/effects/effect.h"

#define USUAL_RATE 30
/* A new segment that goes on within so many frames of the last, without a flush, is no seek. */
#define SEAMLESS_FRAMES 2

#define GST_TYPE_LIMPET_TRACK (gst_limpet_track_get_type ())
G_DECLARE_FINAL_TYPE (GstLimpetTrack, gst_limpet_track, GST, LIMPET_TRACK, GstBaseTransform)

struct _GstLimpetTrack {
  GstBaseTransform parent_instance;
  LmpGstSettings settings; /* under the object's lock */

  /* No message is posted under this lock, since a handler may emit an action signal. */
  GMutex lock;
  LmpGstTracking *tracking; /* NULL while stopped */

  /* The streaming thread's. */
  LmpGstLayout layout;
  LmpLiveEffect effect;
  guint64 frames;
  double time;               /* of the last frame, in seconds that never go back */
  GstClockTime pts, place;   /* its timestamp, and its time in the stream */
  gboolean flushed, spliced; /* since then: a flush or a new stream; a new segment */
};

G_DEFINE_FINAL_TYPE (GstLimpetTrack, gst_limpet_track, GST_TYPE_BASE_TRANSFORM)

/* Streaming */

static LmpGstSettings
copy_settings (GstLimpetTrack *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (GST_OBJECT_GET_LOCK (self));

  return lmp_gst_settings_copy (&self->settings);
}

static void
replace_tracking (GstLimpetTrack *self, LmpGstTracking *tracking)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_clear_pointer (&self->tracking, lmp_gst_tracking_free);
  self->tracking = tracking;
}

static gboolean
start (GstBaseTransform *base)
{
  GstLimpetTrack *self = GST_LIMPET_TRACK (base);
  g_auto (LmpGstSettings) settings = copy_settings (self);
  g_autoptr (GError) error = NULL;
  LmpGstTracking *tracking = lmp_gst_tracking_new (&settings, &error);

  if (tracking == NULL) {
    lmp_gst_report_failure (self, GST_MESSAGE_ERROR, error);
    return FALSE;
  }
  replace_tracking (self, tracking);
  self->frames = 0;
  self->time = 0;
  self->pts = self->place = GST_CLOCK_TIME_NONE;
  return TRUE;
}

static gboolean
stop (GstBaseTransform *base)
{
  replace_tracking (GST_LIMPET_TRACK (base), NULL);
  lmp_live_effect_clear (&GST_LIMPET_TRACK (base)->effect);
  return TRUE;
}

static gboolean
set_caps (GstBaseTransform *base, GstCaps *input, GstCaps *output)
{
  return lmp_gst_layout_read (&GST_LIMPET_TRACK (base)->layout, input);
}

/* The element must see the picture as it is shown, so upstream may not leave cropping to a sink. */
static gboolean
propose_allocation (GstBaseTransform *base, GstQuery *decided, GstQuery *query)
{
  guint index;

  if (!GST_BASE_TRANSFORM_CLASS (gst_limpet_track_parent_class)
           ->propose_allocation (base, decided, query))
    return FALSE;
  while (gst_query_find_allocation_meta (query, GST_VIDEO_CROP_META_API_TYPE, &index))
    gst_query_remove_nth_allocation_meta (query, index);
  return TRUE;
}

static gboolean
sink_event (GstBaseTransform *base, GstEvent *event)
{
  GstLimpetTrack *self = GST_LIMPET_TRACK (base);

  if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP ||
      GST_EVENT_TYPE (event) == GST_EVENT_STREAM_START)
    self->flushed = TRUE;
  else if (GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT)
    self->spliced = TRUE;
  return GST_BASE_TRANSFORM_CLASS (gst_limpet_track_parent_class)->sink_event (base, event);
}

/* The seconds between two times, or 0 if either is unknown. */
static double
measure_gap (GstClockTime before, GstClockTime now)
{
  if (!GST_CLOCK_TIME_IS_VALID (before) || !GST_CLOCK_TIME_IS_VALID (now))
    return 0;
  return fabs ((double) GST_CLOCK_DIFF (before, now) / GST_SECOND);
}

/* Moves the element's time on to @buffer. The scene has no results yet. */
static LmpLiveScene
begin_scene (GstLimpetTrack *self, GstBuffer *buffer)
{
  const GstVideoInfo *info = &self->layout.info;
  const GstSegment *segment = &GST_BASE_TRANSFORM (self)->segment;
  double interval = info->fps_n > 0 ? (double) info->fps_d / info->fps_n : 1.0 / USUAL_RATE;
  GstClockTime pts = GST_BUFFER_PTS (buffer);
  GstClockTime place = segment->format == GST_FORMAT_TIME
                           ? gst_segment_to_stream_time (segment, GST_FORMAT_TIME, pts)
                           : GST_CLOCK_TIME_NONE;
  double gap = self->flushed || self->spliced ? 0 : measure_gap (self->pts, pts);
  LmpLiveScene scene = { info->width, info->height };

  scene.jumped = self->flushed ||
                 (self->spliced && measure_gap (self->place, place) > SEAMLESS_FRAMES * interval);
  if (self->frames > 0)
    self->time += gap > 0 ? gap : interval;
  scene.time = self->time;
  self->pts = pts;
  self->place = place;
  self->flushed = self->spliced = FALSE;
  return scene;
}

static gboolean
paint (GstLimpetTrack *self, GstBuffer *buffer, const LmpLiveScene *scene,
       const LmpRenderOptions *options, GError **error)
{
  GstVideoFrame picture;

  if (!lmp_gst_map (&self->layout, buffer, GST_MAP_READWRITE, &picture, error))
    return FALSE;
  lmp_live_effect_apply (&self->effect, &picture, scene, options);
  gst_video_frame_unmap (&picture);
  return TRUE;
}

static gboolean
process (GstLimpetTrack *self, GstBuffer *buffer, GError **error)
{
  g_auto (LmpGstSettings) settings = copy_settings (self);
  g_autoptr (GBytes) pixels = NULL;
  g_autoptr (LimpetFrame) frame = lmp_gst_copy_frame (&self->layout, buffer, &pixels, error);
  if (frame == NULL)
    return FALSE;

  LmpLiveScene scene = begin_scene (self, buffer);
  LmpRenderOptions options;
  gboolean paints = lmp_gst_settings_get_effect (&settings, &options);
  limpet_frame_set_time (frame, scene.time);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (!lmp_gst_tracking_step (self->tracking, &settings, frame, pixels, &scene.jumped, error))
    return FALSE;
  g_autoptr (GArray) results = lmp_gst_tracking_list_results (self->tracking);
  g_autoptr (GArray) detections = lmp_gst_tracking_list_detections (self->tracking);
  if (options.track == 0)
    options.track = lmp_gst_tracking_get_first (self->tracking);
  g_clear_pointer (&locker, g_mutex_locker_free);

  scene.results = results;
  scene.detections = detections;
  if (!paints)
    lmp_live_effect_clear (&self->effect);
  else if (!paint (self, buffer, &scene, &options, error))
    return FALSE;

  LmpBox crop = paints ? self->effect.crop : (LmpBox){ 0, 0, scene.width, scene.height };
  lmp_gst_report_regions (buffer, &scene, &crop);
  if (settings.post_messages)
    lmp_gst_report_frame (GST_BASE_TRANSFORM (self), buffer, self->frames, &scene, &crop);
  self->frames++;
  return TRUE;
}

/* The base class drops the buffer on an error, so no frame passes without its masks. Unless it is
 * painted, a buffer keeps its memory, however that is shared. */
static GstFlowReturn
transform_ip (GstBaseTransform *base, GstBuffer *buffer)
{
  g_autoptr (GError) error = NULL;

  if (process (GST_LIMPET_TRACK (base), buffer, &error))
    return GST_FLOW_OK;
  lmp_gst_report_failure (base, GST_MESSAGE_ERROR, error);
  return GST_FLOW_ERROR;
}

/* Action signals, from any thread */

/* Takes the lock. Whatever it returns, leave() must follow. */
static gboolean
enter (GstLimpetTrack *self, GError **error)
{
  g_mutex_lock (&self->lock);
  if (self->tracking == NULL)
    g_set_error_literal (error, LIMPET_ERROR, LIMPET_ERROR_INVALID,
                         _ ("The element must be paused or playing"));
  return self->tracking != NULL;
}

/* Takes @error (nullable), which becomes a warning about @signal. Returns whether there is none. */
static gboolean
leave (GstLimpetTrack *self, const char *signal, GError *error)
{
  g_mutex_unlock (&self->lock);
  if (error == NULL)
    return TRUE;
  g_prefix_error (&error, "%s: ", signal);
  lmp_gst_report_failure (self, GST_MESSAGE_WARNING, error);
  g_error_free (error);
  return FALSE;
}

static gboolean
check_path (const char *path, GError **error)
{
  if (path == NULL)
    g_set_error_literal (error, LIMPET_ERROR, LIMPET_ERROR_INVALID, _ ("No file was named"));
  return path != NULL;
}

static guint
add_target (GstLimpetTrack *self, double x, double y, double width, double height)
{
  GError *error = NULL;
  LmpBox box = { x, y, width, height };
  guint id = enter (self, &error) ? lmp_gst_tracking_add (self->tracking, &box, &error) : 0;

  leave (self, "add-target", error);
  return id;
}

static gboolean
correct_target (GstLimpetTrack *self, guint id, double x, double y, double width, double height)
{
  GError *error = NULL;

  if (enter (self, &error))
    limpet_tracker_correct (lmp_gst_tracking_get_tracker (self->tracking), id, x, y, width, height,
                            &error);
  return leave (self, "correct-target", error);
}

static gboolean
remove_target (GstLimpetTrack *self, guint id)
{
  GError *error = NULL;

  if (enter (self, &error))
    lmp_gst_tracking_remove (self->tracking, id, &error);
  return leave (self, "remove-target", error);
}

static gboolean
save_target (GstLimpetTrack *self, guint id, const char *path)
{
  GError *error = NULL;

  if (enter (self, &error) && check_path (path, &error))
    limpet_tracker_save_target (lmp_gst_tracking_get_tracker (self->tracking), id, path, &error);
  return leave (self, "save-target", error);
}

static guint
load_target (GstLimpetTrack *self, const char *path)
{
  GError *error = NULL;
  guint id = 0;

  if (enter (self, &error) && check_path (path, &error))
    id = lmp_gst_tracking_load_target (self->tracking, path, &error);
  leave (self, "load-target", error);
  return id;
}

#define ADD_ACTION(name, handler, ...)                                                             \
  g_signal_new_class_handler (name, GST_TYPE_LIMPET_TRACK, G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION,    \
                              G_CALLBACK (handler), NULL, NULL, NULL, __VA_ARGS__)
#define BOX_TYPES G_TYPE_DOUBLE, G_TYPE_DOUBLE, G_TYPE_DOUBLE, G_TYPE_DOUBLE

/* The type */

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (GST_OBJECT_GET_LOCK (object));

  lmp_gst_settings_set (&GST_LIMPET_TRACK (object)->settings, id, value);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (GST_OBJECT_GET_LOCK (object));

  lmp_gst_settings_get (&GST_LIMPET_TRACK (object)->settings, id, value);
}

static void
finalize (GObject *object)
{
  GstLimpetTrack *self = GST_LIMPET_TRACK (object);

  lmp_gst_settings_clear (&self->settings);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (gst_limpet_track_parent_class)->finalize (object);
}

static void
gst_limpet_track_class_init (GstLimpetTrackClass *class)
{
  static GstStaticPadTemplate pads[] = {
    GST_STATIC_PAD_TEMPLATE ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, GST_STATIC_CAPS (LMP_GST_CAPS)),
    GST_STATIC_PAD_TEMPLATE ("src", GST_PAD_SRC, GST_PAD_ALWAYS, GST_STATIC_CAPS (LMP_GST_CAPS)),
  };
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GstBaseTransformClass *transform_class = GST_BASE_TRANSFORM_CLASS (class);

  object_class->set_property = set_property;
  object_class->get_property = get_property;
  object_class->finalize = finalize;
  transform_class->start = start;
  transform_class->stop = stop;
  transform_class->set_caps = set_caps;
  transform_class->propose_allocation = propose_allocation;
  transform_class->sink_event = sink_event;
  transform_class->transform_ip = transform_ip;

  lmp_gst_settings_install (object_class);
  ADD_ACTION ("add-target", add_target, G_TYPE_UINT, 4, BOX_TYPES);
  ADD_ACTION ("correct-target", correct_target, G_TYPE_BOOLEAN, 5, G_TYPE_UINT, BOX_TYPES);
  ADD_ACTION ("remove-target", remove_target, G_TYPE_BOOLEAN, 1, G_TYPE_UINT);
  ADD_ACTION ("save-target", save_target, G_TYPE_BOOLEAN, 2, G_TYPE_UINT, G_TYPE_STRING);
  ADD_ACTION ("load-target", load_target, G_TYPE_UINT, 1, G_TYPE_STRING);

  for (guint i = 0; i < G_N_ELEMENTS (pads); i++)
    gst_element_class_add_static_pad_template (GST_ELEMENT_CLASS (class), &pads[i]);
  gst_element_class_set_static_metadata (
      GST_ELEMENT_CLASS (class), "Limpet tracker", "Filter/Analyzer/Effect/Video",
      "Follows and finds objects, and draws, hides or frames them", "The Limpet contributors");
}

static void
gst_limpet_track_init (GstLimpetTrack *self)
{
  g_mutex_init (&self->lock);
}

static gboolean
init_plugin (GstPlugin *plugin)
{
  return gst_element_register (plugin, "limpettrack", GST_RANK_NONE, GST_TYPE_LIMPET_TRACK);
}

#define PACKAGE "limpet"
GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, limpet, "Follows objects in video",
                   init_plugin, LMP_VERSION, "MIT/X11", "Limpet", "Unknown package origin")
