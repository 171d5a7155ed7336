/* Says why an object was missed, or how it was found. Calls wait on the queue's thread. */
#pragma once

#include "core/detect/detector.h"
#include "core/jobs/tuning/network-verdict.h"

/* What grouping made of a window that passed. */
typedef enum {
  LMP_GROUPING_NONE, /* the window did not pass */
  LMP_GROUPING_FOUND,
  LMP_GROUPING_TOO_FEW,
  LMP_GROUPING_NOT_LARGEST,
  LMP_GROUPING_SWALLOWED, /* inside a stronger group, or merged into one that lies elsewhere */
} LmpGrouping;

typedef struct {
  LmpBox box;
  double overlap; /* the most that a hit overlaps the box */
  LmpWindowVerdict verdict;
  LmpGrouping grouping;
  int neighbors;             /* for FOUND and TOO_FEW */
  LmpNetworkVerdict network; /* for a network, in place of the three above */
} LmpDiagnosis;

/* @detection is what @detector made of @frame with @options, and has its raw hits. */
gboolean lmp_diagnose (LmpDetector *detector, LmpFrame *frame, const LmpDetectOptions *options,
                       const LmpDetection *detection, const LmpBox *box, LmpDiagnosis *diagnosis,
                       GCancellable *cancellable, GError **error);

gboolean lmp_diagnosis_is_found (const LmpDiagnosis *self);

/* The reason in a few words, and then in full. Free both with g_free(). What to do about it is
 * tried first; see advice.h. */
char *lmp_diagnosis_get_title (const LmpDiagnosis *self);
char *lmp_diagnosis_explain (const LmpDiagnosis *self, const LmpSetting *setting);

/* A stage is a row of trees, most often of one feature each. Both count from 0. */
int lmp_stage_count_trees (const LmpCascade *cascade, int stage);
/* The tree's root, and in @n_nodes its size. */
const LmpTreeNode *lmp_stage_get_tree (const LmpCascade *cascade, int stage, int tree,
                                       int *n_nodes);
