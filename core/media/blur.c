#include "core/media/blur.h"

#include <glib/gi18n-lib.h>
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
#include <math.h>

#include "core/base/error.h"
#include "core/media/av.h"
#include "core/media/convert.h"

/* The filter is recursive, and comes closer to a Gaussian with each step. */
#define FILTERS                                                                                    \
  "buffer@in=video_size=%dx%d:pix_fmt=bgr0:time_base=1,format=gbrp,"                               \
  "gblur=sigma=%ld/1000:steps=4,format=bgr0,buffersink@out"

LmpFrame *
lmp_frame_blur (LmpFrame *frame, double sigma, GError **error)
{
  g_autoptr (LmpFrame) sharp = lmp_frame_to_bgrx (frame);
  g_autofree char *description =
      g_strdup_printf (FILTERS, frame->width, frame->height, lround (1000 * sigma));
  AVFilterContext *in = NULL, *out = NULL;
  g_autoptr (AVFilterGraph) graph = lmp_av_graph_new (description, &in, &out);
  g_autoptr (AVFrame) given = av_frame_alloc (), taken = av_frame_alloc ();

  given->format = AV_PIX_FMT_BGR0;
  given->width = sharp->width;
  given->height = sharp->height;
  given->data[0] = sharp->planes[0];
  given->linesize[0] = sharp->strides[0];
  if (graph == NULL || av_buffersrc_write_frame (in, given) < 0 ||
      av_buffersink_get_frame (out, taken) < 0) {
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
                         _ ("FFmpeg’s filter “gblur” is missing, or refuses this picture"));
    return NULL;
  }

  LmpFrame blurred = *sharp;
  blurred.planes[0] = taken->data[0];
  blurred.strides[0] = taken->linesize[0];
  return lmp_frame_copy_bgrx (&blurred);
}
