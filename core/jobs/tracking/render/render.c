#include "core/jobs/tracking/render/render.h"

#include <glib/gi18n.h>

#include "core/base/error.h"
#include "core/jobs/tracking/prefetch.h"
#include "core/jobs/tracking/render/follow.h"
#include "core/jobs/tracking/render/labels.h"
#include "core/jobs/tracking/render/mask.h"
#include "core/media/convert.h"
#include "core/media/write/encoder.h"

static const struct {
  const char *name, *label;
} effects[LMP_N_EFFECTS] = {
  [LMP_EFFECT_BOXES] = { "boxes", N_ ("Boxes and labels") },
  [LMP_EFFECT_BLUR] = { "blur", N_ ("Blur") },
  [LMP_EFFECT_PIXELATE] = { "pixelate", N_ ("Pixelate") },
  [LMP_EFFECT_SOLID] = { "solid", N_ ("Solid fill") },
  [LMP_EFFECT_FOLLOW] = { "follow", N_ ("Crop and follow") },
};

typedef struct {
  const LmpAnnotation *annotation;
  const LmpRenderOptions *options;
  GPtrArray *tracks; /* those that are rendered */
  GArray *crops;     /* LmpBox for each frame, when following */
} Scene;

const char *
lmp_effect_get_name (LmpEffect effect)
{
  return effects[effect].name;
}

const char *
lmp_effect_get_label (LmpEffect effect)
{
  return _ (effects[effect].label);
}

LmpRenderOptions
lmp_render_options_default (void)
{
  return (LmpRenderOptions){
    .effect = LMP_EFFECT_BOXES,
    .padding = LMP_DEFAULT_PADDING,
    .bridge = 0.5,
    .strength = LMP_DEFAULT_STRENGTH,
  };
}

/* The tracks that are asked for and have a box. */
static GPtrArray *
choose_tracks (const LmpAnnotation *annotation, const LmpRenderOptions *options, GError **error)
{
  g_autoptr (GPtrArray) tracks = g_ptr_array_new ();

  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++) {
    const LmpTrack *track = lmp_annotation_get_track (annotation, i);

    if (lmp_render_options_include (options, track) &&
        lmp_track_find (track, 0, 1, LMP_MARKS_WITH_BOX) != NULL)
      g_ptr_array_add (tracks, (gpointer) track);
  }
  if (tracks->len > 0 || (options->may_be_empty && options->effect != LMP_EFFECT_FOLLOW))
    return g_steal_pointer (&tracks);
  if (options->track != 0)
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("There is no track %u with a box"),
                 options->track);
  else
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("There is no box to render"));
  return NULL;
}

static void
draw_boxes (const Scene *scene, LmpFrame *canvas)
{
  g_autoptr (GArray) labels = lmp_labels_new ();
  cairo_surface_t *surface = lmp_frame_get_surface (canvas);
  cairo_t *cr = cairo_create (surface);

  for (guint i = 0; i < scene->tracks->len; i++) {
    const LmpTrack *track = scene->tracks->pdata[i];
    LmpMark mark = lmp_track_get (track, canvas->number);

    if (lmp_mark_has_box (&mark)) {
      LmpLabel label = { track->id, mark.box, mark.angle,
                         mark.kind == LMP_MARK_DOUBTFUL || mark.occluded,
                         lmp_annotation_describe_track (scene->annotation, track) };
      g_array_append_val (labels, label);
    }
  }
  lmp_labels_draw (cr, canvas, labels);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

static LmpFrame *
paint (const Scene *scene, const LmpFrame *frame)
{
  g_autoptr (LmpFrame) canvas = lmp_frame_copy_bgrx (frame);

  if (scene->crops != NULL) {
    const LmpBox *crop = &g_array_index (scene->crops, LmpBox, frame->number);

    return lmp_crop_cut (canvas, crop, crop->w, crop->h);
  }
  if (scene->options->effect == LMP_EFFECT_BOXES)
    draw_boxes (scene, canvas);
  else
    lmp_masks_draw (canvas, scene->annotation, scene->options);
  return g_steal_pointer (&canvas);
}

static GArray *
plan_crops (const LmpTrack *track, const LmpVideo *video, const LmpRenderOptions *options,
            GError **error)
{
  const LmpVideoInfo *info = lmp_video_get_info (video);
  const LmpClip clip = { NULL, info->frames, info->width, info->height, info->rate };

  if (options->width <= info->width && options->height <= info->height)
    return lmp_follow_plan (track, &clip, options->width, options->height);
  g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
               _ ("%s: a crop of %d×%d does not fit a picture of %d×%d"),
               lmp_video_get_path (video), options->width, options->height, info->width,
               info->height);
  return NULL;
}

gboolean
lmp_render_run (const LmpAnnotation *annotation, LmpVideo *video, const LmpRenderOptions *options,
                GPtrArray *notes, LmpProgressFunc progress, gpointer progress_data,
                GCancellable *cancellable, GError **error)
{
  const LmpVideoInfo *info = lmp_video_get_info (video);
  const char *source = lmp_video_get_path (video);
  g_autoptr (GArray) crops = NULL;
  g_autoptr (GPtrArray) tracks = choose_tracks (annotation, options, error);

  if (tracks == NULL)
    return FALSE;
  if (options->effect == LMP_EFFECT_FOLLOW &&
      (crops = plan_crops (tracks->pdata[0], video, options, error)) == NULL)
    return FALSE;

  gint64 first = options->part.first, last = lmp_part_get_last (&options->part, info->frames);
  if (!lmp_video_check_frame (video, first, error))
    return FALSE;

  gboolean ends_early = last < info->frames - 1;
  double start = first > 0 ? lmp_video_get_time (video, first) : 0;
  const Scene scene = { annotation, options, tracks, crops };
  const LmpEncoderOptions encoding = {
    .rate = info->rate,
    .duration = (ends_early ? lmp_video_get_time (video, last + 1) : info->duration) - start,
    .sound = info->may_have_sound ? source : NULL,
    .sound_start = info->start + start,
    .cut_sound = ends_early,
  };
  g_autoptr (LmpEncoder) encoder = lmp_encoder_new (options->path, &encoding, error);
  if (encoder == NULL)
    return FALSE;

  g_autoptr (LmpPrefetch) frames = lmp_prefetch_new (video, first, last, cancellable);
  for (gint64 number = first; number <= last; number++) {
    g_autoptr (LmpFrame) frame = lmp_prefetch_next (frames, error);
    g_autoptr (LmpFrame) painted = frame != NULL ? paint (&scene, frame) : NULL;

    if (painted == NULL || !lmp_encoder_write (encoder, painted, painted->time - start, error))
      return FALSE;
    if (progress != NULL)
      progress (number - first + 1, last - first + 1, progress_data);
  }
  return lmp_encoder_finish (encoder, notes, error);
}
