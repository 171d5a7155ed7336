#include "core/detect/options.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/detect/scanner.h"

const char *const lmp_scaling_names[] = { "sample", "area", "features", NULL };

LmpDetectOptions
lmp_detect_options_default (void)
{
  return (LmpDetectOptions){ .scale_factor = 1.1, .min_neighbors = 3, .tolerance = 0.2 };
}

gboolean
lmp_detect_options_check (const LmpDetectOptions *self, GError **error)
{
  const LmpBox *region = &self->region;
  g_autofree char *problem = NULL;

  if (!isfinite (self->scale_factor) || self->scale_factor < LMP_MIN_SCALE_FACTOR)
    problem = g_strdup (_ ("The scale factor must be 1.001 or more"));
  else if (self->min_neighbors < 0)
    problem = g_strdup (_ ("The number of neighbours cannot be negative"));
  else if (!(self->tolerance >= 0 && self->tolerance <= 1))
    problem = g_strdup (_ ("The grouping tolerance must be from 0 to 1"));
  else if (MIN (MIN (self->min_width, self->min_height), MIN (self->max_width, self->max_height)) <
           0)
    problem = g_strdup (_ ("A size cannot be negative"));
  else if (self->step < 0 || self->step > LMP_MAX_STEP)
    problem =
        g_strdup_printf (_ ("The step must be from 1 to %d, or 0 for OpenCV’s"), LMP_MAX_STEP);
  else if (!isfinite (region->x + region->y + region->w + region->h) || region->w < 0 ||
           region->h < 0)
    problem = g_strdup (_ ("The region’s width and height must be above 0"));
  else
    return TRUE;
  g_set_error_literal (error, LMP_ERROR, LMP_ERROR_INVALID, problem);
  return FALSE;
}

gboolean
lmp_detect_options_fit (const LmpDetectOptions *self, int width, int height, LmpBox *region,
                        GError **error)
{
  const LmpBox *asked = &self->region;
  LmpBox whole = lmp_box_from_corners (round (asked->x), round (asked->y),
                                       round (asked->x + asked->w), round (asked->y + asked->h));

  if (asked->w == 0 || asked->h == 0)
    whole = (LmpBox){ 0, 0, width, height };
  *region = lmp_box_clip (&whole, width, height);
  if (region->w <= 0 || region->h <= 0)
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("The region covers no pixel of the %dx%d picture"), width, height);
  else if (self->mask != NULL && (self->mask->width != width || self->mask->height != height))
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("The mask is %dx%d, but the picture is %dx%d"), self->mask->width,
                 self->mask->height, width, height);
  else
    return TRUE;
  return FALSE;
}

gboolean
lmp_detect_options_scan_alike (const LmpDetectOptions *a, const LmpDetectOptions *b)
{
  return a->scale_factor == b->scale_factor && a->min_width == b->min_width &&
         a->min_height == b->min_height && a->max_width == b->max_width &&
         a->max_height == b->max_height && a->scaling == b->scaling && a->step == b->step &&
         a->region.x == b->region.x && a->region.y == b->region.y && a->region.w == b->region.w &&
         a->region.h == b->region.h && a->mask == b->mask && a->largest_only == b->largest_only;
}
