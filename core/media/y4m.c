#include "core/media/y4m.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <gst/video/video.h>
#include <unistd.h>

#include "core/annotation/output.h"
#include "core/compute/error.h"
#include "core/media/gstreamer.h"
#include "core/media/sample.h"

#define MAGIC "YUV4MPEG2 "
#define FRAME_MARK "FRAME\n"
#define MARK_SIZE (sizeof FRAME_MARK - 1)
#define LONGEST_HEADER 1024
#define DEFAULT_RATE 25

struct LmpY4m {
  char *path;
  int fd;
  goffset start, length; /* of the frames */
  GstVideoInfo layout;
  GstCaps *caps;
};

static const struct {
  const char *name;
  GstVideoFormat format;
} formats[] = {
  { "420p10", GST_VIDEO_FORMAT_I420_10LE }, { "422p10", GST_VIDEO_FORMAT_I422_10LE },
  { "444p10", GST_VIDEO_FORMAT_Y444_10LE }, { "420p12", GST_VIDEO_FORMAT_I420_12LE },
  { "422p12", GST_VIDEO_FORMAT_I422_12LE }, { "444p12", GST_VIDEO_FORMAT_Y444_12LE },
  { "420jpeg", GST_VIDEO_FORMAT_I420 },     { "420mpeg2", GST_VIDEO_FORMAT_I420 },
  { "420paldv", GST_VIDEO_FORMAT_I420 },    { "420", GST_VIDEO_FORMAT_I420 },
  { "411", GST_VIDEO_FORMAT_Y41B },         { "422", GST_VIDEO_FORMAT_Y42B },
  { "444", GST_VIDEO_FORMAT_Y444 },         { "mono", GST_VIDEO_FORMAT_GRAY8 },
  { "mono16", GST_VIDEO_FORMAT_GRAY16_LE },
};

gboolean
lmp_y4m_probe (const char *path)
{
  char head[sizeof MAGIC] = "";
  int fd = g_open (path, O_RDONLY | O_CLOEXEC, 0);
  if (fd < 0)
    return FALSE;

  gboolean found = read (fd, head, sizeof head - 1) > 0 && g_str_equal (head, MAGIC);
  close (fd);
  return found;
}

/* What follows @key in the last word that starts with it, or @otherwise. */
static const char *
find_field (GStrv words, const char *key, const char *otherwise)
{
  for (char **word = words + 1; *word != NULL; word++) {
    if (g_str_has_prefix (*word, key))
      otherwise = *word + strlen (key);
  }
  return otherwise;
}

/* Leaves both as they are unless @text is "N:D", with neither 0. */
static void
parse_ratio (const char *text, int *numerator, int *denominator)
{
  g_auto (GStrv) parts = g_strsplit (text, ":", 2);
  gint64 n, d;

  if (g_strv_length (parts) == 2 &&
      g_ascii_string_to_signed (parts[0], 10, 1, G_MAXINT, &n, NULL) &&
      g_ascii_string_to_signed (parts[1], 10, 1, G_MAXINT, &d, NULL)) {
    *numerator = n;
    *denominator = d;
  }
}

static gboolean
refuse_header (const char *path, GError **error)
{
  g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
               _ ("%s: the header has a size or a pixel format that cannot be read"), path);
  return FALSE;
}

static gboolean
parse_header (const char *path, const char *header, GstVideoInfo *info, GError **error)
{
  g_auto (GStrv) words = g_strsplit (header, " ", -1);
  const char *name = find_field (words, "C", "420");
  guint match = 0;
  gint64 width, height;

  while (match < G_N_ELEMENTS (formats) && !g_str_equal (name, formats[match].name))
    match++;
  if (match == G_N_ELEMENTS (formats) ||
      !g_ascii_string_to_signed (find_field (words, "W", ""), 10, 1, G_MAXINT64, &width, NULL) ||
      !g_ascii_string_to_signed (find_field (words, "H", ""), 10, 1, G_MAXINT64, &height, NULL))
    return refuse_header (path, error);
  if (!lmp_frame_check_size (path, width, height, error))
    return FALSE;
  if (!gst_video_info_set_format (info, formats[match].format, width, height))
    return refuse_header (path, error);

  info->fps_n = DEFAULT_RATE;
  parse_ratio (find_field (words, "F", ""), &info->fps_n, &info->fps_d);
  parse_ratio (find_field (words, "A", ""), &info->par_n, &info->par_d);
  if (GST_VIDEO_INFO_IS_YUV (info)) {
    gst_video_colorimetry_from_string (&info->colorimetry, GST_VIDEO_COLORIMETRY_BT601);
    if (g_str_equal (find_field (words, "XCOLORRANGE=", ""), "FULL"))
      info->colorimetry.range = GST_VIDEO_COLOR_RANGE_0_255;
  }

  /* The file has no padding. */
  info->size = 0;
  for (guint i = 0; i < GST_VIDEO_INFO_N_PLANES (info); i++) {
    info->offset[i] = info->size;
    info->stride[i] = GST_VIDEO_INFO_COMP_WIDTH (info, i) * GST_VIDEO_INFO_COMP_PSTRIDE (info, i);
    info->size += (gsize) info->stride[i] * GST_VIDEO_INFO_COMP_HEIGHT (info, i);
  }
  return TRUE;
}

LmpY4m *
lmp_y4m_open (const char *path, GError **error)
{
  g_autoptr (LmpY4m) self = g_new0 (LmpY4m, 1);
  char header[LONGEST_HEADER] = "";

  lmp_gst_init ();
  self->path = g_strdup (path);
  self->fd = g_open (path, O_RDONLY | O_CLOEXEC, 0);
  if (self->fd < 0 || read (self->fd, header, sizeof header - 1) < 0) {
    lmp_fail_with_errno (path, error);
    return NULL;
  }
  self->start = strcspn (header, "\n") + 1;
  self->length = lseek (self->fd, 0, SEEK_END) - self->start;
  header[self->start - 1] = '\0';
  if (!parse_header (path, header, &self->layout, error))
    return NULL;
  if (self->length < (goffset) (MARK_SIZE + self->layout.size)) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
                 _ ("%s: the video has no frame that can be decoded"), path);
    return NULL;
  }
  self->caps = gst_video_info_to_caps (&self->layout);
  return g_steal_pointer (&self);
}

void
lmp_y4m_free (LmpY4m *self)
{
  if (self->fd >= 0)
    close (self->fd);
  gst_clear_caps (&self->caps);
  g_free (self->path);
  g_free (self);
}

gboolean
lmp_y4m_measure (const LmpY4m *self, LmpVideoInfo *info)
{
  info->frames = self->length / (MARK_SIZE + self->layout.size);
  info->rate = (double) self->layout.fps_n / self->layout.fps_d;
  return self->length % (MARK_SIZE + self->layout.size) != 0;
}

LmpFrame *
lmp_y4m_read (const LmpY4m *self, gint64 number, GError **error)
{
  GstVideoInfo layout = self->layout;
  goffset at = self->start + number * (MARK_SIZE + layout.size);
  guint8 *pixels = g_malloc (layout.size);
  g_autoptr (GstBuffer) buffer = gst_buffer_new_wrapped (pixels, layout.size);
  char mark[MARK_SIZE];

  if (pread (self->fd, mark, MARK_SIZE, at) != MARK_SIZE ||
      memcmp (mark, FRAME_MARK, MARK_SIZE) != 0 ||
      pread (self->fd, pixels, layout.size, at + MARK_SIZE) != (gssize) layout.size) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
                 _ ("%s: the video is damaged: frame %u cannot be decoded"), self->path,
                 (guint) number);
    return NULL;
  }
  gst_buffer_add_video_meta_full (buffer, 0, GST_VIDEO_INFO_FORMAT (&layout), layout.width,
                                  layout.height, GST_VIDEO_INFO_N_PLANES (&layout), layout.offset,
                                  layout.stride);

  g_autoptr (GstSample) sample = gst_sample_new (buffer, self->caps, NULL, NULL);
  return lmp_frame_from_sample (sample, error);
}
