#include "core/media/file/decoder.h"

#include <gst/video/video.h>

#include "core/media/gstreamer.h"
#include "core/media/sample.h"

/* Each thread holds frames of its own, and delays the first picture after a seek. */
#define MOST_THREADS 8

/* These paint each picture over the last, which keeps the first packet's number. But they answer
 * each packet at once. */
#define IN_PLACE "^avdec_(gif|qtrle|msrle|msvideo1|cinepak|camtasia|flashsv|rpza|smc)$"

struct LmpDecoder {
  GstElement *element; /* NULL for raw video */
  GstPad *feed, *collect;
  GstCaps *packet_caps;
  GstCaps *stamp; /* marks the meta that carries a packet's number */
  gboolean needs_segment, in_place;
  guint pushed; /* the latest packet's number */
  GAsyncQueue *pictures;
};

/* Without a template, a pad would refuse a change of size. */
static GstStaticPadTemplate any_picture =
    GST_STATIC_PAD_TEMPLATE ("collect", GST_PAD_SINK, GST_PAD_ALWAYS, GST_STATIC_CAPS_ANY);

static GstFlowReturn
collect_picture (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  LmpDecoder *self = gst_pad_get_element_private (pad);
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  const GstReferenceTimestampMeta *meta =
      gst_buffer_get_reference_timestamp_meta (buffer, self->stamp);

  if (self->in_place || meta != NULL) {
    guint number = self->in_place ? self->pushed : meta->timestamp;
    GstStructure *info = gst_structure_new ("packet", "number", G_TYPE_UINT, number, NULL);

    g_async_queue_push (self->pictures, gst_sample_new (buffer, caps, NULL, info));
  }
  gst_buffer_unref (buffer);
  return GST_FLOW_OK;
}

static gboolean
accept_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  gst_event_unref (event);
  return TRUE;
}

/* Accepting any stride lets the decoder hand over its own memory. */
static gboolean
answer_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  if (GST_QUERY_TYPE (query) != GST_QUERY_ALLOCATION)
    return gst_pad_query_default (pad, parent, query);
  gst_query_add_allocation_meta (query, GST_VIDEO_META_API_TYPE, NULL);
  return TRUE;
}

/* ffmpeg's decoders come first, since its pixels are the ones promised. */
static int
compare_factories (gconstpointer a, gconstpointer b)
{
  int order = g_str_has_prefix (GST_OBJECT_NAME (b), "avdec_") -
              g_str_has_prefix (GST_OBJECT_NAME (a), "avdec_");

  return order != 0 ? order : gst_plugin_feature_rank_compare_func (a, b);
}

/* Hardware decoders and bins answer on threads of their own, so they are left out. */
static GstElement *
make_decoder (const GstCaps *caps)
{
  GList *all = gst_element_factory_list_get_elements (GST_ELEMENT_FACTORY_TYPE_DECODER |
                                                          GST_ELEMENT_FACTORY_TYPE_MEDIA_VIDEO |
                                                          GST_ELEMENT_FACTORY_TYPE_MEDIA_IMAGE,
                                                      GST_RANK_MARGINAL);
  GList *fitting = gst_element_factory_list_filter (all, caps, GST_PAD_SINK, FALSE);
  GstElement *element = NULL;

  fitting = g_list_sort (fitting, compare_factories);
  for (GList *link = fitting; link != NULL && element == NULL; link = link->next) {
    if (gst_element_factory_list_is_type (link->data, GST_ELEMENT_FACTORY_TYPE_HARDWARE))
      continue;
    element = gst_element_factory_create (link->data, NULL);
    if (element != NULL && !GST_IS_VIDEO_DECODER (gst_object_ref_sink (element)))
      gst_clear_object (&element);
  }
  gst_plugin_feature_list_free (fitting);
  gst_plugin_feature_list_free (all);
  return element;
}

static void
connect_element (LmpDecoder *self)
{
  g_autoptr (GstPad) in = gst_element_get_static_pad (self->element, "sink");
  g_autoptr (GstPad) out = gst_element_get_static_pad (self->element, "src");
  const char *name = GST_OBJECT_NAME (gst_element_get_factory (self->element));

  self->in_place = g_regex_match_simple (IN_PLACE, name, 0, 0);
  gst_video_decoder_set_max_errors (GST_VIDEO_DECODER (self->element), -1);
  if (g_str_has_prefix (name, "avdec_"))
    g_object_set (self->element, "output-corrupt", FALSE, "direct-rendering", !self->in_place,
                  NULL);
  if (g_object_class_find_property (G_OBJECT_GET_CLASS (self->element), "max-threads") != NULL)
    g_object_set (self->element, "max-threads", MIN (g_get_num_processors (), MOST_THREADS), NULL);
  gst_pad_link_full (self->feed, in, GST_PAD_LINK_CHECK_NOTHING);
  gst_pad_link_full (out, self->collect, GST_PAD_LINK_CHECK_NOTHING);
  gst_element_set_state (self->element, GST_STATE_PLAYING);
}

static gboolean
check_size (const char *path, const GstCaps *caps, GError **error)
{
  const GstStructure *type = gst_caps_get_structure (caps, 0);
  int width = 0, height = 0;

  gst_structure_get_int (type, "width", &width);
  gst_structure_get_int (type, "height", &height);
  return lmp_frame_check_size (path, width, height, error);
}

LmpDecoder *
lmp_decoder_new (const char *path, GstCaps *caps, GError **error)
{
  if (!check_size (path, caps, error))
    return NULL;

  gboolean raw = gst_structure_has_name (gst_caps_get_structure (caps, 0), "video/x-raw");
  GstElement *element = raw ? NULL : make_decoder (caps);

  if (!raw && element == NULL) {
    lmp_gst_set_missing (path, caps, error);
    return NULL;
  }

  LmpDecoder *self = g_new0 (LmpDecoder, 1);
  self->element = element;
  self->stamp = gst_caps_new_empty_simple ("timestamp/x-limpet-packet");
  self->pictures = g_async_queue_new_full ((GDestroyNotify) gst_sample_unref);
  self->needs_segment = TRUE;
  self->feed = gst_object_ref_sink (gst_pad_new ("feed", GST_PAD_SRC));
  self->collect = gst_object_ref_sink (gst_pad_new_from_static_template (&any_picture, "collect"));
  gst_pad_set_element_private (self->collect, self);
  gst_pad_set_chain_function (self->collect, collect_picture);
  gst_pad_set_event_function (self->collect, accept_event);
  gst_pad_set_query_function (self->collect, answer_query);
  gst_pad_set_active (self->feed, TRUE);
  gst_pad_set_active (self->collect, TRUE);
  if (raw)
    gst_pad_link_full (self->feed, self->collect, GST_PAD_LINK_CHECK_NOTHING);
  else
    connect_element (self);
  gst_pad_push_event (self->feed, gst_event_new_stream_start ("video"));
  return self;
}

void
lmp_decoder_free (LmpDecoder *self)
{
  if (self->element != NULL)
    gst_element_set_state (self->element, GST_STATE_NULL);
  gst_clear_object (&self->element);
  gst_object_unref (self->feed);
  gst_object_unref (self->collect);
  gst_clear_caps (&self->packet_caps);
  gst_caps_unref (self->stamp);
  g_async_queue_unref (self->pictures);
  g_free (self);
}

void
lmp_decoder_push (LmpDecoder *self, GstSample *packet, guint number)
{
  GstCaps *caps = gst_sample_get_caps (packet);

  if (gst_buffer_get_size (gst_sample_get_buffer (packet)) == 0)
    return;
  if (self->packet_caps == NULL || !gst_caps_is_equal (self->packet_caps, caps)) {
    gst_caps_replace (&self->packet_caps, caps);
    gst_pad_push_event (self->feed, gst_event_new_caps (caps));
  }
  if (self->needs_segment) {
    GstSegment endless;

    gst_segment_init (&endless, GST_FORMAT_TIME);
    gst_pad_push_event (self->feed, gst_event_new_segment (&endless));
    self->needs_segment = FALSE;
  }

  GstBuffer *buffer = gst_buffer_copy (gst_sample_get_buffer (packet));
  buffer->pts = buffer->dts = GST_CLOCK_TIME_NONE;
  GST_BUFFER_FLAG_UNSET (buffer, GST_BUFFER_FLAG_DISCONT | GST_BUFFER_FLAG_DECODE_ONLY);
  gst_buffer_add_reference_timestamp_meta (buffer, self->stamp, number, GST_CLOCK_TIME_NONE);
  self->pushed = number;
  gst_pad_push (self->feed, buffer);
}

void
lmp_decoder_drain (LmpDecoder *self)
{
  gst_pad_push_event (self->feed, gst_event_new_eos ());
}

void
lmp_decoder_reset (LmpDecoder *self)
{
  gst_pad_push_event (self->feed, gst_event_new_flush_start ());
  gst_pad_push_event (self->feed, gst_event_new_flush_stop (TRUE));
  self->needs_segment = TRUE;
  for (GstSample *picture; (picture = g_async_queue_try_pop (self->pictures)) != NULL;)
    gst_sample_unref (picture);
}

GstSample *
lmp_decoder_pop (LmpDecoder *self, guint *number)
{
  GstSample *picture = g_async_queue_try_pop (self->pictures);

  if (picture != NULL)
    gst_structure_get_uint (gst_sample_get_info (picture), "number", number);
  return picture;
}
