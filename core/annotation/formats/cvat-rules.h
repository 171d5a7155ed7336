/* What CVAT makes of a track's boxes, which its reader and its writer must agree on. */
#pragma once

#include <math.h>

#include "core/annotation/track.h"

/* A detail that is "0" on boxes which were no keyframes in their file, and had to be stored. */
#define LMP_DETAIL_KEYFRAME "keyframe"
/* Marks a kept tag or shape that its file had outside any <image>. */
#define LMP_CVAT_LOOSE "limpet_loose"

/* Files round to 0.01 pixel or degree: a box this near the line between two keyframes is on it. */
#define LMP_CVAT_ON_THE_LINE 0.03

/* Whether CVAT would make @mark between the keyframes @before and @after. With no @after, a box
 * stays where it is. */
static inline gboolean
lmp_cvat_is_on_line (const LmpMark *before, const LmpMark *mark, const LmpMark *after)
{
  LmpMark line = after != NULL ? lmp_mark_interpolate (before, after, mark->frame) : *before;
  double shift = fmax (fabs (line.box.x - mark->box.x), fabs (line.box.y - mark->box.y));
  double growth = fmax (fabs (line.box.w - mark->box.w), fabs (line.box.h - mark->box.h));

  return mark->occluded == before->occluded && fmax (shift, growth) < LMP_CVAT_ON_THE_LINE &&
         fabs (remainder (line.angle - mark->angle, 360)) < LMP_CVAT_ON_THE_LINE;
}

/* The kind of a keyframe with no "state", by the @source of its track. CVAT forgets who placed an
 * uploaded box, and a tracker makes every frame a keyframe. So of such keyframes that follow each
 * other, only the first counts as hand-placed. */
static inline LmpMarkKind
lmp_cvat_infer_kind (const char *source, gboolean follows_keyframe)
{
  if (g_str_equal (source, "manual"))
    return LMP_MARK_PLACED;
  return follows_keyframe || g_str_equal (source, "auto") ? LMP_MARK_TRACKED : LMP_MARK_PLACED;
}

/* The "state" of a box of @kind. */
static inline const char *
lmp_cvat_name_kind (LmpMarkKind kind)
{
  static const char *const names[] = {
    [LMP_MARK_PLACED] = "placed",
    [LMP_MARK_TRACKED] = "tracked",
    [LMP_MARK_DOUBTFUL] = "doubtful",
    [LMP_MARK_INTERPOLATED] = "interpolated",
  };

  return names[kind];
}
