/* What a user may choose about the tracker. */
#pragma once

#include <glib.h>

typedef enum {
  LMP_STOCK_AUTO, /* the face cascade helps to find targets on whose first box it fires (default) */
  LMP_STOCK_NONE,
  LMP_STOCK_HELP, /* the given cascade helps to find every target */
} LmpStockUse;

/* Plain data. Start from lmp_tracker_settings_default(). */
typedef struct {
  guint without;        /* the cues to leave out; see lmp_tracker_settings_leave_out() */
  double adaptation;    /* how fast the filter forgets, as a multiple of the default */
  double caution;       /* how soon a target counts as lost, likewise */
  double match;         /* the NCC score that finds a lost target again */
  double colour_weight; /* mean shift's share in the position */
  double search_budget; /* windows scanned on each frame while lost, in thousands */
  gboolean turning;     /* every target is tracked with its angle, even if it starts upright */
} LmpTrackerSettings;

LmpTrackerSettings lmp_tracker_settings_default (void);
/* The search budget, in windows. */
guint lmp_tracker_settings_get_budget (const LmpTrackerSettings *self);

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
