#include "core/media/live/camera.h"

#include <glib/gi18n-lib.h>
#include <linux/videodev2.h>
#include <math.h>

#include "core/base/error.h"

/* Webcams for logging in by face say so in a name that the kernel cuts to 31 bytes, if at all. */
#define INFRARED_NAME "\\bIR\\b|(?i:infra-?red)|^.{29} I( \\(V4L2\\))?$"
#define INFRARED_SIDE 500 /* they send small pictures, such as 340×374, that are nearly square */
#define INFRARED_ASPECT 1.15
#define LIBCAMERA_USB_ID "-[[:xdigit:]]{4}:[[:xdigit:]]{4}$"

#define FULL_RATE 30
#define RATE_TOLERANCE 0.01           /* so that 30 also means 29.97 */
#define LARGEST_DEFAULT (1920 * 1080) /* more pixels cost time and track no better */

struct _LmpCamera {
  GObject parent;
  GstDevice *device;
  LmpCameraRoute route;
  GstStructure *properties;
  char *name;
  GArray *modes;
  gboolean has_colour;
};

G_DEFINE_FINAL_TYPE (LmpCamera, lmp_camera, G_TYPE_OBJECT)

static void
lmp_camera_finalize (GObject *object)
{
  LmpCamera *self = LMP_CAMERA (object);

  gst_object_unref (self->device);
  g_free (self->name);
  gst_structure_free (self->properties);
  g_array_unref (self->modes);
  G_OBJECT_CLASS (lmp_camera_parent_class)->finalize (object);
}

static void
lmp_camera_class_init (LmpCameraClass *class)
{
  G_OBJECT_CLASS (class)->finalize = lmp_camera_finalize;
}

static void
lmp_camera_init (LmpCamera *self)
{
  self->modes = g_array_new (FALSE, FALSE, sizeof (LmpCameraMode));
}

/* Adds the mode of @offer that is nearest to a size. Raw wins over MJPEG, as it needs no decoder.
 */
static void
add_mode (GArray *modes, const GstStructure *offer, int width, int height)
{
  g_autoptr (GstStructure) fixed = gst_structure_copy (offer);
  LmpCameraMode mode = { .jpeg = gst_structure_has_name (offer, "image/jpeg") };
  int frames = 0, seconds = 1;

  gst_structure_fixate_field_nearest_int (fixed, "width", width);
  gst_structure_fixate_field_nearest_int (fixed, "height", height);
  if (gst_structure_has_field (fixed, "framerate"))
    gst_structure_fixate_field_nearest_fraction (fixed, "framerate", FULL_RATE, 1);
  gst_structure_get_fraction (fixed, "framerate", &frames, &seconds);
  mode.rate = (double) frames / seconds;
  if (!gst_structure_get_int (fixed, "width", &mode.width) ||
      !gst_structure_get_int (fixed, "height", &mode.height))
    return;

  for (guint i = 0; i < modes->len; i++) {
    LmpCameraMode *known = &g_array_index (modes, LmpCameraMode, i);
    if (known->width == mode.width && known->height == mode.height && known->rate == mode.rate) {
      known->jpeg = known->jpeg && mode.jpeg;
      return;
    }
  }
  g_array_append_val (modes, mode);
}

static int
compare_modes (gconstpointer first, gconstpointer second)
{
  const LmpCameraMode *a = first, *b = second;

  if (a->width != b->width)
    return b->width - a->width;
  if (a->height != b->height)
    return b->height - a->height;
  return (b->rate > a->rate) - (b->rate < a->rate);
}

static gboolean
is_grey (const GstStructure *offer)
{
  const char *format = gst_structure_get_string (offer, "format");

  return format != NULL && g_str_has_prefix (format, "GRAY");
}

static void
read_modes (LmpCamera *self)
{
  /* A camera that offers a range of sizes is listed with these. */
  static const int usual[][2] = { { 320, 240 }, { 640, 480 }, { 1280, 720 }, { 1920, 1080 } };
  g_autoptr (GstCaps) caps = gst_device_get_caps (self->device);

  if (caps == NULL)
    return;
  caps = gst_caps_normalize (caps);
  for (guint i = 0; i < gst_caps_get_size (caps); i++) {
    const GstStructure *offer = gst_caps_get_structure (caps, i);

    if ((!gst_structure_has_name (offer, "video/x-raw") &&
         !gst_structure_has_name (offer, "image/jpeg")) ||
        !gst_structure_has_field (offer, "width") || !gst_structure_has_field (offer, "height") ||
        gst_structure_has_field (offer, "drm-format"))
      continue;
    self->has_colour = self->has_colour || !is_grey (offer);
    for (guint k = 0; k < G_N_ELEMENTS (usual); k++)
      add_mode (self->modes, offer, usual[k][0], usual[k][1]);
  }
  g_array_sort (self->modes, compare_modes);
}

LmpCamera *
lmp_camera_new (GstDevice *device, LmpCameraRoute route)
{
  LmpCamera *self = g_object_new (LMP_TYPE_CAMERA, NULL);
  g_autofree char *name = gst_device_get_display_name (device);

  self->device = gst_object_ref (device);
  self->route = route;
  self->properties = gst_device_get_properties (device);
  if (self->properties == NULL)
    self->properties = gst_structure_new_empty ("none");
  self->name = g_utf8_make_valid (name, -1);
  read_modes (self);
  return self;
}

LmpCameraRoute
lmp_camera_get_route (LmpCamera *self)
{
  return self->route;
}

const char *
lmp_camera_get_name (LmpCamera *self)
{
  return self->name;
}

static const char *
get_property (const LmpCamera *self, const char *key)
{
  return gst_structure_get_string (self->properties, key);
}

const char *
lmp_camera_get_file (LmpCamera *self)
{
  return get_property (self, self->route == LMP_ROUTE_V4L2 ? "device.path" : "api.v4l2.path");
}

const char *
lmp_camera_get_id (LmpCamera *self)
{
  const char *id = lmp_camera_get_file (self);

  if (id == NULL)
    id = get_property (self, "node.name");
  return id != NULL && g_utf8_validate (id, -1, NULL) ? id : self->name;
}

static const char *
get_libcamera_id (const LmpCamera *self)
{
  return self->route == LMP_ROUTE_LIBCAMERA ? self->name
                                            : get_property (self, "api.libcamera.path");
}

static gboolean
is_alias (LmpCamera *self, LmpCamera *other)
{
  const char *file = lmp_camera_get_file (self), *id = get_libcamera_id (self);

  if (file != NULL)
    return g_strcmp0 (file, lmp_camera_get_file (other)) == 0;
  /* libcamera does not say which device file a USB webcam has, but each has one. */
  return id != NULL && (g_strcmp0 (id, get_libcamera_id (other)) == 0 ||
                        (g_regex_match_simple (LIBCAMERA_USB_ID, id, G_REGEX_RAW, 0) &&
                         g_strcmp0 (get_property (other, "v4l2.device.driver"), "uvcvideo") == 0));
}

gboolean
lmp_camera_is_among (LmpCamera *self, const GPtrArray *others)
{
  for (guint i = 0; i < others->len; i++)
    if (is_alias (self, others->pdata[i]))
      return TRUE;
  return FALSE;
}

int
lmp_camera_count_oddities (LmpCamera *self)
{
  gboolean is_small_square = TRUE;
  guint capabilities = 0;

  for (guint i = 0; i < self->modes->len; i++) {
    const LmpCameraMode *mode = &g_array_index (self->modes, LmpCameraMode, i);

    is_small_square = is_small_square && mode->width <= INFRARED_SIDE &&
                      mode->width <= mode->height * INFRARED_ASPECT;
  }
  /* A bare sensor's device file gives no picture until libcamera has set it up. */
  gst_structure_get_uint (self->properties, "v4l2.device.device_caps", &capabilities);
  return g_regex_match_simple (INFRARED_NAME, self->name, 0, 0) + !self->has_colour +
         is_small_square + ((capabilities & V4L2_CAP_IO_MC) != 0);
}

const GArray *
lmp_camera_get_modes (LmpCamera *self)
{
  return self->modes;
}

static gboolean
fits (const LmpCameraMode *mode, const LmpCameraMode *wish)
{
  return wish == NULL ||
         ((wish->width == 0 || wish->width == mode->width) &&
          (wish->height == 0 || wish->height == mode->height) &&
          (wish->rate == 0 || fabs (wish->rate - mode->rate) <= RATE_TOLERANCE * wish->rate));
}

/* First a full frame rate, then the size, then no more frames than that. */
static gboolean
is_better (const LmpCameraMode *a, const LmpCameraMode *b)
{
  double rate_a = MIN (round (a->rate), FULL_RATE), rate_b = MIN (round (b->rate), FULL_RATE);
  gint64 area_a = (gint64) a->width * a->height, area_b = (gint64) b->width * b->height;

  if (rate_a != rate_b)
    return rate_a > rate_b;
  if (area_a != area_b)
    return MAX (area_a, area_b) <= LARGEST_DEFAULT ? area_a > area_b : area_a < area_b;
  return fabs (a->rate - FULL_RATE) < fabs (b->rate - FULL_RATE);
}

gboolean
lmp_camera_choose_mode (LmpCamera *self, const LmpCameraMode *wish, LmpCameraMode *mode,
                        GError **error)
{
  g_autoptr (GString) offers = g_string_new (NULL);
  const LmpCameraMode *best = NULL;

  for (guint i = 0; i < self->modes->len; i++) {
    const LmpCameraMode *offer = &g_array_index (self->modes, LmpCameraMode, i);
    g_autofree char *text = lmp_camera_mode_to_string (offer);

    g_string_append_printf (offers, "%s%s", i > 0 ? "; " : "", text);
    if (fits (offer, wish) && (best == NULL || is_better (offer, best)))
      best = offer;
  }

  if (best != NULL)
    *mode = *best;
  else if (self->modes->len == 0)
    g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
                 _ ("%s: the camera offers neither raw video nor MJPEG"), self->name);
  else
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("%s: the camera has no such mode; it offers %s"), self->name, offers->str);
  return best != NULL;
}

GstElement *
lmp_camera_create_element (LmpCamera *self, const LmpCameraMode *mode, GstCaps **caps)
{
  int frames, seconds;

  *caps = gst_caps_new_simple (mode->jpeg ? "image/jpeg" : "video/x-raw", "width", G_TYPE_INT,
                               mode->width, "height", G_TYPE_INT, mode->height, NULL);
  if (mode->rate > 0) {
    gst_util_double_to_fraction (mode->rate, &frames, &seconds);
    gst_caps_set_simple (*caps, "framerate", GST_TYPE_FRACTION, frames, seconds, NULL);
  }
  return gst_device_create_element (self->device, NULL);
}

char *
lmp_camera_mode_to_string (const LmpCameraMode *mode)
{
  return g_strdup_printf (mode->jpeg ? _ ("%d×%d, %.4g fps, MJPEG") : _ ("%d×%d, %.4g fps"),
                          mode->width, mode->height, mode->rate);
}
