#include "core/jobs/tracking/render/mask.h"

#include <math.h>

#include "core/media/convert.h"

/* A mask keeps only the mean colours of this many cells along its shorter side, whatever its size,
 * so that a large face is as well hidden as a small one. */
static const int cells_by_strength[LMP_MAX_STRENGTH] = { 10, 7, 4, 3, 2 };
#define SMALLEST_CELL 4
/* Enlarging the cells in two smooth steps leaves no trace of their grid. */
#define FIRST_ENLARGEMENT 3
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

/* Pads one axis. Where the edge at 0 or at @limit cuts the object, the box shows less than its
 * @whole length, and the padding follows that. No strip narrower than the padding stays bare at an
 * edge. */
static void
pad_axis (double *start, double *length, double whole, int limit, double share)
{
  double low = *start, high = *start + *length;

  if (low < 1 && high < limit - 1)
    low = fmin (low, high - whole);
  else if (high > limit - 1)
    high = fmax (high, low + whole);
  double margin = share * (high - low);
  low = low - 2 * margin < 1 ? fmin (low - margin, 0) : low - margin;
  high = high + 2 * margin > limit - 1 ? fmax (high + margin, limit) : high + margin;
  *start = low;
  *length = high - low;
}

static LmpBox
pad (const LmpTrack *track, const LmpClip *clip, const LmpMark *mark, const LmpFrame *frame,
     double share)
{
  LmpBox box = lmp_mark_get_hull (mark), whole = box;

  if (fmin (box.x, box.y) < 1 || box.x + box.w > frame->width - 1 ||
      box.y + box.h > frame->height - 1) {
    whole = find_whole_size (track, clip, mark);
    /* An object that is never seen whole is taken to be square at least. */
    whole = (LmpBox){ .w = fmax (whole.w, box.h), .h = fmax (whole.h, box.w) };
  }
  pad_axis (&box.x, &box.w, whole.w, frame->width, share);
  pad_axis (&box.y, &box.h, whole.h, frame->height, share);
  return box;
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

/* A context on @frame whose path is @area, or the ellipse in it. */
static cairo_t *
outline (LmpFrame *frame, const LmpBox *area, gboolean ellipse)
{
  cairo_surface_t *surface = lmp_frame_get_surface (frame);
  cairo_t *cr = cairo_create (surface);

  cairo_surface_destroy (surface);
  if (ellipse) {
    cairo_translate (cr, lmp_box_centre_x (area), lmp_box_centre_y (area));
    cairo_scale (cr, area->w / 2, area->h / 2);
    cairo_arc (cr, 0, 0, 1, 0, 2 * G_PI);
    cairo_identity_matrix (cr);
  } else {
    cairo_rectangle (cr, area->x, area->y, area->w, area->h);
  }
  return cr;
}

/* Fills the path of @cr with @from, stretched over @area, and destroys @cr. */
static void
stretch (LmpFrame *from, cairo_t *cr, const LmpBox *area, cairo_filter_t filter)
{
  cairo_surface_t *source = lmp_frame_get_surface (from);

  cairo_translate (cr, area->x, area->y);
  cairo_scale (cr, area->w / from->width, area->h / from->height);
  cairo_set_source_surface (cr, source, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), filter);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_fill (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (source);
}

static void
blur (LmpFrame *cells, cairo_t *cr, const LmpBox *area)
{
  g_autoptr (LmpFrame) larger = lmp_frame_new (LMP_PIXELS_BGRX, FIRST_ENLARGEMENT * cells->width,
                                               FIRST_ENLARGEMENT * cells->height);
  const LmpBox all = { 0, 0, larger->width, larger->height };

  stretch (cells, outline (larger, &all, FALSE), &all, CAIRO_FILTER_BILINEAR);
  stretch (larger, cr, area, CAIRO_FILTER_BILINEAR);
}

void
lmp_mask_apply (LmpFrame *frame, const LmpBox *area, const LmpRenderOptions *options)
{
  LmpBox whole = lmp_box_from_corners (floor (area->x), floor (area->y), ceil (area->x + area->w),
                                       ceil (area->y + area->h));
  LmpBox inside = lmp_box_clip (&whole, frame->width, frame->height);
  if (inside.w < 1 || inside.h < 1)
    return;

  cairo_t *cr = options->ellipse ? outline (frame, &whole, TRUE) : outline (frame, &inside, FALSE);
  if (options->effect == LMP_EFFECT_SOLID) {
    cairo_set_source_rgb (cr, 0, 0, 0);
    cairo_fill (cr);
    cairo_destroy (cr);
    return;
  }

  int across = cells_by_strength[CLAMP (options->strength, 1, LMP_MAX_STRENGTH) - 1];
  double cell = MAX (MIN (whole.w, whole.h) / across, SMALLEST_CELL);
  g_autoptr (LmpFrame) cells = lmp_frame_average (frame, &inside, MAX (lround (inside.w / cell), 1),
                                                  MAX (lround (inside.h / cell), 1));
  if (options->effect == LMP_EFFECT_PIXELATE)
    stretch (cells, cr, &inside, CAIRO_FILTER_NEAREST);
  else
    blur (cells, cr, &inside);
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
