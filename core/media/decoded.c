#include "core/media/decoded.h"

#include <glib/gi18n-lib.h>
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>

#include "core/base/error.h"

#define DEINTERLACE "yadif=mode=send_frame:deint=interlaced"
#define SMALLEST_INTERLACED_SIDE 4

/* Reference white is 203 cd/m² (ITU-R BT.2408). Tones up to half of it stay as they are, and those
 * up to 1,000 cd/m² are eased into the rest. The peak is fixed, so that no frame depends on
 * metadata that only some frames carry. */
#define TONE_MAP                                                                                   \
  "zscale=transfer=linear:npl=203:primaries=709,format=gbrpf32le,"                                 \
  "tonemap=mobius:param=0.5:peak=4.93:desat=0,"                                                    \
  "zscale=transfer=709:matrix=709:range=limited,format=yuv444p"

gboolean
lmp_decoded_is_interlaced (const AVFrame *picture)
{
#ifdef AV_FRAME_FLAG_INTERLACED
  return (picture->flags & AV_FRAME_FLAG_INTERLACED) != 0;
#else
  return picture->interlaced_frame;
#endif
}

void
lmp_decoded_set_interlaced (AVFrame *picture, gboolean interlaced, gboolean top_field_first)
{
#ifdef AV_FRAME_FLAG_INTERLACED
  picture->flags &= ~(AV_FRAME_FLAG_INTERLACED | AV_FRAME_FLAG_TOP_FIELD_FIRST);
  picture->flags |= (interlaced ? AV_FRAME_FLAG_INTERLACED : 0) |
                    (top_field_first ? AV_FRAME_FLAG_TOP_FIELD_FIRST : 0);
#else
  picture->interlaced_frame = interlaced;
  picture->top_field_first = top_field_first;
#endif
}

/* Passes @count pictures through @filters, and gives the last that comes out. Each call has a graph
 * of its own, so that a frame never depends on what was read before. */
static AVFrame *
filter (const char *filters, AVFrame *const *pictures, int count, GError **error)
{
  const AVFrame *model = pictures[0];
  g_autoptr (GString) description = g_string_new (NULL);
  AVFilterContext *in = NULL, *out = NULL;
  AVFrame *last = NULL;

  g_string_printf (description, "buffer@in=video_size=%dx%d:pix_fmt=%d:time_base=1", model->width,
                   model->height, model->format);
#if LIBAVFILTER_VERSION_MAJOR >= 10
  g_string_append_printf (description, ":colorspace=%d:range=%d", model->colorspace,
                          model->color_range);
#endif
  g_string_append_printf (description, ",%s,buffersink@out", filters);
  g_autoptr (AVFilterGraph) graph = lmp_av_graph_new (description->str, &in, &out);

  for (int i = 0; graph != NULL && i < count; i++) {
    g_autoptr (AVFrame) result = av_frame_alloc ();

    pictures[i]->pts = i;
    if (av_buffersrc_write_frame (in, pictures[i]) >= 0 &&
        av_buffersink_get_frame (out, result) >= 0) {
      av_frame_free (&last);
      last = g_steal_pointer (&result);
    }
  }
  if (last == NULL)
    g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
                 _ ("this video needs FFmpeg’s filter “%.*s”, which is missing or refuses it"),
                 (int) strcspn (filters, "="), filters);
  return last;
}

static AVFrame *
copy_if_alike (const AVFrame *neighbour, const AVFrame *picture)
{
  gboolean alike = neighbour != NULL && neighbour->width == picture->width &&
                   neighbour->height == picture->height && neighbour->format == picture->format;

  return av_frame_clone (alike ? neighbour : picture);
}

/* The first field stays, and the other is made anew for the same moment. */
static AVFrame *
deinterlace (AVFrame *picture, const AVFrame *before, const AVFrame *after, GError **error)
{
  g_autoptr (AVFrame) earlier = copy_if_alike (before, picture);
  g_autoptr (AVFrame) later = copy_if_alike (after, picture);

  lmp_decoded_set_interlaced (earlier, FALSE, FALSE); /* It passes at no cost. */
  return filter (DEINTERLACE, (AVFrame *[]){ earlier, picture, later }, 3, error);
}

static gboolean
is_yuv (const AVPixFmtDescriptor *layout)
{
  return layout->nb_components >= 3 && (layout->flags & AV_PIX_FMT_FLAG_RGB) == 0;
}

static gboolean
is_hdr (const AVFrame *picture)
{
  return (picture->color_trc == AVCOL_TRC_SMPTE2084 ||
          picture->color_trc == AVCOL_TRC_ARIB_STD_B67) &&
         av_pix_fmt_desc_get (picture->format)->nb_components >= 3;
}

static AVFrame *
tone_map (AVFrame *picture, GError **error)
{
  /* zscale takes only whole samples of colour. */
  gboolean odd = (picture->width | picture->height) & 1;

  if (picture->color_primaries == AVCOL_PRI_UNSPECIFIED)
    picture->color_primaries = AVCOL_PRI_BT2020;
  if (picture->colorspace == AVCOL_SPC_UNSPECIFIED)
    picture->colorspace =
        is_yuv (av_pix_fmt_desc_get (picture->format)) ? AVCOL_SPC_BT2020_NCL : AVCOL_SPC_RGB;
  return filter (odd ? "format=yuv444p12," TONE_MAP : TONE_MAP, &picture, 1, error);
}

/* The last four are only read as I420 on their way to BGRX. */
static const struct {
  enum AVPixelFormat theirs;
  LmpPixelFormat ours;
} formats[] = {
  { AV_PIX_FMT_YUV420P, LMP_PIXELS_I420 },  { AV_PIX_FMT_YUVJ420P, LMP_PIXELS_I420 },
  { AV_PIX_FMT_NV12, LMP_PIXELS_NV12 },     { AV_PIX_FMT_GRAY8, LMP_PIXELS_GREY },
  { AV_PIX_FMT_RGB24, LMP_PIXELS_RGB },     { AV_PIX_FMT_BGR0, LMP_PIXELS_BGRX },
  { AV_PIX_FMT_BGRA, LMP_PIXELS_BGRX },     { AV_PIX_FMT_YUV422P, LMP_PIXELS_I420 },
  { AV_PIX_FMT_YUVJ422P, LMP_PIXELS_I420 }, { AV_PIX_FMT_YUV444P, LMP_PIXELS_I420 },
  { AV_PIX_FMT_YUVJ444P, LMP_PIXELS_I420 },
};

static gboolean
find_format (const AVFrame *picture, LmpPixelFormat *format)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    if (formats[i].theirs == picture->format) {
      *format = formats[i].ours;
      return picture->linesize[0] > 0; /* Some AVI files are stored from the bottom up. */
    }
  }
  return FALSE;
}

/* Whether the name of the format implies the full range, as "yuvj420p" does. */
static gboolean
is_jpeg_format (const AVFrame *picture)
{
  return g_str_has_prefix (av_get_pix_fmt_name (picture->format), "yuvj");
}

/* A copy in the nearest of the formats above. */
static AVFrame *
convert (const AVFrame *picture, GError **error)
{
  const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get (picture->format);
  gboolean grey = layout->nb_components < 3 && (layout->flags & AV_PIX_FMT_FLAG_PAL) == 0;
  g_autoptr (AVFrame) copy = av_frame_alloc ();

  av_frame_copy_props (copy, picture);
  copy->width = picture->width;
  copy->height = picture->height;
  copy->format = !is_yuv (layout)            ? (grey ? AV_PIX_FMT_GRAY8 : AV_PIX_FMT_BGRA)
                 : layout->log2_chroma_h > 0 ? AV_PIX_FMT_YUV420P
                 : layout->log2_chroma_w > 0 ? AV_PIX_FMT_YUV422P
                                             : AV_PIX_FMT_YUV444P;
  if (is_jpeg_format (picture))
    copy->color_range = AVCOL_RANGE_MPEG;

  struct SwsContext *scaler =
      sws_getContext (copy->width, copy->height, picture->format, copy->width, copy->height,
                      copy->format, SWS_BILINEAR | SWS_ACCURATE_RND, NULL, NULL, NULL);
  int status = scaler != NULL ? sws_scale_frame (scaler, copy, picture) : AVERROR_PATCHWELCOME;
  sws_freeContext (scaler);
  return status >= 0 || lmp_av_fail (NULL, status, error) ? g_steal_pointer (&copy) : NULL;
}

/* A video that names no matrix is BT.601 to ffmpeg and OpenCV, and to the encoders that leave it
 * out. */
static void
set_matrix (LmpFrame *frame, enum AVColorSpace space)
{
  gboolean bt709 = space == AVCOL_SPC_BT709 || space == AVCOL_SPC_SMPTE240M;
  gboolean bt2020 = space == AVCOL_SPC_BT2020_NCL || space == AVCOL_SPC_BT2020_CL;

  frame->kr = bt709 ? 0.2126 : bt2020 ? 0.2627 : 0.299;
  frame->kb = bt709 ? 0.0722 : bt2020 ? 0.0593 : 0.114;
}

/* Takes @picture. */
static LmpFrame *
wrap (AVFrame *picture, LmpPixelFormat format, AVRational aspect)
{
  const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get (picture->format);
  LmpFrame fields = {
    .format = format,
    .width = picture->width,
    .height = picture->height,
    .full_range = picture->color_range == AVCOL_RANGE_JPEG || is_jpeg_format (picture),
    .pixel_aspect = aspect.num > 0 && aspect.den > 0 ? av_q2d (aspect) : 1,
    .owner = picture,
    .free_owner = (GDestroyNotify) lmp_av_frame_free,
  };

  set_matrix (&fields, picture->colorspace);
  for (int i = 0; i < lmp_frame_count_planes (&fields); i++) {
    fields.planes[i] = picture->data[i];
    fields.strides[i] = picture->linesize[i];
  }
  g_autoptr (LmpFrame) frame = lmp_frame_wrap (&fields);
  if (format == LMP_PIXELS_I420 && layout->log2_chroma_h == 0)
    return lmp_frame_new_from_planar (frame, layout->log2_chroma_w > 0);
  return g_steal_pointer (&frame);
}

/* Puts @result (nullable) in the place of @picture. */
static gboolean
replace (AVFrame **picture, AVFrame *result)
{
  av_frame_free (picture);
  *picture = result;
  return result != NULL;
}

LmpFrame *
lmp_decoded_to_frame (const AVFrame *picture, const AVFrame *before, const AVFrame *after,
                      LmpTurn turn, GError **error)
{
  g_autoptr (AVFrame) current = av_frame_clone (picture);
  LmpPixelFormat format = LMP_PIXELS_BGRX;

  if (!lmp_frame_check_size (NULL, picture->width, picture->height, error))
    return NULL;
  if (lmp_decoded_is_interlaced (current) &&
      MIN (current->width, current->height) > SMALLEST_INTERLACED_SIDE &&
      !replace (&current, deinterlace (current, before, after, error)))
    return NULL;
  if (is_hdr (current) && !replace (&current, tone_map (current, error)))
    return NULL;
  if (!find_format (current, &format) &&
      !(replace (&current, convert (current, error)) && find_format (current, &format)))
    return NULL;

  g_autoptr (LmpFrame) stored =
      wrap (g_steal_pointer (&current), format, picture->sample_aspect_ratio);
  return turn == LMP_TURN_NONE ? g_steal_pointer (&stored) : lmp_frame_turn (stored, turn);
}
