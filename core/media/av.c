#include "core/media/av.h"

#include "core/base/error.h"

#define LARGEST_ERRNO 4095
#define MOST_FAILURES 64

gboolean
lmp_av_fail (const char *subject, int status, GError **error)
{
  int cause = AVUNERROR (status);

  if (cause <= LARGEST_ERRNO)
    g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (cause), g_strerror (cause));
  else
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FORMAT, av_err2str (status));
  if (subject != NULL)
    g_prefix_error (error, "%s: ", subject);
  return FALSE;
}

int
lmp_av_open_codec (AVCodecContext *codec, const char *options)
{
  AVDictionary *pairs = NULL;

  av_dict_parse_string (&pairs, options, "=", " ", 0);
  int status = avcodec_open2 (codec, NULL, &pairs);
  av_dict_free (&pairs);
  return status;
}

void
lmp_av_send_numbered (AVCodecContext *decoder, AVPacket *packet, guint number)
{
  packet->pts = packet->dts = number;
  if (packet->size > 0) /* An empty one would mean the end. */
    avcodec_send_packet (decoder, packet);
}

gboolean
lmp_av_receive_picture (AVCodecContext *decoder, AVFrame *picture)
{
  /* A damaged packet gives an error, and pictures may still wait behind it. */
  for (int failures = 0; failures < MOST_FAILURES; failures++) {
    int status = avcodec_receive_frame (decoder, picture);

    if (status >= 0 || status == AVERROR (EAGAIN) || status == AVERROR_EOF)
      return status >= 0;
  }
  return FALSE;
}

AVFilterGraph *
lmp_av_graph_new (const char *description, AVFilterContext **in, AVFilterContext **out)
{
  g_autoptr (AVFilterGraph) graph = avfilter_graph_alloc ();

  if (avfilter_graph_parse_ptr (graph, description, NULL, NULL, NULL) < 0 ||
      avfilter_graph_config (graph, NULL) < 0)
    return NULL;
  for (guint i = 0; i < graph->nb_filters; i++) {
    if (g_str_has_suffix (graph->filters[i]->name, "@in"))
      *in = graph->filters[i];
    else if (g_str_has_suffix (graph->filters[i]->name, "@out"))
      *out = graph->filters[i];
  }
  return g_steal_pointer (&graph);
}
