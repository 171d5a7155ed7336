/* What the tracker's host code and its kernels pass to each other. */
#ifndef LMP_TRACK_TYPES_H
#define LMP_TRACK_TYPES_H

#include "kernels/shared.h"

/* Features are 32 channels on a grid of cells, each 4 by 4 sampled pixels. A cell draws on its
 * neighbours' nearer halves and a gradient on one pixel more, so a grid has a margin of 4. */
#define LMP_CHANNELS 32
#define LMP_SIDE(cells) (4 * (cells) + 8)

/* A region is the target with its surroundings, for the correlation filter. */
#define LMP_GRID 48
#define LMP_GRID_CELLS (LMP_GRID * LMP_GRID)
#define LMP_REGION_SIDE LMP_SIDE (LMP_GRID)
#define LMP_REGION_PIXELS (LMP_REGION_SIDE * LMP_REGION_SIDE)

/* A patch is the target alone, for NCC and the shape filter. */
#define LMP_PATCH_GRID 6
#define LMP_PATCH_CELLS (LMP_PATCH_GRID * LMP_PATCH_GRID)
#define LMP_PATCH_SIDE LMP_SIDE (LMP_PATCH_GRID)
#define LMP_PATCH_PIXELS (LMP_PATCH_SIDE * LMP_PATCH_SIDE)
#define LMP_DESCRIPTOR (LMP_PATCH_CELLS * LMP_CHANNELS)

/* The shape filter compares patches stepped along three axes: size, aspect and turn. */
#define LMP_AXES 3
#define LMP_REACH 4
#define LMP_STEPS (2 * LMP_REACH + 1)
#define LMP_VARIANTS (LMP_AXES * 2 * LMP_REACH)

#define LMP_SHAPE_STEP(axis)                                                                       \
  ((axis) < 2 ? 0.06f : 0.1f) /* logarithms of size and aspect; radians */

/* Saved targets depend on these four. The gains are of those channels, beside the gradients' 1. */
#define LMP_HUE_GAIN 0.44f
#define LMP_GREY_GAIN 0.49f
#define LMP_TEXTURE_GAIN 0.14f
#define LMP_PATCH_SPAN 1.05f /* a patch's cells cover this many times the box */

#define LMP_LABEL_WIDTH 0.79f /* the sigma of the peak that the filter is fitted to, in cells */
#define LMP_FILTER_SPAN 1.05f /* the filter covers this many times the box */
#define LMP_MASK_FLOOR 0.64f  /* how much of the filter is kept on background inside the box */
#define LMP_SHAPE_LABEL_WIDTH 0.99f /* in steps */
#define LMP_SHAPE_REGULARISATION 0.01f
#define LMP_MODE_WINDOW 1.4f /* mean shift's window, in boxes */

#define LMP_COLOUR_BINS 4096 /* 16 levels each of red, green and blue */
#define LMP_MASK_SIDE 24
#define LMP_MASK_SPAN 1.5f /* the mask covers this many times the box */

/* The mean-shift filter that makes the mask. */
#define LMP_SEGMENT_RADIUS 2
#define LMP_SEGMENT_COLOUR_RADIUS 28
#define LMP_SEGMENT_STEPS 4

/* Optical flow compares two pictures of the box, and each again at half the size. */
#define LMP_FLOW_SIDE 64
#define LMP_FLOW_BOX 40 /* pixels of that side */
#define LMP_FLOW_GRID 8 /* points across the box */

/* A moving thing is sought on a square of samples, with LMP_MOTION_BOX of them across its box. */
#define LMP_MOTION_SIDE 64
#define LMP_MOTION_BOX 8
#define LMP_MOTION_NOISE 7 /* a pixel that differs from the background by less has not changed */
#define LMP_MOTION_RAMP 12 /* and by this much more, it surely has */

#define LMP_POSITIVES 128
#define LMP_NEGATIVES 256
#define LMP_SAMPLES (LMP_POSITIVES + LMP_NEGATIVES)
#define LMP_SAMPLE_UNIT 640.0f /* a stored descriptor is its unit vector times this, as bytes */

/* A box by its centre, in frame pixels, turned clockwise by an angle in radians. */
typedef struct {
  float x, y, w, h, angle;
} LmpPose;

/* Sums of gradient strength in 16 directions; mean red, green and blue; gradient energy. */
typedef struct {
  float directions[16];
  float red, green, blue, energy, unused[4];
} LmpCell;

/* Two sets of eight channels, as the real and imaginary parts of eight complex ones, twice. */
typedef struct {
  float values[2][LMP_GRID_CELLS][16];
} LmpSpectrum;

/* What a target has learned, one of each for every slot. */

/* The recent filter follows each change and leans on the surroundings. The lasting one learns only
 * now and then from sure frames, and knows the object alone. */
typedef struct {
  LmpSpectrum recent, lasting;
} LmpFilters;

typedef struct {
  float object[LMP_COLOUR_BINS], surround[LMP_COLOUR_BINS];
  float likelihood[LMP_COLOUR_BINS];
} LmpColourModel;

/* Where in and around its box the object is, from 0 to 1. */
typedef struct {
  float shares[LMP_MASK_SIDE * LMP_MASK_SIDE];
} LmpMask;

/* Frequencies 1 to LMP_REACH along one axis: the constant part says nothing about the step. */
typedef struct {
  float real[LMP_REACH][LMP_DESCRIPTOR], imaginary[LMP_REACH][LMP_DESCRIPTOR];
  float energy[LMP_REACH], unused[8 - LMP_REACH];
} LmpShapeFilter;

enum {
  LMP_KIND_NONE,
  LMP_KIND_EARLY, /* a positive that is pinned, or no newer than the median */
  LMP_KIND_LATE,
  LMP_KIND_NEGATIVE,
};

typedef struct {
  int8_t descriptors[LMP_SAMPLES][LMP_DESCRIPTOR];
  uint32_t thumbnails[LMP_SAMPLES][LMP_PATCH_PIXELS];
  uint8_t kinds[LMP_SAMPLES];
} LmpSampleStore;

/* A request to look for a target around a pose. */
typedef struct {
  int32_t slot;
  int32_t measurement; /* where the answer goes */
  LmpPose pose;
  float cells_w, cells_h; /* the box's size on the region's grid */
  float reach;            /* sigma of the prior on its movement, in cells; 0 holds it still */
  float lasting_share;    /* of that filter in the response */
  float colour_share;     /* of colour density beside the response, in choosing the peak */
  int32_t has_response;   /* if not, no filter is in use, and the pose goes to mean shift's mode */
  LmpPose before;         /* the target on the previous frame, for flow; a width of 0 for none */
} LmpRegion;

/* A region's maps. In the first two, cell (LMP_GRID / 2, LMP_GRID / 2) means no movement. */
typedef struct {
  float response[LMP_GRID_CELLS];
  float density[LMP_GRID_CELLS];                         /* the mean likelihood over a box */
  float likelihood[LMP_GRID_CELLS];                      /* that a cell's colour is the target's */
  float real[LMP_GRID_CELLS], imaginary[LMP_GRID_CELLS]; /* the response's spectrum */
  float lasting[LMP_GRID_CELLS];                         /* that filter's response alone */
  float work[2][LMP_GRID_CELLS];
} LmpMaps;

/* How the box of the previous frame maps onto a place, as corrections to that place's pose. */
typedef struct {
  float wider, taller; /* as shares */
  float turn;
  float share; /* of the target's points that were followed there and back, and agree */
} LmpFlow;

typedef struct {
  float fine[2][LMP_FLOW_SIDE * LMP_FLOW_SIDE];
  float coarse[2][LMP_FLOW_SIDE * LMP_FLOW_SIDE / 4];
} LmpFlowPictures;

/* A request to find the thing of a box's size that moves against the background near it. */
typedef struct {
  LmpPose pose;
  float before_x, before_y; /* where the target was on the previous frame */
} LmpMotionSearch;

/* A part of the frame, in pixels, where the background is not updated. */
typedef struct {
  float left, top, right, bottom;
  int32_t is_new; /* what the background holds there may be the target itself, and is forgotten */
} LmpKeptBox;

/* What such a search finds. The shares are of pixels that differ from the background. */
typedef struct {
  float x, y;    /* its centroid, in frame pixels */
  float fill;    /* its area, in boxes */
  float ring;    /* the share just around it */
  float clutter; /* and in all that was searched */
  float unknown; /* the share of its box behind which the background has never been seen */
  float stir;    /* the share of the target's last box that differs from the previous frame */
} LmpBlob;

/* All that is measured about one place where a target may be. */
typedef struct {
  int32_t slot; /* below 0 if there is no such place */
  LmpPose pose;
  float strength; /* the cascade's score */

  /* Only if a region was searched. Positions are in cells from the region's centre. */
  float peak, peak_x, peak_y;
  float lasting; /* the lasting filter's highest response at the peak */

  float mode_x, mode_y;
  float spread_x, spread_y; /* of the target's colours around the mode, in half boxes */
  float inside, outside;    /* mean colour likelihood in the box and around it */
  float shape[LMP_AXES];    /* steps along each axis */
  float extent[4];       /* of the target's colours: left, top, right, bottom, in boxes from here */
  float extent_contrast; /* how much better those colours fill the box than its surroundings */
  LmpFlow flow;

  /* The best (NCC + 1) / 2 among each kind of sample. */
  float positive, early, negative;
  int32_t nearest_positive, nearest_negative;
} LmpMeasurement;

/* A request to learn from a region. A rate of 0 leaves that model alone; 1 replaces it. */
typedef struct {
  int32_t slot, region, measurement;
  float x, y; /* where the target is, in cells from the region's centre */
  float cells_w, cells_h;
  float shape[LMP_AXES];
  int32_t lasting;      /* which filter learns */
  float regularisation; /* how much the filter resists change; 0 leaves it alone */
  float leak;           /* the share of the filter outside the object that is removed */
  float shape_rate, colour_rate, mask_rate;
} LmpModelUpdate;

/* A request to store a measurement's patch as a sample. */
typedef struct {
  int32_t slot, measurement, index;
} LmpNewSample;

#endif
