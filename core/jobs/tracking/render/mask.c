#include "core/jobs/tracking/render/mask.h"

#include <math.h>

#define SHORTEST_BRIDGE 2
/* An ellipse already reaches far past the sides of its box, so it takes this part of the padding.
 */
#define ELLIPSE_PADDING (1 / 3.0)

/* The whole size of an object at the picture's edge is sought among the boxes of so many seconds.
 */
#define NEIGHBOUR_SECONDS 2
#define LOST LMP_MARKS (LMP_MARK_LOST)

typedef struct {
  gint64 first, last;
  const LmpMark *before, *after; /* the boxes on either side; one may be NULL */
} Gap;

/* The frames without a box that follow @before, or that come before any box if that is NULL.
 * Outside a track's boxes, only frames on which it was lost count. */
static Gap
find_gap (const LmpTrack *track, const LmpClip *clip, const LmpMark *before)
{
  gint64 next = before != NULL ? before->frame + 1 : 0;
  Gap gap = { next, next - 1, before, lmp_track_find (track, next, 1, LMP_MARKS_WITH_BOX) };
  gint64 end = gap.after != NULL ? gap.after->frame - 1 : clip->frames - 1;
  /* This runs for each track on each frame, so it must not search beyond the gap. */
  const LmpMark *first = lmp_track_find (track, next, 1, LMP_MARKS_WITH_BOX | LOST);

  if (before != NULL && gap.after != NULL) {
    gap.last = end;
  } else if (first != NULL && first->frame <= end) {
    gap.first = before != NULL ? next : first->frame;
    gap.last = gap.after != NULL ? end : lmp_track_find (track, end, -1, LOST)->frame;
  }
  return gap;
}

static gboolean
is_bridged (const Gap *gap, const LmpClip *clip, const LmpRenderOptions *options)
{
  return options->bridge > 0 && (gap->before != NULL || gap->after != NULL) &&
         gap->last - gap->first + 1 <= MAX (round (options->bridge * clip->rate), SHORTEST_BRIDGE);
}

/* The largest width and height of the track's boxes around @mark. */
static LmpBox
find_whole_size (const LmpTrack *track, const LmpClip *clip, const LmpMark *mark)
{
  gint64 reach = ceil (NEIGHBOUR_SECONDS * fmin (clip->rate, LMP_MAX_FRAMES));
  LmpMarkIter iter = lmp_track_iterate (track, MAX (mark->frame - reach, 0));
  LmpBox size = lmp_mark_get_hull (mark);

  for (const LmpMark *near;
       (near = lmp_mark_iter_next (&iter)) != NULL && near->frame <= mark->frame + reach;) {
    LmpBox hull = lmp_mark_get_hull (near);

    size.w = fmax (size.w, hull.w);
    size.h = fmax (size.h, hull.h);
  }
  return size;
}

static LmpBox
pad (const LmpTrack *track, const LmpClip *clip, const LmpMark *mark, const LmpFrame *frame,
     double share)
{
  LmpBox box = lmp_mark_get_hull (mark), whole = box;

  if (lmp_mask_touches_edge (&box, frame->width, frame->height))
    whole = find_whole_size (track, clip, mark);
  return lmp_mask_pad (&box, &whole, frame->width, frame->height, share);
}

static gboolean
find_rectangle (const LmpTrack *track, const LmpClip *clip, const LmpRenderOptions *options,
                double padding, const LmpFrame *frame, LmpBox *area)
{
  LmpMark mark = lmp_track_get (track, frame->number);

  if (lmp_mark_has_box (&mark)) {
    *area = pad (track, clip, &mark, frame, padding);
    return TRUE;
  }
  Gap gap = find_gap (track, clip, lmp_track_find (track, frame->number, -1, LMP_MARKS_WITH_BOX));
  if (frame->number < gap.first || frame->number > gap.last || !is_bridged (&gap, clip, options))
    return FALSE;
  LmpBox one = pad (track, clip, gap.before != NULL ? gap.before : gap.after, frame, padding);
  LmpBox other = pad (track, clip, gap.after != NULL ? gap.after : gap.before, frame, padding);
  *area = lmp_box_join (&one, &other);
  return TRUE;
}

gboolean
lmp_mask_find (const LmpTrack *track, const LmpClip *clip, const LmpRenderOptions *options,
               const LmpFrame *frame, LmpBox *area)
{
  double padding = options->padding * (options->ellipse ? ELLIPSE_PADDING : 1);

  if (!find_rectangle (track, clip, options, padding, frame, area))
    return FALSE;
  /* The ellipse goes through the corners of the rectangle, and so leaves none of it bare. */
  if (options->ellipse)
    *area = lmp_box_around (lmp_box_centre_x (area), lmp_box_centre_y (area), G_SQRT2 * area->w,
                            G_SQRT2 * area->h);
  return TRUE;
}

static void
add_stretch (GArray *list, guint id, gint64 first, gint64 last)
{
  if (first <= last)
    g_array_append_vals (list, &(LmpUncovered){ id, first, last }, 1);
}

/* Lists the frames between the box @before (nullable) and the next one that no bridge covers. */
static void
list_gap (const LmpTrack *track, const LmpClip *clip, const LmpRenderOptions *options,
          const LmpMark *before, GArray *list)
{
  Gap gap = find_gap (track, clip, before);
  gint64 first = before != NULL ? before->frame + 1 : 0;
  gint64 last = MIN (gap.after != NULL ? gap.after->frame : clip->frames, clip->frames) - 1;

  if (gap.first <= gap.last && is_bridged (&gap, clip, options)) {
    add_stretch (list, track->id, first, MIN (gap.first - 1, last));
    first = gap.last + 1;
  }
  add_stretch (list, track->id, first, last);
}

static void
list_track (const LmpTrack *track, const LmpClip *clip, const LmpRenderOptions *options,
            GArray *list)
{
  LmpMarkIter iter = lmp_track_iterate (track, 0);
  const LmpMark *mark = lmp_mark_iter_next (&iter), *next;

  list_gap (track, clip, options, NULL, list);
  for (; mark != NULL; mark = next) {
    next = lmp_mark_iter_next (&iter);
    if (lmp_mark_has_box (mark) && (next == NULL || !lmp_mark_has_box (next)))
      list_gap (track, clip, options, mark, list);
  }
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  gint64 first = ((const LmpUncovered *) a)->first, second = ((const LmpUncovered *) b)->first;

  return (first > second) - (first < second);
}

/* The stretches of the clip outside all @spans, which it sorts. */
static GArray *
list_unreached (GArray *spans, const LmpClip *clip)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (LmpUncovered));
  gint64 next = 0;

  g_array_sort (spans, compare_starts);
  for (guint i = 0; i < spans->len; i++) {
    const LmpUncovered *span = &g_array_index (spans, LmpUncovered, i);

    add_stretch (list, 0, next, span->first - 1);
    next = MAX (next, span->last + 1);
  }
  add_stretch (list, 0, next, clip->frames - 1);
  return list;
}

static void
keep_to_part (GArray *list, const LmpPart *part, const LmpClip *clip)
{
  guint kept = 0;

  for (guint i = 0; i < list->len; i++) {
    LmpUncovered gap = g_array_index (list, LmpUncovered, i);

    gap.first = MAX (gap.first, part->first);
    gap.last = MIN (gap.last, lmp_part_get_last (part, clip->frames));
    if (gap.first <= gap.last)
      g_array_index (list, LmpUncovered, kept++) = gap;
  }
  g_array_set_size (list, kept);
}

GArray *
lmp_render_list_uncovered (const LmpAnnotation *annotation, const LmpRenderOptions *options)
{
  g_autoptr (GArray) gaps = g_array_new (FALSE, FALSE, sizeof (LmpUncovered));
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (LmpUncovered));
  const LmpClip *clip = lmp_annotation_get_clip (annotation);
  guint tracks = 0;

  if (!lmp_effect_is_mask (options->effect))
    return g_steal_pointer (&gaps);
  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++) {
    const LmpTrack *track = lmp_annotation_get_track (annotation, i);
    const LmpMark *head = lmp_track_find (track, 0, 1, LMP_MARKS_WITH_BOX | LOST);
    const LmpMark *tail = lmp_track_find (track, LMP_LAST_FRAME, -1, LMP_MARKS_WITH_BOX | LOST);

    if (!lmp_render_options_include (options, track))
      continue;
    tracks++;
    list_track (track, clip, options, gaps);
    if (head != NULL && tail != NULL)
      add_stretch (spans, track->id, head->frame, MIN (tail->frame, clip->frames - 1));
  }

  /* With one track, the frames that it does not reach need not be listed twice. */
  GArray *list = list_unreached (spans, clip);
  guint unreached = tracks == 1 ? list->len : 0;
  for (guint i = 0; i < gaps->len; i++) {
    LmpUncovered gap = g_array_index (gaps, LmpUncovered, i);

    for (guint u = 0; u < unreached; u++) {
      const LmpUncovered *outside = &g_array_index (list, LmpUncovered, u);

      if (outside->first == gap.first)
        gap.first = outside->last + 1;
      else if (outside->last == gap.last)
        gap.last = outside->first - 1;
    }
    add_stretch (list, gap.id, gap.first, gap.last);
  }
  keep_to_part (list, &options->part, clip);
  return list;
}

void
lmp_masks_draw (LmpFrame *frame, const LmpAnnotation *annotation, const LmpRenderOptions *options)
{
  const LmpClip *clip = lmp_annotation_get_clip (annotation);
  LmpBox area;

  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++) {
    const LmpTrack *track = lmp_annotation_get_track (annotation, i);

    if (lmp_render_options_include (options, track) &&
        lmp_mask_find (track, clip, options, frame, &area))
      lmp_mask_apply (frame, &area, options);
  }
}
