/* A target as the Track view knows it: its newest result, and where it has been. */
#pragma once

#include "core/annotation/motion/units.h"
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
/* @slowing is how many of the source's seconds show one true second. */
void lmp_shown_target_set_units (LmpShownTarget *self, const LmpUnits *units, double slowing);
/* Its speed of late, with the unit, or NULL while it is lost or new. Free it with g_free(). */
char *lmp_shown_target_describe_speed (LmpShownTarget *self);
