#include "ui/track/target.h"

#include <math.h>

/* Speed is a mean over this many seconds, which hides the box's jitter. */
#define SPEED_SPAN 0.3

struct _LmpTarget {
  GObject parent_instance;

  LmpResult result;
  gboolean frozen;
  LmpMoment history[LMP_TARGET_HISTORY]; /* a ring */
  guint newest, length;
};

G_DEFINE_FINAL_TYPE (LmpTarget, lmp_target, G_TYPE_OBJECT)

static void
lmp_target_class_init (LmpTargetClass *class)
{
}

static void
lmp_target_init (LmpTarget *self)
{
}

LmpTarget *
lmp_target_new (guint id)
{
  LmpTarget *self = g_object_new (LMP_TYPE_TARGET, NULL);

  self->result.id = id;
  return self;
}

void
lmp_target_update (LmpTarget *self, const LmpUpdate *update, const LmpResult *result)
{
  const LmpBox *box = &result->box;

  self->result = *result;
  self->frozen = FALSE;
  for (guint i = 0; update->frozen != NULL && i < update->frozen->len; i++)
    self->frozen |= g_array_index (update->frozen, guint, i) == result->id;

  /* New results on a frame replace the old ones, and a step back retraces the history. */
  if (update->jumped)
    self->length = 0;
  while (self->length > 0 && self->history[self->newest].time >= update->frame->time) {
    self->newest = (self->newest + LMP_TARGET_HISTORY - 1) % LMP_TARGET_HISTORY;
    self->length--;
  }
  self->newest = (self->newest + 1) % LMP_TARGET_HISTORY;
  self->length = MIN (self->length + 1, LMP_TARGET_HISTORY);
  self->history[self->newest] = (LmpMoment){
    update->frame->time, box->x + box->w / 2, box->y + box->h / 2,
    result->confidence,  result->state,
  };
}

const LmpResult *
lmp_target_get_result (LmpTarget *self)
{
  return &self->result;
}

gboolean
lmp_target_is_frozen (LmpTarget *self)
{
  return self->frozen;
}

const LmpMoment *
lmp_target_get_moment (LmpTarget *self, guint age)
{
  if (age >= self->length)
    return NULL;
  return &self->history[(self->newest + LMP_TARGET_HISTORY - age) % LMP_TARGET_HISTORY];
}

double
lmp_target_get_speed (LmpTarget *self)
{
  const LmpMoment *now = lmp_target_get_moment (self, 0), *then = now;

  for (guint age = 1; age < self->length && now->time - then->time < SPEED_SPAN; age++) {
    const LmpMoment *earlier = lmp_target_get_moment (self, age);
    if (earlier->state == LMP_STATE_LOST)
      break;
    then = earlier;
  }
  if (then == now || now->state == LMP_STATE_LOST)
    return NAN;
  return hypot (now->x - then->x, now->y - then->y) / (now->time - then->time);
}
