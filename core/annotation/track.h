/* One object through a clip: what is known of it on each frame.
 *
 * A track stores marks. Frames with no mark between two boxes are interpolated, and an absent mark
 * holds until the next mark. Tracks are read here and changed through annotation.h. */
#pragma once

#include "core/annotation/clip.h"
#include "core/base/result.h"

/* No mark lies beyond this frame, and no number of a box is larger than this. */
#define LMP_LAST_FRAME ((gint64) LMP_MAX_FRAMES - 1)
#define LMP_MAX_COORDINATE 1e6

/* Project files store these numbers. */
typedef enum {
  LMP_MARK_NONE,   /* nothing is known; never stored */
  LMP_MARK_PLACED, /* by hand: the tracker never overwrites it */
  LMP_MARK_TRACKED,
  LMP_MARK_DOUBTFUL,
  LMP_MARK_LOST,         /* the tracker looked, and found nothing */
  LMP_MARK_ABSENT,       /* by hand, or a gap in an import */
  LMP_MARK_INTERPOLATED, /* never stored */
} LmpMarkKind;

/* Sets of kinds. */
#define LMP_MARKS(kind) (1u << (kind))
#define LMP_MARKS_ANY (~0u)
#define LMP_MARKS_WITH_BOX                                                                         \
  (LMP_MARKS (LMP_MARK_PLACED) | LMP_MARKS (LMP_MARK_TRACKED) | LMP_MARKS (LMP_MARK_DOUBTFUL) |    \
   LMP_MARKS (LMP_MARK_INTERPOLATED))

typedef struct {
  gint64 frame;
  LmpMarkKind kind;
  gboolean occluded;
  LmpBox box;        /* an imported one may reach outside the frame */
  double confidence; /* 0..1 */
  double angle;      /* degrees by which the box is turned about its centre, clockwise */
  float covered;     /* the share of it that is out of sight, where an import has told */
  float dispute;     /* 0..1: how far the runs from the two ends of a fill disagreed */
} LmpMark;

static inline gboolean
lmp_mark_has_box (const LmpMark *mark)
{
  return (LMP_MARKS (mark->kind) & LMP_MARKS_WITH_BOX) != 0;
}

/* The upright box around the mark's own, for whatever cannot turn. */
static inline LmpBox
lmp_mark_get_hull (const LmpMark *mark)
{
  return mark->angle != 0 ? lmp_box_hull (&mark->box, mark->angle) : mark->box;
}

LmpMarkKind lmp_mark_kind_for_state (LmpState state);
/* The same for a state's name in any case; LMP_MARK_NONE for another word. */
LmpMarkKind lmp_mark_kind_parse_state (const char *name);
/* The box on @frame of a steady move from @before to @after. It turns the short way round. */
LmpMark lmp_mark_interpolate (const LmpMark *before, const LmpMark *after, gint64 frame);

typedef struct {
  guint id;
  char *name; /* "" until the user gives one */
  guint class_index;
  gboolean left_visible; /* the user has chosen that masks pass it over */
  gboolean turns;        /* it is tracked with its angle */

  /*< private >*/
  gatomicrefcount references;
  GPtrArray *pages;
  GPtrArray *series; /* nullable */
} LmpTrack;

/* What the track says of @frame, stored or not. */
LmpMark lmp_track_get (const LmpTrack *self, gint64 frame);
/* The nearest stored mark of one of @kinds, at @frame or beyond it in @direction (1 or -1). */
const LmpMark *lmp_track_find (const LmpTrack *self, gint64 frame, int direction, guint kinds);
/* The stored box that is fewest frames from @frame, or NULL. */
const LmpMark *lmp_track_find_nearest_box (const LmpTrack *self, gint64 frame);
/* The first frame of the nearest stretch of @kind that begins beyond @frame in @direction, or -1.
 * Each hand-placed box is a stretch of its own. */
gint64 lmp_track_find_stretch (const LmpTrack *self, gint64 frame, int direction, LmpMarkKind kind);
/* The first and last frames with a box; FALSE if there is none. */
gboolean lmp_track_get_span (const LmpTrack *self, gint64 *first, gint64 *last);

/* How many marks it stores. */
gint64 lmp_track_count_marks (const LmpTrack *self);

/* Walks the stored marks in order. The track must not change meanwhile. */
typedef struct {
  const LmpTrack *track;
  guint page, index;
} LmpMarkIter;

/* Starts at the first mark on or after @frame. */
LmpMarkIter lmp_track_iterate (const LmpTrack *self, gint64 frame);
/* NULL after the last. */
const LmpMark *lmp_mark_iter_next (LmpMarkIter *iter);
