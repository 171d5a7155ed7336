/* What a user may choose about the tracker. */
#pragma once

#include <glib.h>

typedef enum {
  LMP_PART_DETECTOR = 1 << 0,
  LMP_PART_NCC = 1 << 1,
  LMP_PART_MEAN_SHIFT = 1 << 2,
  LMP_PART_FILTER = 1 << 3,
} LmpTrackerParts;

/* Plain data. Start from lmp_tracker_settings_default(). */
typedef struct {
  LmpTrackerParts without; /* the parts to leave out */
  double adaptation;       /* how fast the filter forgets, as a multiple of the default */
  double caution;          /* how soon a target counts as lost, likewise */
  double match;            /* the NCC score that finds a lost target again */
  double colour_weight;    /* mean shift's share in the position */
  double search_budget;    /* windows scanned on each frame while lost, in thousands */
} LmpTrackerSettings;

LmpTrackerSettings lmp_tracker_settings_default (void);

/* Describes one number of LmpTrackerSettings. Translate the label and the help with _(). */
typedef struct {
  const char *name; /* as typed in the terminal */
  const char *label;
  const char *help;
  double low, high, step;
  gsize offset; /* for G_STRUCT_MEMBER (double, ...) */
} LmpTrackerSetting;

/* Every number, ended by an entry with no name. */
extern const LmpTrackerSetting lmp_tracker_setting_list[];

/* Applies "NAME=VALUE". */
gboolean lmp_tracker_settings_parse (LmpTrackerSettings *self, const char *text, GError **error);
/* Leaves out the part called "detector", "ncc", "mean-shift" or "filter". */
gboolean lmp_tracker_settings_leave_out (LmpTrackerSettings *self, const char *part,
                                         GError **error);
