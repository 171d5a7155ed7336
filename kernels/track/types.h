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

#define LMP_COLOUR_BINS 4096 /* 16 levels each of red, green and blue */
#define LMP_MASK_SIDE 24
#define LMP_MASK_SPAN 1.5f /* the mask covers this many times the box */

/* The mean-shift filter that makes the mask. */
#define LMP_SEGMENT_RADIUS 2
#define LMP_SEGMENT_COLOUR_RADIUS 28
#define LMP_SEGMENT_STEPS 4

#define LMP_POSITIVES 128
#define LMP_NEGATIVES 256
#define LMP_SAMPLES (LMP_POSITIVES + LMP_NEGATIVES)
#define LMP_SAMPLE_UNIT 640.0f /* a stored descriptor is its unit vector times this, as bytes */

/* A box by its centre, in frame pixels, turned clockwise by an angle in radians. */
typedef struct {
  float x, y, w, h, angle;
} LmpPose;

/* The constants that kernels need; core/track/params.c gives their defaults. */
typedef struct {
  float hue_gain, grey_gain, texture_gain; /* of those channels, beside the gradients' 1 */
  float patch_span;                        /* a patch's cells cover this many times the box */
  float label_width;                       /* the wanted peak's sigma, in cells */
  float shape_steps[LMP_AXES];             /* logarithms of size and aspect; radians */
  float shape_label_width;                 /* in steps */
  float shape_damping;

  float mode_window; /* mean shift's window, in boxes */
  float mask_floor;  /* how much of the filter is kept on background inside the box */
  float filter_span; /* the filter covers this many times the box */
} LmpTuning;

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
  float mask[LMP_MASK_SIDE * LMP_MASK_SIDE];
} LmpColourModel;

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
  int32_t reading; /* where the answer goes */
  LmpPose pose;
  float cells_w, cells_h; /* the box's size on the region's grid */
  float reach;            /* sigma of the prior on its movement, in cells; 0 holds it still */
  float lasting_share;    /* of that filter in the response */
  float colour_share;     /* of colour density beside the response, in choosing the peak */
} LmpProbe;

/* A probe's maps. In the first two, cell (LMP_GRID / 2, LMP_GRID / 2) means no movement. */
typedef struct {
  float response[LMP_GRID_CELLS];
  float density[LMP_GRID_CELLS];                         /* the mean likelihood over a box */
  float likelihood[LMP_GRID_CELLS];                      /* that a cell's colour is the target's */
  float real[LMP_GRID_CELLS], imaginary[LMP_GRID_CELLS]; /* the response's spectrum */
  float lasting[LMP_GRID_CELLS];                         /* that filter's response alone */
  float work[2][LMP_GRID_CELLS];
} LmpMaps;

/* All that is measured about one place where a target may be. */
typedef struct {
  int32_t slot; /* below 0 if there is no such place */
  LmpPose pose;
  float strength; /* the cascade's score */

  /* From a probe. Positions are in cells from the region's centre. */
  float peak, peak_x, peak_y;
  float lasting; /* the lasting filter's highest response at the peak */

  float mode_x, mode_y;
  float spread_x, spread_y; /* of the target's colours around the mode, in half boxes */
  float inside, outside;    /* mean colour likelihood in the box and around it */
  float shape[LMP_AXES];    /* steps along each axis */

  /* The best (NCC + 1) / 2 among each kind of sample. */
  float positive, early, negative;
  int32_t nearest_positive, nearest_negative;
} LmpReading;

/* A request to learn from what a probe saw. A rate of 0 leaves that model alone; 1 replaces it. */
typedef struct {
  int32_t slot, probe, reading;
  float x, y; /* where the target is, in cells from the region's centre */
  float cells_w, cells_h;
  float shape[LMP_AXES];
  int32_t lasting; /* which filter learns */
  float stiffness; /* how much the filter resists change; 0 leaves it alone */
  float leak;      /* the share of the filter outside the object that is removed */
  float shape_rate, colour_rate, mask_rate;
} LmpLesson;

/* A request to store a reading's patch as a sample. */
typedef struct {
  int32_t slot, reading, index;
} LmpKeep;

#endif
