/* What a finder looks for, and how. */
#pragma once

#include "core/detect/cascade.h"
#include "core/detect/options.h"

#define LMP_DEFAULT_LEAST_SCORE 0.3
#define LMP_MIN_LEAST_SCORE 0.01
#define LMP_MIN_DETAIL 0.25
#define LMP_MAX_DETAIL 4.0

/* Start from lmp_find_settings_default(). It owns all that it points to, the scan's mask included.
 *
 * The detector is @cascade if there is one, else @model_path if there is one, else the networks of
 * the store that know @classes. */
typedef struct {
  /* Such as "face", "person" or "car". With @model_path, NULL stands for all that it knows. With
   * @cascade, the first names what that finds, and NULL stands for "object". */
  GStrv classes;
  LmpCascade *cascade;
  char *model_path; /* the user's own ONNX file */
  /* All of it applies to a cascade. The region, the mask, the limits of size and @largest_only
   * apply to networks too. */
  LmpDetectOptions scan;
  double least_score;
  /* Scales the picture that a network sees. At 2 it finds objects of half the size, for four times
   * the work. */
  double detail;
} LmpFindSettings;

/* They name no classes and no detector yet. */
LmpFindSettings lmp_find_settings_default (void);
/* The defaults, for the classes in @list, which commas separate. */
LmpFindSettings lmp_find_settings_for_classes (const char *list);
LmpFindSettings lmp_find_settings_copy (const LmpFindSettings *self);
void lmp_find_settings_clear (LmpFindSettings *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpFindSettings, lmp_find_settings_clear)

/* Whether the numbers are in range, and the store's networks know the classes that are asked of
 * them. The error is LMP_ERROR_INVALID. It reads no file. */
gboolean lmp_find_settings_check (const LmpFindSettings *self, GError **error);
/* Parts of that check. */
gboolean lmp_find_check_score (double least_score, GError **error);
gboolean lmp_find_check_detail (double detail, GError **error);
/* Whether the models that it needs from the store are there. The error is LMP_ERROR_UNAVAILABLE,
 * and says how to get them. */
gboolean lmp_find_settings_check_installed (const LmpFindSettings *self, GError **error);
