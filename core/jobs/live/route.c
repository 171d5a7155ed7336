#include "core/jobs/live/route.h"

#define RECENT_FRAMES 8
#define LONGEST_WAY 300 /* frames of a file */

void
lmp_route_clear (LmpRoute *self)
{
  g_queue_clear_full (&self->recent, (GDestroyNotify) lmp_frame_unref);
}

void
lmp_route_extend (LmpRoute *self, LmpFrame *frame)
{
  g_queue_push_head (&self->recent, lmp_frame_ref (frame));
  if (self->recent.length > RECENT_FRAMES)
    lmp_frame_unref (g_queue_pop_tail (&self->recent));
}

LmpFrame *
lmp_route_get_current (LmpRoute *self)
{
  return g_queue_peek_head (&self->recent);
}

/* The first frame at hand on the way to @goal, which may be the goal itself. */
static LmpFrame *
find_next (const LmpRoute *self, LmpFrame *goal, int direction)
{
  LmpFrame *next = goal;

  for (const GList *link = self->recent.head; link != NULL; link = link->next) {
    LmpFrame *frame = link->data;
    if ((frame->number - self->reached) * direction > 0 &&
        (next->number - frame->number) * direction > 0)
      next = frame;
  }
  return next;
}

static gboolean
move (LmpRoute *self, LmpMulti *multi, LmpFrame *frame, gboolean jump, GError **error)
{
  self->reached = frame->number;
  if (!(jump ? lmp_multi_jump (multi, frame, error) : lmp_multi_step (multi, frame, error)))
    return FALSE;
  if (self->video == NULL)
    return TRUE;

  const GArray *drawn = lmp_tracker_get_results (lmp_multi_get_tracker (multi));
  const GArray *all = lmp_multi_get_results (multi);
  for (guint i = 0; i < all->len; i++) {
    LmpTraceEntry entry = { LMP_TRACE_RESULT, frame->number, g_array_index (all, LmpResult, i) };

    if (lmp_results_find (drawn, entry.result.id) != NULL)
      g_array_append_val (self->trace, entry);
  }
  return TRUE;
}

static gboolean
step_towards (LmpRoute *self, LmpMulti *multi, LmpFrame *goal, GError **error)
{
  int direction = goal->number > self->reached ? 1 : -1;
  LmpFrame *next = find_next (self, goal, direction);
  g_autoptr (LmpFrame) read = NULL;

  /* A frame that cannot be read is passed over; playing tells of it. */
  if (self->video != NULL && next->number != self->reached + direction)
    read = lmp_video_read (self->video, self->reached + direction, NULL, NULL);
  if (read != NULL)
    next = read;
  return move (self, multi, next, FALSE, error);
}

gboolean
lmp_route_travel (LmpRoute *self, LmpMulti *multi, LmpFrame *frame, gboolean jump, GError **error)
{
  gboolean direct = !self->is_on_frame;

  if (!direct && self->reached == frame->number)
    return TRUE;
  if (!direct && self->video != NULL && ABS (frame->number - self->reached) > LONGEST_WAY)
    jump = TRUE;
  if (direct || jump) {
    self->is_on_frame = TRUE;
    return move (self, multi, frame, jump, error);
  }

  while (self->reached != frame->number)
    if (!step_towards (self, multi, frame, error))
      return FALSE;
  return TRUE;
}

void
lmp_route_leave (LmpRoute *self)
{
  self->is_on_frame = FALSE;
}
