#include "ui/track/shown-target.h"

#include <math.h>

#include "core/annotation/motion/fit.h"

/* Speed is a mean over this many seconds, which hides the box's jitter. */
#define SPEED_SPAN 0.3
#define SPEED_STEP 3 /* pixels a second; the last digit of a speed in metres is about this fine */

struct _LmpShownTarget {
  GObject parent_instance;

  LmpResult result;
  char *name;
  gboolean frozen;
  LmpUnits units;
  double slowing;
  LmpMoment history[LMP_TARGET_HISTORY]; /* a ring */
  guint newest, length;
};

G_DEFINE_FINAL_TYPE (LmpShownTarget, lmp_shown_target, G_TYPE_OBJECT)

static void
lmp_shown_target_finalize (GObject *object)
{
  g_free (LMP_SHOWN_TARGET (object)->name);
  G_OBJECT_CLASS (lmp_shown_target_parent_class)->finalize (object);
}

static void
lmp_shown_target_class_init (LmpShownTargetClass *class)
{
  G_OBJECT_CLASS (class)->finalize = lmp_shown_target_finalize;
}

static void
lmp_shown_target_init (LmpShownTarget *self)
{
}

LmpShownTarget *
lmp_shown_target_new (guint id)
{
  LmpShownTarget *self = g_object_new (LMP_TYPE_SHOWN_TARGET, NULL);
  LmpUnits pixels = lmp_units_new (&(LmpCalibration){ 0 }, 0, 1);

  self->result.id = id;
  lmp_shown_target_set_units (self, &pixels, 1);
  return self;
}

void
lmp_shown_target_update (LmpShownTarget *self, const LmpUpdate *update, const LmpResult *result)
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

const char *
lmp_shown_target_get_name (LmpShownTarget *self)
{
  return self->name != NULL ? self->name : "";
}

void
lmp_shown_target_set_name (LmpShownTarget *self, const char *name)
{
  g_free (self->name);
  self->name = g_strdup (name);
}

const LmpResult *
lmp_shown_target_get_result (LmpShownTarget *self)
{
  return &self->result;
}

gboolean
lmp_shown_target_is_frozen (LmpShownTarget *self)
{
  return self->frozen;
}

const LmpMoment *
lmp_shown_target_get_moment (LmpShownTarget *self, guint age)
{
  if (age >= self->length)
    return NULL;
  return &self->history[(self->newest + LMP_TARGET_HISTORY - age) % LMP_TARGET_HISTORY];
}

void
lmp_shown_target_set_units (LmpShownTarget *self, const LmpUnits *units, double slowing)
{
  self->units = *units;
  self->slowing = slowing;
}

char *
lmp_shown_target_describe_speed (LmpShownTarget *self)
{
  const LmpMoment *now = lmp_shown_target_get_moment (self, 0), *then = now;

  for (guint age = 1; age < self->length && now->time - then->time < SPEED_SPAN; age++) {
    const LmpMoment *earlier = lmp_shown_target_get_moment (self, age);
    if (earlier->state == LMP_STATE_LOST)
      break;
    then = earlier;
  }
  if (then == now || now->state == LMP_STATE_LOST)
    return NULL;

  double x = now->x - then->x, y = now->y - then->y;
  lmp_units_convert_step (&self->units, &x, &y);

  double speed = self->slowing * hypot (x, y) / (now->time - then->time);
  double step = self->slowing * self->units.per_pixel * SPEED_STEP;
  return self->units.is_metric ? g_strdup_printf ("%.*f m/s", lmp_count_decimals (step, 1), speed)
                               : g_strdup_printf ("%.0f px/s", speed);
}
