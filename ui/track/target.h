/* A target as the Track view knows it: its newest result, and where it has been. */
#pragma once

#include "core/jobs/live/update.h"

#define LMP_TARGET_HISTORY 180

typedef struct {
  double time; /* seconds */
  double x, y; /* the centre of its box */
  double confidence;
  LmpState state;
} LmpMoment;

#define LMP_TYPE_TARGET (lmp_target_get_type ())
G_DECLARE_FINAL_TYPE (LmpTarget, lmp_target, LMP, TARGET, GObject)

LmpTarget *lmp_target_new (guint id);
/* Takes in @result, one of @update's. */
void lmp_target_update (LmpTarget *self, const LmpUpdate *update, const LmpResult *result);

const LmpResult *lmp_target_get_result (LmpTarget *self);
gboolean lmp_target_is_frozen (LmpTarget *self);
/* The moment @age frames ago, or NULL if the history does not reach so far. */
const LmpMoment *lmp_target_get_moment (LmpTarget *self, guint age);
/* Frame pixels a second of late, or NAN while it is lost or new. */
double lmp_target_get_speed (LmpTarget *self);
