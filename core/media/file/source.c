#include "core/media/file/source.h"

#include "core/media/gstreamer.h"

#define BLOCK_SIZE (64 << 10)
#define MOST_REPEATED_READS 10000

struct LmpFileSource {
  GstElement *element;
  gint container; /* atomic */
  GMutex lock;
  gint64 movie_duration;
  guint64 last_read; /* its offset */
  guint repeated_reads;
};

static void
free_source (gpointer data)
{
  LmpFileSource *self = data;

  g_mutex_clear (&self->lock);
  g_free (self);
}

static void
note_container (GstBin *bin, GstElement *element, LmpFileSource *self)
{
  static const char *const demuxers[] = {
    [LMP_CONTAINER_MP4] = "qtdemux",  [LMP_CONTAINER_MATROSKA] = "matroskademux",
    [LMP_CONTAINER_AVI] = "avidemux", [LMP_CONTAINER_FLV] = "flvdemux",
    [LMP_CONTAINER_ASF] = "asfdemux",
  };
  const char *name = GST_OBJECT_NAME (gst_element_get_factory (element));

  for (guint i = 0; i < G_N_ELEMENTS (demuxers); i++) {
    if (g_strcmp0 (name, demuxers[i]) == 0)
      g_atomic_int_set (&self->container, i);
  }
}

/* qtdemux compares the movie's duration with times from before the edit list, and so drops the end
 * of a trimmed file. With the duration hidden from it, it goes by the edit list alone. */
static GstPadProbeReturn
hide_movie_duration (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  /* A 'moov' box that begins with its 'mvhd', whose version 1 has times of 64 bits. */
  enum {
    MOOV_AT = 4,
    MVHD_AT = 12,
    VERSION_AT = 16,
    TIMES_AT = 20,
    LENGTH = 48
  };
  LmpFileSource *self = data;
  guint8 head[LENGTH];

  if (g_atomic_int_get (&self->container) != LMP_CONTAINER_MP4 ||
      gst_buffer_get_size (probe->data) < LENGTH ||
      gst_buffer_extract (probe->data, 0, head, LENGTH) < LENGTH ||
      memcmp (head + MOOV_AT, "moov", 4) != 0 || memcmp (head + MVHD_AT, "mvhd", 4) != 0)
    return GST_PAD_PROBE_OK;

  int time_size = head[VERSION_AT] == 1 ? 8 : 4, scale_at = TIMES_AT + 2 * time_size;
  guint32 scale = GST_READ_UINT32_BE (head + scale_at);
  guint64 ticks = time_size == 8 ? GST_READ_UINT64_BE (head + scale_at + 4)
                                 : GST_READ_UINT32_BE (head + scale_at + 4);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (scale > 0 && ticks != G_MAXUINT32)
    self->movie_duration = gst_util_uint64_scale (ticks, GST_SECOND, scale);
  probe->data = gst_buffer_make_writable (probe->data);
  gst_buffer_memset (probe->data, scale_at + 4, 0, time_size);
  return GST_PAD_PROBE_OK;
}

/* The demuxers from ffmpeg take the end of a damaged file for an empty read, and try for ever. */
static GstPadProbeReturn
stop_endless_reading (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  LmpFileSource *self = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->repeated_reads = probe->offset == self->last_read ? self->repeated_reads + 1 : 0;
  self->last_read = probe->offset;
  if (self->repeated_reads > MOST_REPEATED_READS) {
    GST_OBJECT_LOCK (pad);
    GST_PAD_SET_FLUSHING (pad);
    GST_OBJECT_UNLOCK (pad);
  }
  return GST_PAD_PROBE_PASS;
}

LmpFileSource *
lmp_file_source_add (GstElement *pipeline, const char *path, const char *name, GstElement **element,
                     GError **error)
{
  g_autoptr (GPtrArray) chain =
      lmp_gst_add_chain (pipeline, (const char *[]){ "filesrc", name, NULL }, error);
  if (chain == NULL) {
    g_prefix_error (error, "%s: ", path);
    return NULL;
  }

  LmpFileSource *self = g_new0 (LmpFileSource, 1);
  g_autoptr (GstPad) pad = gst_element_get_static_pad (chain->pdata[0], "src");
  g_mutex_init (&self->lock);
  *element = self->element = chain->pdata[1];
  g_object_set_data_full (G_OBJECT (pipeline), "file-source", self, free_source);
  g_object_set (chain->pdata[0], "location", path, "blocksize", BLOCK_SIZE, NULL);
  g_signal_connect (self->element, "element-added", G_CALLBACK (note_container), self);
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, hide_movie_duration, self, NULL);
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_PULL | GST_PAD_PROBE_TYPE_BLOCK, stop_endless_reading,
                     self, NULL);
  return self;
}

LmpContainer
lmp_file_source_get_container (LmpFileSource *self)
{
  return g_atomic_int_get (&self->container);
}

gint64
lmp_file_source_get_duration (LmpFileSource *self)
{
  gint64 duration = 0;

  /* The other demuxers only guess it. */
  if (lmp_file_source_get_container (self) != LMP_CONTAINER_OTHER)
    gst_element_query_duration (self->element, GST_FORMAT_TIME, &duration);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return MAX (duration, self->movie_duration);
}

gint64
lmp_file_source_get_time (LmpFileSource *self, GstSample *sample, GstClockTime timestamp)
{
  const GstSegment *segment = gst_sample_get_segment (sample);
  guint64 time;

  if (!GST_CLOCK_TIME_IS_VALID (timestamp) || segment->format != GST_FORMAT_TIME)
    return LMP_NO_TIME;
  /* matroskademux moves its segment when a later packet has an earlier time. */
  if (lmp_file_source_get_container (self) == LMP_CONTAINER_MATROSKA)
    return timestamp;
  int sign = gst_segment_to_stream_time_full (segment, GST_FORMAT_TIME, timestamp, &time);
  return sign == 0 ? LMP_NO_TIME : sign * (gint64) time;
}
