/* What the tracker can show of its work. */
#pragma once

#include "core/base/box.h"

#define LMP_SAMPLE_PICTURE_SIDE 32

typedef struct {
  guint serial; /* rises with age, and is never used twice in a target */
  gboolean positive;
  gboolean pinned; /* from a box that the user drew: it cannot be forgotten */
  /* R, G, B and 255; the box squared. */
  guint8 pixels[LMP_SAMPLE_PICTURE_SIDE * LMP_SAMPLE_PICTURE_SIDE * 4];
} LmpSample;

#define LMP_INSIGHT_SIDE 64
#define LMP_INSIGHT_PROPOSALS 16

/* How the tracker came to its result on the current frame. */
typedef struct {
  LmpBox search; /* where the cascades looked; may be empty */
  guint n_proposals;
  struct {
    LmpBox box;
    double score; /* NCC's verdict, 0..1 */
  } proposals[LMP_INSIGHT_PROPOSALS];
  LmpBox region; /* what both maps cover; it may reach outside the frame */
  float colour[LMP_INSIGHT_SIDE * LMP_INSIGHT_SIDE];   /* how likely the target's colour, 0..1 */
  float response[LMP_INSIGHT_SIDE * LMP_INSIGHT_SIDE]; /* the filter's, 0..1 */
} LmpInsight;
