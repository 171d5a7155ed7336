/* Measurements of several detectors, to be shown together. Only those that were taken against the
 * same true boxes are ever listed together; the others wait until their truth is measured again. */
#pragma once

#include "core/jobs/tuning/setting.h"
#include "core/jobs/tuning/sweep.h"

/* One detector with its options, at each scale and threshold that has been measured. */
typedef struct {
  guint id;            /* from 1, and never used again */
  char *name;          /* unlike that of any other that is listed with it */
  guint style;         /* likewise: a small number, to choose a colour by */
  LmpSetting *setting; /* at any one of its points */
  GArray *points;      /* LmpSweepPoint */

  /*< private >*/
  char *basis;
  gboolean is_removed;
} LmpSeries;

typedef struct LmpComparison LmpComparison;

LmpComparison *lmp_comparison_new (void);
void lmp_comparison_free (LmpComparison *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpComparison, lmp_comparison_free)

/* A digest of the video, the frames and the true boxes that lmp_sweep_run() would measure against.
 * Free it with g_free(). */
char *lmp_comparison_make_basis (const LmpTruth *truth, guint most_frames);

/* Adds the counted @points of @setting to its series, or to a new one that is named after @title.
 * From now on the series of @basis are listed. */
const LmpSeries *lmp_comparison_add (LmpComparison *self, const char *basis, LmpSetting *setting,
                                     const char *title, const GArray *points);
/* Lists none, until the next is added. */
void lmp_comparison_put_away (LmpComparison *self);

/* Removes a series, or with an @id of 0 all that are listed. The last removal can be undone until
 * something is added; restoring says whether it was. */
void lmp_comparison_remove (LmpComparison *self, guint id);
gboolean lmp_comparison_restore (LmpComparison *self);

/* The listed LmpSeries, the oldest first. Both they and the array last until the next change. */
const GPtrArray *lmp_comparison_list (const LmpComparison *self);
/* How many belong to another truth. */
guint lmp_comparison_count_others (const LmpComparison *self);
/* The listed series that @setting differs from only in what a sweep varies, or NULL. */
const LmpSeries *lmp_comparison_find (const LmpComparison *self, const LmpSetting *setting);

/* The point at which @setting lies, or NULL if it has not been measured. */
const LmpSweepPoint *lmp_series_find_point (const LmpSeries *self, const LmpSetting *setting);
/* A new setting that lies at @point. */
LmpSetting *lmp_series_make_setting (const LmpSeries *self, const LmpSweepPoint *point);
/* The setting of @point in words. Free it with g_free(). */
char *lmp_series_describe_point (const LmpSeries *self, const LmpSweepPoint *point);
/* The points that no other beats in both precision and recall, by rising recall and then falling
 * precision. */
GPtrArray *lmp_series_list_best (const LmpSeries *self);
