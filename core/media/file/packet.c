#include "core/media/file/packet.h"

#define FINGERPRINT_BYTES 256
/* Containers round their times, and GStreamer rounds them again. */
#define ROUNDING (GST_USECOND)
#define VP8_SHOW_FRAME 0x10

/* Only the end counts, since parsers put headers in front of the first packet after a seek. */
static guint32
take_fingerprint (GstBuffer *buffer)
{
  guint8 tail[FINGERPRINT_BYTES];
  gsize size = gst_buffer_get_size (buffer), length = MIN (size, sizeof tail);
  guint32 hash = 0;

  if (length > 0)
    gst_buffer_extract (buffer, size - length, tail, length);
  for (gsize i = 0; i < length; i++)
    hash = hash * 16777619 + tail[i];
  return hash;
}

static gboolean
is_outside_edit (const GstSegment *segment, GstClockTime timestamp)
{
  return GST_CLOCK_TIME_IS_VALID (timestamp) &&
         (timestamp + ROUNDING < segment->start || timestamp + ROUNDING >= segment->stop);
}

static gboolean
has_type (GstSample *sample, const char *type)
{
  return gst_structure_has_name (gst_caps_get_structure (gst_sample_get_caps (sample), 0), type);
}

LmpPacket
lmp_packet_describe (GstSample *sample, LmpFileSource *source)
{
  GstBuffer *buffer = gst_sample_get_buffer (sample);
  const GstSegment *segment = gst_sample_get_segment (sample);
  LmpContainer container = lmp_file_source_get_container (source);
  gboolean empty = gst_buffer_get_size (buffer) == 0;
  guint8 head[8] = { 0 };
  LmpPacket packet = {
    .shown_at = lmp_file_source_get_time (source, sample, buffer->pts),
    .decoded_at = lmp_file_source_get_time (source, sample, buffer->dts),
    .fingerprint = take_fingerprint (buffer),
    .key = !GST_BUFFER_FLAG_IS_SET (buffer, GST_BUFFER_FLAG_DELTA_UNIT),
  };

  gst_buffer_extract (buffer, 0, head, sizeof head);
  packet.blank = !empty && packet.fingerprint == 0 && GST_READ_UINT64_BE (head) == 0 &&
                 !has_type (sample, "video/x-raw");
  packet.hidden = empty || (has_type (sample, "video/x-vp8") && !(head[0] & VP8_SHOW_FRAME)) ||
                  (container == LMP_CONTAINER_MP4 && is_outside_edit (segment, buffer->pts));
  return packet;
}

gint64
lmp_packet_get_time (const LmpPacket *packet)
{
  return packet->shown_at != LMP_NO_TIME ? packet->shown_at : packet->decoded_at;
}

/* Only for H.264 as MP4 and Matroska hold it: units that each start with their length. */
gboolean
lmp_packet_can_skip (GstSample *packet)
{
  enum {
    LENGTH_SIZE_AT = 4,
    TYPE_BITS = 0x1f,
    LAST_SLICE_TYPE = 5,
    UNREFERENCED_SLICE = 1
  };
  const GstStructure *type = gst_caps_get_structure (gst_sample_get_caps (packet), 0);
  const GValue *setup = gst_structure_get_value (type, "codec_data");
  GstBuffer *buffer = gst_sample_get_buffer (packet);
  guint8 head[5];

  if (!gst_structure_has_name (type, "video/x-h264") || setup == NULL ||
      gst_buffer_extract (gst_value_get_buffer (setup), 0, head, 5) < 5 ||
      (head[LENGTH_SIZE_AT] & 3) != 3)
    return FALSE;
  for (gsize at = 0; at + 5 <= gst_buffer_get_size (buffer);
       at += 4 + (gsize) GST_READ_UINT32_BE (head)) {
    gst_buffer_extract (buffer, at, head, 5);
    if ((head[4] & TYPE_BITS) <= LAST_SLICE_TYPE)
      return head[4] == UNREFERENCED_SLICE;
  }
  return FALSE;
}
