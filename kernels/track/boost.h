/* The data behind the cascade that each target learns, and the search that uses it. */
#ifndef LMP_TRACK_BOOST_H
#define LMP_TRACK_BOOST_H

#include "kernels/detect/train/pool.h"
#include "kernels/track/types.h"

#define LMP_POOL 1024     /* Haar features to choose from */
#define LMP_POOL_DRAWS 16 /* of them are tried for each stump */
#define LMP_LEVELS 32     /* a feature's value is stored as one of this many */
#define LMP_STUMPS 128
#define LMP_STAGES 6 /* stage n ends after 4 << n stumps */
/* How many of the held-out windows pass each stage but the last. */
#define LMP_SURVIVORS                                                                              \
  {                                                                                                \
    72, 24, 10, 4, 2                                                                               \
  }
#define LMP_WINDOW_AREA 576
#define LMP_WINDOW_MAX_SIDE 48

/* Examples lie in this order. Those held out are random windows that set the stages' thresholds. */
#define LMP_BOOST_POSITIVES 384
#define LMP_BOOST_NEGATIVES 896
#define LMP_BOOST_HELD_OUT 256
#define LMP_BOOST_TRAINED (LMP_BOOST_POSITIVES + LMP_BOOST_NEGATIVES)
#define LMP_BOOST_EXAMPLES (LMP_BOOST_TRAINED + LMP_BOOST_HELD_OUT)

typedef struct {
  int32_t feature;
  int32_t level; /* the lowest that goes right */
  float left, right;
} LmpStump;

typedef struct {
  uint8_t levels[LMP_POOL][LMP_BOOST_EXAMPLES];
  float scores[LMP_BOOST_EXAMPLES]; /* under the stumps trained so far */
  LmpPoolFeature pool[LMP_POOL];
  LmpStump stumps[LMP_STUMPS];
  float thresholds[8];
} LmpBoostModel;

/* A request to store the window at a pose as an example. */
typedef struct {
  int32_t slot, index;
  LmpPose window;
  int32_t width, height; /* of the cascade's window */
  int32_t stumps;        /* trained so far */
} LmpExample;

/* A request to train stumps @from to @to - 1. The last one publishes the cascade. */
typedef struct {
  int32_t slot;
  int32_t positives, negatives;
  int32_t from, to;
  uint32_t seed;
  int32_t first_stage, first_node; /* its place in the cascade bank */
  int32_t width, height;
} LmpBoostRequest;

#define LMP_TILE_WIDTH 8
#define LMP_TILE_HEIGHT 4

/* A map of cascade scores, and the box that each of its windows stands for. */
typedef struct {
  int32_t offset, columns, rows;
  int32_t first_tile;
  LmpPose first; /* of window (0, 0) */
  float step_x, step_y;
} LmpScoreMap;

/* A request for the @count best windows of some maps that do not overlap each other. */
typedef struct {
  int32_t slot;
  int32_t first_map, maps;
  int32_t first_tile, tiles;
  int32_t first_measurement, count;
  /* Windows are upright. Each is measured with its sides scaled by 1 plus these, and turned. */
  float wider, taller, angle;
} LmpShortlist;

#endif
