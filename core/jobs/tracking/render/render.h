/* Renders a video with its tracks drawn, hidden or followed. It keeps the sound, every frame and
 * the timing, of the whole video or of a part. */
#pragma once

#include "core/annotation/annotation.h"
#include "core/base/part.h"
#include "core/jobs/worker.h"
#include "core/media/video.h"

typedef enum {
  LMP_EFFECT_BOXES, /* with labels */
  LMP_EFFECT_BLUR,
  LMP_EFFECT_PIXELATE,
  LMP_EFFECT_SOLID,
  LMP_EFFECT_FOLLOW, /* a smooth crop round one track */
  LMP_N_EFFECTS,
} LmpEffect;

/* As typed in the terminal, and translated for menus. */
const char *lmp_effect_get_name (LmpEffect effect);
const char *lmp_effect_get_label (LmpEffect effect);

static inline gboolean
lmp_effect_is_mask (LmpEffect effect)
{
  return effect == LMP_EFFECT_BLUR || effect == LMP_EFFECT_PIXELATE || effect == LMP_EFFECT_SOLID;
}

#define LMP_MAX_STRENGTH 5
#define LMP_DEFAULT_STRENGTH 3
#define LMP_DEFAULT_PADDING 0.15
#define LMP_MAX_PADDING 10

/* Plain data. Start from lmp_render_options_default(). */
typedef struct {
  const char *path; /* its end chooses the format: see lmp_encoder_check_path() */
  LmpEffect effect;
  guint track;           /* only the track with this id; 0 for all, or to follow the first */
  double padding;        /* a mask reaches past each side by this share of the box's size */
  double bridge;         /* a mask covers losses of up to this many seconds */
  int width, height;     /* of the crop that follows; 0 to fit the target */
  guint strength;        /* of blurring and pixelating, from 1 to LMP_MAX_STRENGTH */
  gboolean ellipse;      /* a mask is an ellipse round the box */
  gboolean may_be_empty; /* having no box to render is no error */
  LmpPart part;          /* the frames that the new video has */
} LmpRenderOptions;

LmpRenderOptions lmp_render_options_default (void);

/* Whether @track is rendered. Masks pass over one that is left visible, unless it is named. */
static inline gboolean
lmp_render_options_include (const LmpRenderOptions *self, const LmpTrack *track)
{
  if (self->track != 0)
    return self->track == track->id;
  return !(track->left_visible && lmp_effect_is_mask (self->effect));
}

/* Frames on which a track has no mask, so that its object may be bare: before its first box, after
 * its last, and where it is lost or absent. With an id of 0, frames that no track reaches. */
typedef struct {
  guint id;
  gint64 first, last;
} LmpUncovered;

/* An array of LmpUncovered within the options' part, by id and frame; empty unless the effect is a
 * mask. It is quick. */
GArray *lmp_render_list_uncovered (const LmpAnnotation *annotation,
                                   const LmpRenderOptions *options);

/* Blocks. @video is the one that lmp_annotation_open_video() gave. A failed or cancelled render
 * leaves the earlier file. Lines for the user are added to @notes. That and @progress are nullable.
 */
gboolean lmp_render_run (const LmpAnnotation *annotation, LmpVideo *video,
                         const LmpRenderOptions *options, GPtrArray *notes,
                         LmpProgressFunc progress, gpointer progress_data,
                         GCancellable *cancellable, GError **error);
