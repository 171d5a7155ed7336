/* What all users of FFmpeg's libraries need. They may be of FFmpeg 5.1 to 7. */
#pragma once

#include <gio/gio.h>
#include <libavcodec/avcodec.h>
#include <libavfilter/avfilter.h>
#include <libavformat/avformat.h>

#define LMP_NANOSECONDS ((gint64) 1000000000)
#define LMP_NANOSECOND_BASE ((AVRational){ 1, LMP_NANOSECONDS })

/* FFmpeg frees through a pointer to the pointer; GLib's clean-ups pass the pointer itself. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in them. */
#define LMP_DEFINE_AV_FREE(Type, name, function)                                                   \
  static inline void name (Type *object)                                                           \
  {                                                                                                \
    function (&object);                                                                            \
  }                                                                                                \
  G_DEFINE_AUTOPTR_CLEANUP_FUNC (Type, name)
/* NOLINTEND(bugprone-macro-parentheses) */

LMP_DEFINE_AV_FREE (AVFrame, lmp_av_frame_free, av_frame_free)
LMP_DEFINE_AV_FREE (AVPacket, lmp_av_packet_free, av_packet_free)
LMP_DEFINE_AV_FREE (AVCodecContext, lmp_av_codec_free, avcodec_free_context)
LMP_DEFINE_AV_FREE (AVFilterGraph, lmp_av_graph_free, avfilter_graph_free)

/* Sets an error of @subject (nullable) and FFmpeg's words for @status, and returns FALSE. */
gboolean lmp_av_fail (const char *subject, int status, GError **error);

/* Opens @codec with @options, which are NAME=VALUE pairs with spaces between. Gives the status. */
int lmp_av_open_codec (AVCodecContext *codec, const char *options);

/* Gives @packet to @decoder under @number, which its picture will have as its pts. So nothing rests
 * on the file's timestamps. A packet that cannot be decoded gives no picture. */
void lmp_av_send_numbered (AVCodecContext *decoder, AVPacket *packet, guint number);

/* The next picture in the order of showing. FALSE if more packets are needed, or at the end. */
gboolean lmp_av_receive_picture (AVCodecContext *decoder, AVFrame *picture);

/* The filters of @description, ready to run; NULL if one is missing or refuses. The first and the
 * last must be buffers called "in" and "out", as in "buffer@in=…,hflip,buffersink@out". */
AVFilterGraph *lmp_av_graph_new (const char *description, AVFilterContext **in,
                                 AVFilterContext **out);
