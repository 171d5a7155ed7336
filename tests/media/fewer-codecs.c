/* Preloaded into a program, this gives FFmpeg's libraries fewer codecs, as Fedora builds them.
 *
 * $LIMPET_ABSENT_CODECS lists, with commas, those that cannot be found, and $LIMPET_HOLLOW_CODECS
 * those that are found but do not open, as when a stub stands in for OpenH264's library. */
#include <dlfcn.h>
#include <libavcodec/avcodec.h>
#include <libavutil/avstring.h>
#include <stdbool.h>

static bool
is_listed (const AVCodec *codec, const char *variable)
{
  return codec != NULL && av_match_name (codec->name, getenv (variable));
}

/* By @name, or if that is NULL by @id. */
static const AVCodec *
find (int (*is_kind) (const AVCodec *), const char *name, enum AVCodecID id)
{
  void *place = NULL;

  for (const AVCodec *codec; (codec = av_codec_iterate (&place)) != NULL;) {
    if (is_kind (codec) && (name != NULL ? strcmp (codec->name, name) == 0 : codec->id == id) &&
        (codec->capabilities & AV_CODEC_CAP_HARDWARE) == 0 &&
        !is_listed (codec, "LIMPET_ABSENT_CODECS"))
      return codec;
  }
  return NULL;
}

const AVCodec *
avcodec_find_decoder (enum AVCodecID id)
{
  return find (av_codec_is_decoder, NULL, id);
}

/* libavformat asks for "h264" by name only if it was built with it, and otherwise by its id. */
const AVCodec *
avcodec_find_decoder_by_name (const char *name)
{
  return strcmp (name, "h264") == 0 ? avcodec_find_decoder (AV_CODEC_ID_H264)
                                    : find (av_codec_is_decoder, name, AV_CODEC_ID_NONE);
}

const AVCodec *
avcodec_find_encoder_by_name (const char *name)
{
  return find (av_codec_is_encoder, name, AV_CODEC_ID_NONE);
}

int
avcodec_open2 (AVCodecContext *avctx, const AVCodec *codec, AVDictionary **options)
{
  typeof (avcodec_open2) *real = dlsym (RTLD_NEXT, "avcodec_open2");

  if (is_listed (codec != NULL ? codec : avctx->codec, "LIMPET_HOLLOW_CODECS"))
    return AVERROR_UNKNOWN;
  return real (avctx, codec, options);
}

/* libavformat looks into FFmpeg's own H.264 decoder with this, unless it was built without. */
int avpriv_h264_has_num_reorder_frames (AVCodecContext *decoder);

int
avpriv_h264_has_num_reorder_frames (AVCodecContext *decoder)
{
  return -1;
}
