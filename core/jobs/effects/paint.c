#include "core/jobs/effects/paint.h"

#include <math.h>

#include "core/jobs/tracking/render/conceal.h"
#include "core/jobs/tracking/render/crop.h"
#include "core/jobs/tracking/render/labels.h"
#include "core/media/convert.h"

GstVideoFrame
lmp_paint_view_frame (LmpFrame *frame)
{
  GstVideoFrame view = { .data = { frame->planes[0] } };

  gst_video_info_set_format (&view.info, GST_VIDEO_FORMAT_BGRx, frame->width, frame->height);
  gst_util_double_to_fraction (frame->pixel_aspect, &view.info.par_n, &view.info.par_d);
  view.info.stride[0] = frame->strides[0];
  return view;
}

/* The part of @picture that holds @area, in whole samples of colour. It may be empty. */
static LmpBox
align (const GstVideoFrame *picture, const LmpBox *area)
{
  LmpBox even =
      lmp_box_from_corners (2 * floor (area->x / 2), 2 * floor (area->y / 2),
                            2 * ceil ((area->x + area->w) / 2), 2 * ceil ((area->y + area->h) / 2));

  return lmp_box_clip (&even, picture->info.width, picture->info.height);
}

/* A picture on the pixels of the aligned @part. */
static GstVideoFrame
view_part (const GstVideoFrame *picture, const LmpBox *part)
{
  const GstVideoFormatInfo *format = picture->info.finfo;
  GstVideoFrame view = { picture->info };

  view.info.width = part->w;
  view.info.height = part->h;
  /* A converter needs these to be the same on both sides. */
  view.info.interlace_mode = GST_VIDEO_INTERLACE_MODE_PROGRESSIVE;
  view.info.fps_n = 0;
  view.info.fps_d = 1;
  for (guint i = 0; i < format->n_components; i++) {
    guint plane = format->plane[i];
    gssize row = GST_VIDEO_FORMAT_INFO_SCALE_HEIGHT (format, i, (int) part->y);
    gssize column = GST_VIDEO_FORMAT_INFO_SCALE_WIDTH (format, i, (int) part->x);

    view.data[plane] = (guint8 *) picture->data[plane] + row * view.info.stride[plane] +
                       column * format->pixel_stride[i];
  }
  return view;
}

static void
convert (const GstVideoFrame *from, GstVideoFrame *to)
{
  GstVideoConverter *converter = gst_video_converter_new (&from->info, &to->info, NULL);

  gst_video_converter_frame (converter, from, to);
  gst_video_converter_free (converter);
}

/* A BGRX copy of the aligned @part. */
static LmpFrame *
read_part (const GstVideoFrame *picture, const LmpBox *part)
{
  LmpFrame *patch = lmp_frame_new (LMP_PIXELS_BGRX, part->w, part->h);
  GstVideoFrame from = view_part (picture, part), to = lmp_paint_view_frame (patch);

  convert (&from, &to);
  return patch;
}

static void
write_part (GstVideoFrame *picture, const LmpBox *part, LmpFrame *patch)
{
  GstVideoFrame from = lmp_paint_view_frame (patch), to = view_part (picture, part);
  guint32 *pixels = (guint32 *) patch->planes[0];

  /* GStreamer may copy the unused byte into an alpha channel. */
  for (int i = 0; GST_VIDEO_INFO_HAS_ALPHA (&to.info) && i < patch->width * patch->height; i++)
    pixels[i] |= GUINT32_TO_LE (0xff000000);
  convert (&from, &to);
}

void
lmp_paint_mask (GstVideoFrame *picture, const LmpBox *area, const LmpRenderOptions *options)
{
  LmpBox part = align (picture, area);
  if (part.w < 1 || part.h < 1)
    return;

  g_autoptr (LmpFrame) patch = read_part (picture, &part);
  LmpBox whole = lmp_box_join (area, &part);
  whole.x -= part.x;
  whole.y -= part.y;
  lmp_mask_apply (patch, &whole, options);
  write_part (picture, &part, patch);
}

/* Lays the part @part of @drawing over @picture. */
static void
blend (GstVideoFrame *picture, cairo_surface_t *drawing, const LmpBox *part)
{
  g_autoptr (LmpFrame) patch = lmp_frame_new (LMP_PIXELS_BGRX, part->w, part->h);
  cairo_surface_t *surface = cairo_image_surface_create_for_data (
      patch->planes[0], CAIRO_FORMAT_ARGB32, patch->width, patch->height, patch->strides[0]);
  cairo_t *cr = cairo_create (surface);
  GstVideoFrame overlay = lmp_paint_view_frame (patch);

  cairo_set_source_surface (cr, drawing, -part->x, -part->y);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  overlay.info.finfo = gst_video_format_get_info (GST_VIDEO_FORMAT_BGRA);
  overlay.info.flags |= GST_VIDEO_FLAG_PREMULTIPLIED_ALPHA;
  gst_video_blend (picture, &overlay, part->x, part->y, 1);
}

void
lmp_paint_labels (GstVideoFrame *picture, const GArray *labels)
{
  const GstVideoInfo *info = &picture->info;
  const LmpFrame shape = { .width = info->width,
                           .height = info->height,
                           .pixel_aspect =
                               info->par_n > 0 ? (double) info->par_n / info->par_d : 1 };
  cairo_surface_t *drawing = cairo_recording_surface_create (CAIRO_CONTENT_COLOR_ALPHA, NULL);
  cairo_t *cr = cairo_create (drawing);
  LmpBox ink;

  lmp_labels_draw (cr, &shape, labels);
  cairo_destroy (cr);
  cairo_recording_surface_ink_extents (drawing, &ink.x, &ink.y, &ink.w, &ink.h);
  LmpBox part = align (picture, &ink);
  if (part.w >= 1 && part.h >= 1)
    blend (picture, drawing, &part);
  cairo_surface_destroy (drawing);
}

void
lmp_paint_crop (GstVideoFrame *picture, const LmpBox *crop)
{
  const LmpBox all = { 0, 0, picture->info.width, picture->info.height };
  /* Interpolation reaches a pixel past the crop. */
  LmpBox part = align (picture, &(LmpBox){ crop->x - 1, crop->y - 1, crop->w + 2, crop->h + 2 });
  g_autoptr (LmpFrame) patch = read_part (picture, &part);
  g_autoptr (LmpFrame) enlarged = lmp_crop_cut (
      patch, &(LmpBox){ crop->x - part.x, crop->y - part.y, crop->w, crop->h }, all.w, all.h);

  write_part (picture, &all, enlarged);
}
