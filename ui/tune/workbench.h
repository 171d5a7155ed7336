/* What the parts of the Tune view share: the question put to the lab, and its last answer. The
 * first setting is stored for automatic starting; see tuned.h.
 *
 * Signals:
 *   changed ()    the question, but for its frame
 *   answered ()   the answer, or whether one is awaited */
#pragma once

#include "core/jobs/tuning/remedy.h"
#include "ui/shell/window.h"

#define LMP_TYPE_WORKBENCH (lmp_workbench_get_type ())
G_DECLARE_FINAL_TYPE (LmpWorkbench, lmp_workbench, LMP, WORKBENCH, GObject)

/* @view owns the workbench, and must have its window. */
LmpWorkbench *lmp_workbench_new (LmpView *view);
LmpView *lmp_workbench_get_view (LmpWorkbench *self);
LmpWindow *lmp_workbench_get_window (LmpWorkbench *self);

/* Nothing is worked out while it is idle. */
void lmp_workbench_set_active (LmpWorkbench *self, gboolean active);
/* For the view to call when the source has changed, and when the frame has. */
void lmp_workbench_reset (LmpWorkbench *self);
void lmp_workbench_follow (LmpWorkbench *self);

/* The frame to scan: the window's still, or else the player's. It may be NULL. */
LmpUpdate *lmp_workbench_get_update (LmpWorkbench *self);
gboolean lmp_workbench_is_playing (LmpWorkbench *self);

/* Puts the user's question away for a lesson, and gets it back. Meanwhile no setting is stored. */
void lmp_workbench_set_aside (LmpWorkbench *self);
void lmp_workbench_take_back (LmpWorkbench *self);
/* The plainest question with @setting, which is loaded; with NULL it loads the face cascade. */
void lmp_workbench_start_afresh (LmpWorkbench *self, LmpSetting *setting);

/* Its first setting is always there, but may not be loaded. */
const LmpQuestion *lmp_workbench_get_question (LmpWorkbench *self);
LmpSetting *lmp_workbench_get_setting (LmpWorkbench *self);

/* Changes the options. The mask stays, and the heights of the sizes follow their widths. */
void lmp_workbench_set_options (LmpWorkbench *self, const LmpDetectOptions *options);
/* Changes the options of a network. */
void lmp_workbench_set_network_options (LmpWorkbench *self, double least_score, double detail);
/* Takes over @setting, and adopts it once its files have loaded. A failure is shown. */
void lmp_workbench_load (LmpWorkbench *self, LmpSetting *setting);
/* The same for what a job has made. During a lesson it goes to the question that was put away. */
void lmp_workbench_deliver (LmpWorkbench *self, LmpSetting *setting);
/* The same for another detector with the present options. */
void lmp_workbench_load_cascade (LmpWorkbench *self, const char *name);
void lmp_workbench_load_network (LmpWorkbench *self, const char *classes, const char *model_path);

/* Keeps the present setting to compare later ones with, or lets go of it. */
void lmp_workbench_set_comparing (LmpWorkbench *self, gboolean comparing);
void lmp_workbench_swap (LmpWorkbench *self);

/* What if the picture were changed, or the cascade shorter? Neither is ever stored. The workbench
 * chooses the pivot of a turn, and the box in question follows it. */
void lmp_workbench_set_alteration (LmpWorkbench *self, const LmpAlteration *alteration);
void lmp_workbench_set_stop_after (LmpWorkbench *self, int stages);
void lmp_workbench_clear_what_if (LmpWorkbench *self);
/* While they are not allowed, the question is without both, and they are kept for later. */
void lmp_workbench_allow_what_if (LmpWorkbench *self, gboolean allowed);
gboolean lmp_workbench_allows_what_if (LmpWorkbench *self);
/* Takes on both, the loaded setting and the box in question from @attempt. */
void lmp_workbench_apply (LmpWorkbench *self, const LmpAttempt *attempt);

/* An empty @box asks about none. */
void lmp_workbench_set_query (LmpWorkbench *self, const LmpBox *box);
void lmp_workbench_set_tree (LmpWorkbench *self, int stage, int tree);
void lmp_workbench_set_inside (LmpWorkbench *self, const LmpInsideQuestion *inside);
/* The pyramid's chosen level: the answer's, unless another has been asked for since. */
int lmp_workbench_get_level (LmpWorkbench *self);
void lmp_workbench_set_level (LmpWorkbench *self, int level);
void lmp_workbench_set_heat (LmpWorkbench *self, gboolean wanted);
void lmp_workbench_set_smoothing (LmpWorkbench *self, LmpSmoothing smoothing,
                                  const LmpSmoothOptions *options);

/* The last answer if it succeeded and is fit to show, else NULL. While the source plays, it may be
 * for an earlier frame. */
const LmpAnswer *lmp_workbench_get_answer (LmpWorkbench *self);
/* The last answer's failure, or NULL. */
const GError *lmp_workbench_get_error (LmpWorkbench *self);
gboolean lmp_workbench_is_busy (LmpWorkbench *self);
/* Stops scanning until the question changes. */
void lmp_workbench_cancel (LmpWorkbench *self);
gboolean lmp_workbench_is_cancelled (LmpWorkbench *self);
