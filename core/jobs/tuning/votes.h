/* Works out again how the scanner judges one window, and keeps the numbers that the kernels throw
 * away. Given the scanner's pixels, it rounds as kernels/detect/bake.cl and judge.cl do, and so
 * comes to the same sums, bit for bit. */
#pragma once

#include "core/detect/cascade.h"
#include "core/jobs/tuning/integral.h"

#define LMP_LBP_CELLS 9
#define LMP_LBP_CENTRE 4

/* Counted references. It never changes, so any thread may read it. */
typedef struct {
  LmpCascade *cascade;
  LmpIntegral integral; /* with the window's pixels */
  float feature_scale;

  /* Haar: of the window less its rim. */
  int area;
  double deviation;
  float inverse; /* 1 / (area x deviation) */
} LmpGreyWindow;

/* @pixels and @feature_scale are those of lmp_detector_read_window(). */
LmpGreyWindow *lmp_grey_window_new (LmpCascade *cascade, LmpFrame *pixels, float feature_scale);
void lmp_grey_window_unref (LmpGreyWindow *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpGreyWindow, lmp_grey_window_unref)

/* A node's rectangles in a window, or for LBP its cells, row by row. */
typedef struct {
  int n_rects;
  LmpPixelRect rects[LMP_LBP_CELLS];
  float weights[LMP_LBP_CELLS]; /* for LBP, -1 in the centre and 1 around it */
} LmpFeature;

LmpFeature lmp_feature_place (const LmpCascade *cascade, const LmpTreeNode *node,
                              float feature_scale);

/* What one node makes of a window. */
typedef struct {
  LmpFeature feature;
  gint64 sums[LMP_LBP_CELLS]; /* of its rectangles */
  float difference;           /* Haar: their weighted sum */
  float value;                /* Haar: that, normalised */
  int code;                   /* LBP */
  int side;                   /* LMP_LEFT or LMP_RIGHT */
} LmpResponse;

LmpResponse lmp_grey_window_respond (const LmpGreyWindow *self, const LmpTreeNode *node);
/* The bit of an LBP code that is set if @cell is no darker than the centre. */
int lmp_lbp_cell_get_bit (int cell);
int lmp_lbp_code_get_side (const LmpTreeNode *node, int code);

/* The pixels that a Haar feature adds, or those that it takes away. Its rectangles overlap, so what
 * counts is each pixel's net weight. */
typedef struct {
  gint64 sum;
  double weighted; /* never negative */
} LmpShade;

void lmp_grey_window_split (const LmpGreyWindow *self, const LmpFeature *feature, LmpShade *white,
                            LmpShade *black);

/* Whether the window comes to the node at @place of the tree at @root. */
gboolean lmp_grey_window_reaches (const LmpGreyWindow *self, const LmpTreeNode *root, int place);

typedef struct {
  float vote; /* the leaf that the window comes to */
  float sum;  /* of the stage, this vote included */
} LmpVote;

typedef struct {
  float start; /* the sum that the stages before hand on; 0 unless the cascade carries it */
  float sum;
  float margin; /* as in LmpWindowVerdict */
  int n_votes;
  LmpVote votes[]; /* one for each tree */
} LmpStageVotes;

/* The votes of any @stage, whether or not the window gets that far. Free them with g_free(). */
LmpStageVotes *lmp_grey_window_vote (const LmpGreyWindow *self, int stage);
