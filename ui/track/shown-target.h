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

#define LMP_TYPE_SHOWN_TARGET (lmp_shown_target_get_type ())
G_DECLARE_FINAL_TYPE (LmpShownTarget, lmp_shown_target, LMP, SHOWN_TARGET, GObject)

LmpShownTarget *lmp_shown_target_new (guint id);
/* Takes in @result, one of @update's. */
void lmp_shown_target_update (LmpShownTarget *self, const LmpUpdate *update,
                              const LmpResult *result);

/* The name of its track in the project, or "". */
const char *lmp_shown_target_get_name (LmpShownTarget *self);
void lmp_shown_target_set_name (LmpShownTarget *self, const char *name);

const LmpResult *lmp_shown_target_get_result (LmpShownTarget *self);
gboolean lmp_shown_target_is_frozen (LmpShownTarget *self);
/* The moment @age frames ago, or NULL if the history does not reach so far. */
const LmpMoment *lmp_shown_target_get_moment (LmpShownTarget *self, guint age);
/* Frame pixels a second of late, or NAN while it is lost or new. */
double lmp_shown_target_get_speed (LmpShownTarget *self);
