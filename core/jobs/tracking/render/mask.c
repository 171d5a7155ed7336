#include "core/jobs/tracking/render/mask.h"

#include <math.h>

#include "core/media/convert.h"

/* A mask keeps only the mean colours of this many cells along its shorter side, whatever its size,
 * so that a large face is as well hidden as a small one. */
#define CELLS 7
#define SMALLEST_CELL 4
/* Enlarging the cells in two smooth steps leaves no trace of their grid. */
#define FIRST_ENLARGEMENT 3
#define SHORTEST_BRIDGE 2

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
  const LmpMark *first_lost = lmp_track_find (track, next, 1, LOST);

  if (before != NULL && gap.after != NULL) {
    gap.last = end;
  } else if (first_lost != NULL && first_lost->frame <= end) {
    gap.first = before != NULL ? next : first_lost->frame;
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

static LmpBox
join (const LmpBox *a, const LmpBox *b)
{
  return lmp_box_from_corners (MIN (a->x, b->x), MIN (a->y, b->y), MAX (a->x + a->w, b->x + b->w),
                               MAX (a->y + a->h, b->y + b->h));
}

static LmpBox
pad (const LmpBox *box, double share)
{
  return (LmpBox){ box->x - share * box->w, box->y - share * box->h, (1 + 2 * share) * box->w,
                   (1 + 2 * share) * box->h };
}

gboolean
lmp_mask_find (const LmpTrack *track, const LmpClip *clip, const LmpRenderOptions *options,
               gint64 frame, LmpBox *area)
{
  LmpMark mark = lmp_track_get (track, frame);

  if (lmp_mark_has_box (&mark)) {
    *area = pad (&mark.box, options->padding);
    return TRUE;
  }

  Gap gap = find_gap (track, clip, lmp_track_find (track, frame, -1, LMP_MARKS_WITH_BOX));
  if (frame < gap.first || frame > gap.last || !is_bridged (&gap, clip, options))
    return FALSE;
  LmpBox one = pad (&(gap.before != NULL ? gap.before : gap.after)->box, options->padding);
  LmpBox other = pad (&(gap.after != NULL ? gap.after : gap.before)->box, options->padding);
  *area = join (&one, &other);
  return TRUE;
}

static void
list_gap (const LmpTrack *track, const LmpClip *clip, const LmpRenderOptions *options,
          const LmpMark *before, GArray *list)
{
  Gap gap = find_gap (track, clip, before);

  if (gap.first <= gap.last && !is_bridged (&gap, clip, options))
    g_array_append_vals (list, &(LmpUncovered){ track->id, gap.first, gap.last }, 1);
}

static void
list_track (const LmpTrack *track, const LmpClip *clip, const LmpRenderOptions *options,
            GArray *list)
{
  LmpMarkIter iter = lmp_track_iterate (track, 0);
  const LmpMark *before = NULL;

  list_gap (track, clip, options, NULL, list);
  for (const LmpMark *mark; (mark = lmp_mark_iter_next (&iter)) != NULL; before = mark) {
    if (before != NULL && lmp_mark_has_box (before) && !lmp_mark_has_box (mark))
      list_gap (track, clip, options, before, list);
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

    if (span->first > next)
      g_array_append_vals (list, &(LmpUncovered){ 0, next, span->first - 1 }, 1);
    next = MAX (next, span->last + 1);
  }
  if (next < clip->frames)
    g_array_append_vals (list, &(LmpUncovered){ 0, next, clip->frames - 1 }, 1);
  return list;
}

GArray *
lmp_render_list_uncovered (const LmpAnnotation *annotation, const LmpRenderOptions *options)
{
  g_autoptr (GArray) gaps = g_array_new (FALSE, FALSE, sizeof (LmpUncovered));
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (LmpUncovered));
  const LmpClip *clip = lmp_annotation_get_clip (annotation);

  if (options->effect != LMP_EFFECT_BLUR && options->effect != LMP_EFFECT_PIXELATE)
    return g_steal_pointer (&gaps);
  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++) {
    const LmpTrack *track = lmp_annotation_get_track (annotation, i);
    const LmpMark *head = lmp_track_find (track, 0, 1, LMP_MARKS_WITH_BOX | LOST);
    const LmpMark *tail = lmp_track_find (track, clip->frames - 1, -1, LMP_MARKS_WITH_BOX | LOST);

    if (head == NULL || tail == NULL || (options->track != 0 && options->track != track->id))
      continue;
    list_track (track, clip, options, gaps);
    g_array_append_vals (spans, &(LmpUncovered){ track->id, head->frame, tail->frame }, 1);
  }
  return g_array_append_vals (list_unreached (spans, clip), gaps->data, gaps->len);
}

/* The mean of each of @columns by @rows cells of @area, whose corners are whole pixels. */
static LmpFrame *
average (const LmpFrame *frame, const LmpBox *area, int columns, int rows)
{
  LmpFrame *cells = lmp_frame_new (LMP_PIXELS_BGRX, columns, rows);

  for (int i = 0; i < columns * rows; i++) {
    int column = i % columns, row = i / columns;
    int left = area->x + area->w * column / columns,
        right = area->x + area->w * (column + 1) / columns;
    int top = area->y + area->h * row / rows, bottom = area->y + area->h * (row + 1) / rows;
    guint64 sums[4] = { 0 }, count = (guint64) (right - left) * (bottom - top);

    for (int y = top; y < bottom; y++) {
      for (int byte = 4 * left; byte < 4 * right; byte++)
        sums[byte % 4] += frame->planes[0][y * frame->strides[0] + byte];
    }
    for (int channel = 0; channel < 4; channel++)
      cells->planes[0][4 * i + channel] = (sums[channel] + count / 2) / MAX (count, 1);
  }
  return cells;
}

static void
stretch (LmpFrame *from, LmpFrame *to, const LmpBox *area, cairo_filter_t filter)
{
  cairo_surface_t *source = lmp_frame_get_surface (from), *target = lmp_frame_get_surface (to);
  cairo_t *cr = cairo_create (target);

  cairo_rectangle (cr, area->x, area->y, area->w, area->h);
  cairo_translate (cr, area->x, area->y);
  cairo_scale (cr, area->w / from->width, area->h / from->height);
  cairo_set_source_surface (cr, source, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), filter);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_fill (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (target);
  cairo_surface_destroy (source);
}

void
lmp_mask_apply (LmpFrame *frame, const LmpBox *area, LmpEffect effect)
{
  LmpBox whole = lmp_box_from_corners (floor (area->x), floor (area->y), ceil (area->x + area->w),
                                       ceil (area->y + area->h));
  LmpBox inside = lmp_box_clip (&whole, frame->width, frame->height);
  if (inside.w < 1 || inside.h < 1)
    return;

  double cell = MAX (MIN (whole.w, whole.h) / CELLS, SMALLEST_CELL);
  g_autoptr (LmpFrame) cells = average (frame, &inside, MAX (lround (inside.w / cell), 1),
                                        MAX (lround (inside.h / cell), 1));
  if (effect == LMP_EFFECT_PIXELATE) {
    stretch (cells, frame, &inside, CAIRO_FILTER_NEAREST);
    return;
  }

  g_autoptr (LmpFrame) larger = lmp_frame_new (LMP_PIXELS_BGRX, FIRST_ENLARGEMENT * cells->width,
                                               FIRST_ENLARGEMENT * cells->height);
  stretch (cells, larger, &(LmpBox){ 0, 0, larger->width, larger->height }, CAIRO_FILTER_BILINEAR);
  stretch (larger, frame, &inside, CAIRO_FILTER_BILINEAR);
}
