#include "core/media/live/gstreamer.h"

#include <glib/gi18n-lib.h>
#include <gst/pbutils/pbutils.h>

#include "core/base/error.h"

#define BASE "gstreamer1.0-plugins-base"
#define GOOD "gstreamer1.0-plugins-good"
#define BAD "gstreamer1.0-plugins-bad"
#define UGLY "gstreamer1.0-plugins-ugly"
#define LIBAV "gstreamer1.0-libav"
#define NO_PLUGIN_EXISTS "unknown|x-gst-fourcc|x-gst-av-nut"

/* Debian's packages, each with a pattern for how its media types and elements' names begin. */
static const struct {
  const char *package, *pattern;
} packages[] = {
  { BASE, "app(sink|src)|audio(convert|resample)|(uri)?decodebin|opus|parsebin|"
          "video(convert|scale|testsrc)|video/(ogg|x-theora)" },
  { GOOD, "aacparse|avimux|image/|jpeg(dec|enc)|matroska|mp4|multipart|qt|rtp|rtsp|soup|v4l2|"
          "videoflip|vp[89]|webm|video/(quicktime|webm|x-flv|x-matroska|x-msvideo|x-vp)" },
  { BAD, "h26[45]parse|application/mxf|video/(mpegts|x-av1)" },
  { "gstreamer1.0-pipewire", "pipewire" },
  { UGLY, "x264|application/vnd\\.rn-realmedia|video/x-ms-asf" },
};

/* The first never sees the end of its file; the second adds each picture to the one before. */
static const char *const faulty[] = { "avdemux_nut", "avdec_png" };

static void
shun (const char *name)
{
  g_autoptr (GstElementFactory) factory = gst_element_factory_find (name);

  if (factory != NULL)
    gst_plugin_feature_set_rank (GST_PLUGIN_FEATURE (factory), GST_RANK_NONE);
}

void
lmp_gst_init (void)
{
  static gsize started;

  if (g_once_init_enter (&started)) {
    gst_init (NULL, NULL);
    gst_pb_utils_init ();
    for (guint i = 0; i < G_N_ELEMENTS (faulty); i++)
      shun (faulty[i]);
    g_once_init_leave (&started, TRUE);
  }
}

static const char *
find_package (const char *name, const char *otherwise)
{
  for (guint i = 0; i < G_N_ELEMENTS (packages); i++) {
    if (g_regex_match_simple (packages[i].pattern, name, G_REGEX_ANCHORED | G_REGEX_RAW, 0))
      return packages[i].package;
  }
  return otherwise;
}

static void
set_missing (const char *subject, const char *what, const char *package, GError **error)
{
  g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
               _ ("GStreamer has no plugin for %s; install the package %s"), what, package);
  if (subject != NULL)
    g_prefix_error (error, "%s: ", subject);
}

static void
set_missing_type (const char *subject, const GstCaps *caps, GError **error)
{
  const GstStructure *type = gst_caps_get_structure (caps, 0);
  const char *name = gst_structure_get_name (type);
  g_autoptr (GstCaps) fixed = gst_caps_fixate (gst_caps_copy (caps));
  g_autofree char *description = gst_pb_utils_get_codec_description (fixed);
  const char *what = description != NULL ? description : name;
  gboolean program_stream = FALSE;

  if (g_str_equal (name, "video/mpeg"))
    gst_structure_get_boolean (type, "systemstream", &program_stream);
  if (g_regex_match_simple (NO_PLUGIN_EXISTS, name, 0, 0))
    g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
                 _ ("%s: GStreamer cannot read this format (%s); convert it with ffmpeg"), subject,
                 what);
  else
    set_missing (subject, what, program_stream ? BAD : find_package (name, LIBAV), error);
}

void
lmp_gst_set_missing_element (const char *subject, const char *name, GError **error)
{
  g_autofree char *what = g_strdup_printf (_ ("“%s”"), name);

  set_missing (subject, what, find_package (name, g_str_has_prefix (name, "av") ? LIBAV : BAD),
               error);
}

GstElement *
lmp_gst_make (const char *name, GError **error)
{
  lmp_gst_init ();
  GstElement *element = gst_element_factory_make (name, NULL);
  if (element == NULL)
    lmp_gst_set_missing_element (NULL, name, error);
  return element;
}

GstElement *
lmp_gst_parse (const char *description, const char *last, GstParseContext *context, GError **error)
{
  g_autofree char *whole =
      g_strconcat (description, g_str_has_suffix (description, "!") ? " " : " ! ", last, NULL);

  lmp_gst_init ();
  GstElement *pipeline = gst_parse_launch_full (whole, context, GST_PARSE_FLAG_FATAL_ERRORS, error);
  return pipeline != NULL ? gst_object_ref_sink (pipeline) : NULL;
}

static gboolean
is_beside_the_picture (const GstCaps *caps)
{
  const char *type = gst_structure_get_name (gst_caps_get_structure (caps, 0));

  return g_regex_match_simple ("^(audio|text|subpicture|closedcaption|meta|private)/|"
                               "^application/x-(ass|ssa|subtitle|gst-qt|teletext)",
                               type, 0, 0);
}

static gboolean
explain_missing_plugin (GstMessage *message, const char *subject, GError **error)
{
  const GstStructure *fields = gst_message_get_structure (message);
  const GValue *detail = gst_structure_get_value (fields, "detail");

  if (GST_VALUE_HOLDS_CAPS (detail)) {
    if (is_beside_the_picture (gst_value_get_caps (detail)))
      return FALSE;
    set_missing_type (subject, gst_value_get_caps (detail), error);
  } else if (g_strcmp0 (gst_structure_get_string (fields, "type"), "element") == 0) {
    lmp_gst_set_missing_element (subject, g_value_get_string (detail), error);
  } else {
    g_autofree char *what = gst_missing_plugin_message_get_description (message);
    set_missing (subject, what, GOOD, error);
  }
  return TRUE;
}

gboolean
lmp_gst_message_to_error (GstMessage *message, const char *subject, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (gst_is_missing_plugin_message (message))
    return explain_missing_plugin (message, subject, error);
  if (GST_MESSAGE_TYPE (message) != GST_MESSAGE_ERROR)
    return FALSE;

  gst_message_parse_error (message, &cause, NULL);
  if (g_str_has_suffix (cause->message, "."))
    cause->message[strlen (cause->message) - 1] = '\0';
  g_set_error (error, LMP_ERROR,
               cause->domain == GST_STREAM_ERROR     ? LMP_ERROR_FORMAT
               : cause->domain == GST_RESOURCE_ERROR ? LMP_ERROR_UNAVAILABLE
                                                     : LMP_ERROR_FAILED,
               "%s: %s", subject, cause->message);
  return TRUE;
}
