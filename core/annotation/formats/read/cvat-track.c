#include "core/annotation/formats/read/cvat-track.h"

#include "core/annotation/formats/cvat-rules.h"
#include "core/annotation/kept.h"

typedef struct {
  LmpReader *reader;
  const LmpCvatTask *task;
  const LmpElement *element;
  const char *source;
  gint64 last;                /* the last frame that the file speaks of, or LMP_CVAT_UNSAID */
  const char *const *details; /* of the last row */
} Track;

static int
compare_frames (gconstpointer first, gconstpointer second)
{
  gint64 a = ((const LmpCvatBox *) first)->row.mark.frame;
  gint64 b = ((const LmpCvatBox *) second)->row.mark.frame;

  return (a > b) - (a < b);
}

static void
infer_kinds (const Track *self, LmpCvatBox *boxes, guint count)
{
  for (guint i = 0; i < count; i++) {
    LmpMark *mark = &boxes[i].row.mark;
    const LmpMark *before = i > 0 && boxes[i - 1].is_keyframe ? &boxes[i - 1].row.mark : NULL;

    if (mark->kind == LMP_MARK_NONE)
      mark->kind =
          lmp_cvat_infer_kind (self->source, before != NULL && lmp_mark_has_box (before) &&
                                                 mark->frame - before->frame <= self->task->step);
  }
}

/* Boxes that are no keyframes are left to interpolation where that gives them back. A run of them
 * that it does not, such as one that leads to an outside box, is kept as tracked. */
static void
keep_irregular_runs (LmpCvatBox *boxes, guint count)
{
  for (guint start = 0, end; start < count; start = end + 1) {
    for (end = start; end < count && boxes[end].row.mark.kind == LMP_MARK_INTERPOLATED;)
      end++;

    gboolean regular = start > 0 && end < count && lmp_mark_has_box (&boxes[start - 1].row.mark) &&
                       lmp_mark_has_box (&boxes[end].row.mark);
    for (guint i = start; regular && i < end; i++)
      regular = lmp_cvat_is_on_line (&boxes[start - 1].row.mark, &boxes[i].row.mark,
                                     &boxes[end].row.mark);
    for (guint i = start; !regular && i < end; i++)
      boxes[i].row.mark.kind = LMP_MARK_TRACKED;
  }
}

static gboolean
add_row (Track *self, const LmpCvatBox *box)
{
  const char *group = lmp_element_get (self->element, LMP_DETAIL_GROUP, "");
  gboolean is_stored_between = !box->is_keyframe && box->row.mark.kind == LMP_MARK_TRACKED;
  const char *details[] = {
    LMP_DETAIL_ID,       lmp_element_get (self->element, LMP_DETAIL_ID, ""),
    LMP_DETAIL_SOURCE,   self->source,
    LMP_DETAIL_GROUP,    g_str_equal (group, "0") ? "" : group,
    LMP_DETAIL_LAYER,    box->layer,
    LMP_DETAIL_KEYFRAME, is_stored_between ? "0" : "",
  };
  LmpRow row = box->row;

  row.details = self->details =
      lmp_reader_keep_pairs (self->reader, details, G_N_ELEMENTS (details), self->details);
  return lmp_reader_add (self->reader, &row);
}

/* A track lasts until an outside box, @next, or else to the end of its task or job: @box goes on so
 * far. */
static void
add_remainder (Track *self, const LmpCvatBox *box, const LmpCvatBox *next)
{
  const LmpMark *from = &box->row.mark;
  gint64 step = self->task->step, end = next != NULL ? next->row.mark.frame - step : self->last;
  LmpCvatBox last = *box;

  if (end - from->frame < step)
    return;
  end -= (end - from->frame) % step;
  if (next != NULL && next->row.mark.box.w > 0)
    last.row.mark = lmp_mark_interpolate (from, &next->row.mark, end);
  last.row.mark.frame = end;
  last.row.mark.kind = LMP_MARK_TRACKED;
  last.is_keyframe = FALSE;
  add_row (self, &last);
}

/* Whether a box says nothing that the one @before it (nullable) has not. */
static gboolean
is_implied (const LmpCvatBox *box, const LmpCvatBox *before)
{
  LmpMarkKind kind = box->row.mark.kind;

  return before != NULL && box->row.values == before->row.values && box->layer == before->layer &&
         (kind == LMP_MARK_INTERPOLATED ||
          (kind == LMP_MARK_ABSENT && before->row.mark.kind == kind && !box->is_keyframe));
}

void
lmp_cvat_track_add (LmpReader *reader, const LmpCvatTask *task, const LmpElement *track,
                    GArray *array)
{
  Track self = { reader, task, track, lmp_element_get (track, LMP_DETAIL_SOURCE, "manual"),
                 lmp_cvat_task_get_last (task) };
  LmpCvatBox *boxes = (LmpCvatBox *) array->data;
  guint count = array->len, line = reader->line;

  if (reader->clip != NULL && (self.last == LMP_CVAT_UNSAID || self.last >= reader->clip->frames))
    self.last = reader->clip->frames - 1;
  g_array_sort (array, compare_frames);
  infer_kinds (&self, boxes, count);
  keep_irregular_runs (boxes, count);
  for (guint i = 0; i < count; i++) {
    const LmpCvatBox *next = i + 1 < count ? &boxes[i + 1] : NULL;
    const LmpMark *mark = &boxes[i].row.mark;

    reader->line = boxes[i].row.line;
    /* Some writers close a track just past the end. */
    if (mark->kind == LMP_MARK_ABSENT && self.last != LMP_CVAT_UNSAID && mark->frame > self.last &&
        mark->frame - self.last <= task->step)
      continue;
    if (is_implied (&boxes[i], i > 0 ? &boxes[i - 1] : NULL) || !add_row (&self, &boxes[i]))
      continue;
    if (lmp_mark_has_box (mark) && (next == NULL || !lmp_mark_has_box (&next->row.mark)))
      add_remainder (&self, &boxes[i], next);
  }
  reader->line = line;
}
