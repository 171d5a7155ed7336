/* The one cascade model: stock, trained, or learned by the tracker. Counted references; a cascade
 * never changes, so any thread may read it. kernels/detect/layout.h says how it is judged. */
#pragma once

#include "core/base/error.h"
#include "kernels/detect/layout.h"

#define LMP_MIN_WINDOW_SIDE 3
#define LMP_MAX_WINDOW_SIDE 255
#define LMP_MAX_TREE_NODES 255
#define LMP_MAX_NODES 200000
/* OpenCV judges no window whose standard deviation is this many grey levels or fewer. */
#define LMP_STOCK_FLOOR 10.0f

typedef enum {
  LMP_CASCADE_HAAR,
  LMP_CASCADE_LBP,
} LmpCascadeKind;

typedef struct LmpCascade LmpCascade;

struct LmpCascade {
  LmpCascadeKind kind;
  int width, height;    /* of the window */
  gboolean carries_sum; /* each stage goes on from the sum of the one before */
  float floor;          /* Haar: the standard deviation that a window must exceed */
  int n_stages, n_nodes;
  const LmpStage *stages; /* each takes up the nodes where the one before ends */
  const LmpTreeNode *nodes;

  /* Worked out by lmp_cascade_new(). */
  int n_trees;
  gboolean has_tilted;
};

/* Checks @fields and copies them, arrays included. What passes is safe for the kernels, so the
 * fields may come straight from a file. The error names the stage, the tree and the cause. */
LmpCascade *lmp_cascade_new (const LmpCascade *fields, GError **error);
LmpCascade *lmp_cascade_ref (LmpCascade *self);
void lmp_cascade_unref (LmpCascade *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpCascade, lmp_cascade_unref)

/* A cascade that decides alike without carrying its sum: each stage repeats the trees before it. */
LmpCascade *lmp_cascade_restart_sums (LmpCascade *self, GError **error);

/* The rectangles up to the last that has a weight; one at least. */
int lmp_node_count_rects (const LmpTreeNode *node);

/* Parts of lmp_cascade_new()'s check, for readers that can name a better place. */
gboolean lmp_cascade_check_window (gint64 width, gint64 height, GError **error);
gboolean lmp_cascade_check_feature (const LmpCascade *fields, const LmpTreeNode *node,
                                    GError **error);
