#include "core/jobs/annotation/fill-queue.h"

#include "core/annotation/interpolated.h"
#include "core/annotation/reviewed.h"

/* A job takes the stretches that begin within so many frames, so that results come steadily and
 * stopping loses little. */
#define JOB_FRAMES 200

typedef struct {
  LmpFillStretch stretch;
  guint64 step;
  LmpMark ends[2];
  gint64 first, last; /* the frames that may change */
  gboolean is_taken;
} Order;

struct LmpFillQueue {
  LmpDocument *document;
  LmpLockedFunc is_locked;
  gpointer user_data;
  GArray *orders; /* of Order, by step */
};

#define ORDER(self, index) (&g_array_index ((self)->orders, Order, index))

LmpFillQueue *
lmp_fill_queue_new (LmpDocument *document, LmpLockedFunc is_locked, gpointer user_data)
{
  LmpFillQueue *self = g_new (LmpFillQueue, 1);

  *self =
      (LmpFillQueue){ document, is_locked, user_data, g_array_new (FALSE, FALSE, sizeof (Order)) };
  return self;
}

void
lmp_fill_queue_free (LmpFillQueue *self)
{
  g_array_unref (self->orders);
  g_free (self);
}

static guint64
get_last_step (const LmpFillQueue *self)
{
  const LmpStep *step = lmp_document_get_undo (self->document);

  return step != NULL ? step->number : 0;
}

static gboolean
is_divided (const LmpTrack *track, const LmpFillStretch *stretch)
{
  const LmpMark *key = lmp_track_find (track, stretch->before + 1, 1, LMP_MARKS (LMP_MARK_PLACED));

  return key != NULL && key->frame < stretch->after;
}

static gboolean
has_end (const LmpTrack *track, const LmpMark *end)
{
  LmpMark mark = lmp_track_get (track, end->frame);

  return mark.kind == LMP_MARK_PLACED && lmp_box_equal (&mark.box, &end->box) &&
         mark.angle == end->angle;
}

/* Whether @order stands in @annotation, which is the state after the step @last_step. */
static gboolean
stands (const LmpFillQueue *self, const Order *order, const LmpAnnotation *annotation,
        guint64 last_step)
{
  const LmpTrack *track = lmp_annotation_find_track (annotation, order->stretch.id);

  return order->step <= last_step && track != NULL &&
         !self->is_locked (self->user_data, track->id) && has_end (track, &order->ends[0]) &&
         has_end (track, &order->ends[1]) && !is_divided (track, &order->stretch) &&
         !lmp_track_keeps_interpolated (track, order->stretch.before, order->stretch.after);
}

static gboolean
stands_now (const LmpFillQueue *self, const Order *order)
{
  return stands (self, order, lmp_document_get_annotation (self->document), get_last_step (self));
}

/* Forgets what belongs to steps that were undone and then overwritten. */
static void
prune (LmpFillQueue *self)
{
  guint kept = 0;

  for (guint i = 0; i < self->orders->len; i++) {
    if (lmp_document_has_step (self->document, ORDER (self, i)->step))
      *ORDER (self, kept++) = *ORDER (self, i);
  }
  g_array_set_size (self->orders, kept);
}

void
lmp_fill_queue_add (LmpFillQueue *self, const GArray *stretches, gint64 first, gint64 last)
{
  const LmpAnnotation *annotation = lmp_document_get_annotation (self->document);
  guint64 step = get_last_step (self);

  /* A step that grows, as nudging does, can never be taken back to its earlier boxes. */
  for (guint i = self->orders->len; i-- > 0;) {
    if (ORDER (self, i)->step == step && !stands_now (self, ORDER (self, i)))
      g_array_remove_index (self->orders, i);
  }
  for (guint i = 0; i < stretches->len; i++) {
    const LmpFillStretch *stretch = &g_array_index (stretches, LmpFillStretch, i);
    const LmpTrack *track = lmp_annotation_find_track (annotation, stretch->id);
    Order order = {
      *stretch,
      step,
      { lmp_track_get (track, stretch->before), lmp_track_get (track, stretch->after) },
      MAX (first, stretch->before + 1),
      MIN (last, stretch->after - 1),
    };

    if (order.first <= order.last)
      g_array_append_val (self->orders, order);
  }
}

void
lmp_fill_queue_clear (LmpFillQueue *self)
{
  g_array_set_size (self->orders, 0);
}

gboolean
lmp_fill_queue_is_empty (const LmpFillQueue *self)
{
  return self->orders->len == 0;
}

guint
lmp_fill_queue_count (LmpFillQueue *self)
{
  guint count = 0;

  prune (self);
  for (guint i = 0; i < self->orders->len; i++)
    count += stands_now (self, ORDER (self, i));
  return count;
}

/* Of the last step that has any orders standing, the one that begins first. */
static const Order *
find_most_urgent (const LmpFillQueue *self)
{
  const Order *best = NULL;

  for (guint i = self->orders->len; i-- > 0;) {
    const Order *order = ORDER (self, i);

    if (best != NULL && order->step < best->step)
      break;
    if ((best == NULL || order->first <= best->first) && stands_now (self, order))
      best = order;
  }
  return best;
}

static gboolean
contains (const GArray *stretches, const LmpFillStretch *stretch)
{
  for (guint i = 0; i < stretches->len; i++) {
    const LmpFillStretch *each = &g_array_index (stretches, LmpFillStretch, i);

    if (each->id == stretch->id && each->before == stretch->before)
      return TRUE;
  }
  return FALSE;
}

GArray *
lmp_fill_queue_take (LmpFillQueue *self)
{
  prune (self);

  const Order *urgent = find_most_urgent (self);
  if (urgent == NULL)
    return NULL;

  GArray *stretches = g_array_new (FALSE, FALSE, sizeof (LmpFillStretch));
  gint64 end = MAX (urgent->last, urgent->first + JOB_FRAMES);
  for (guint i = 0; i < self->orders->len; i++) {
    Order *order = ORDER (self, i);

    order->is_taken =
        order->last >= urgent->first && order->first <= end && stands_now (self, order);
    if (order->is_taken && !contains (stretches, &order->stretch))
      g_array_append_val (stretches, order->stretch);
  }
  return stretches;
}

gboolean
lmp_fill_queue_wants_taken (LmpFillQueue *self)
{
  prune (self);
  for (guint i = 0; i < self->orders->len; i++) {
    if (ORDER (self, i)->is_taken && stands_now (self, ORDER (self, i)))
      return TRUE;
  }
  return FALSE;
}

typedef struct {
  const LmpFillQueue *queue;
  LmpFillWriteFunc write;
  gconstpointer found;
} Delivery;

/* Stores the box on @frame if it is interpolated, so that neither it nor those beyond it move with
 * its new neighbours. Nobody has seen the object there, so it is doubtful. */
static void
pin (LmpAnnotation *annotation, guint id, gint64 frame)
{
  LmpMark mark = lmp_track_get (lmp_annotation_find_track (annotation, id), frame);

  if (mark.kind == LMP_MARK_INTERPOLATED) {
    mark.kind = LMP_MARK_DOUBTFUL;
    mark.confidence = 0;
    lmp_annotation_set_mark (annotation, id, &mark);
  }
}

static void
copy_frames (const Order *order, const LmpAnnotation *from, LmpAnnotation *to)
{
  const LmpTrack *track = lmp_annotation_find_track (from, order->stretch.id);
  g_autoptr (GArray) reviewed = lmp_track_list_reviewed (track);
  LmpMarkIter iter = lmp_track_iterate (track, order->first);

  pin (to, track->id, order->first - 1);
  pin (to, track->id, order->last + 1);
  lmp_annotation_clear (to, track->id, order->first, order->last, LMP_MARKS_ANY);
  for (const LmpMark *mark;
       (mark = lmp_mark_iter_next (&iter)) != NULL && mark->frame <= order->last;)
    lmp_annotation_set_mark (to, track->id, mark);
  for (guint i = 0; i < reviewed->len; i++) {
    gint64 first = MAX (g_array_index (reviewed, LmpStretch, i).first, order->first);
    gint64 last = MIN (g_array_index (reviewed, LmpStretch, i).last, order->last);

    if (first <= last)
      lmp_annotation_set_reviewed (to, track->id, first, last, TRUE);
  }
}

/* The job may have served several steps, and a state gets only the part that was asked for by
 * then. */
static void
amend (LmpAnnotation *annotation, guint64 last_step, gpointer data)
{
  const Delivery *delivery = data;
  const LmpFillQueue *self = delivery->queue;
  g_autoptr (LmpAnnotation) filled = lmp_annotation_copy (annotation);

  delivery->write (delivery->found, filled);
  for (guint i = 0; i < self->orders->len; i++) {
    const Order *order = ORDER (self, i);

    if (order->is_taken && stands (self, order, annotation, last_step))
      copy_frames (order, filled, annotation);
  }
}

void
lmp_fill_queue_deliver (LmpFillQueue *self, LmpFillWriteFunc write, gconstpointer found)
{
  guint64 earliest = G_MAXUINT64;
  guint kept = 0;

  prune (self);
  for (guint i = 0; i < self->orders->len; i++) {
    if (ORDER (self, i)->is_taken)
      earliest = MIN (earliest, ORDER (self, i)->step);
  }
  if (earliest != G_MAXUINT64)
    lmp_document_amend (self->document, earliest, amend, &(Delivery){ self, write, found });
  for (guint i = 0; i < self->orders->len; i++) {
    if (!ORDER (self, i)->is_taken)
      *ORDER (self, kept++) = *ORDER (self, i);
  }
  g_array_set_size (self->orders, kept);
}
