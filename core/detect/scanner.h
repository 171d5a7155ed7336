/* Runs a bank's cascades over many areas of a frame at once, and leaves a map of the windows of
 * each on the device. The detector and the tracker both build on it. kernels/detect/layout.h says
 * how a window is judged. A scanner belongs to its queue's thread. */
#pragma once

#include "core/base/box.h"
#include "core/detect/bank.h"
#include "core/image/image.h"

#define LMP_MAX_STEP 64

typedef enum {
  /* Bilinear, from the smallest octave that is no smaller than the level. The source may be any
   * box; outside the frame the edge is repeated. */
  LMP_SAMPLE_OCTAVE,
  /* For the rest the source is whole pixels inside the frame. */
  LMP_SAMPLE_EXACT, /* bilinear from the full size: OpenCV's INTER_LINEAR_EXACT */
  LMP_SAMPLE_AREA,  /* the mean of what each pixel covers */
  LMP_SAMPLE_NONE,  /* scale the features instead; see lmp_scanner_integrate() */
} LmpSampling;

/* A part of the frame, resampled to a level, and a grid of windows on it. Window (column, row) has
 * its corner at (column x step, (top + row) x step) of the level. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding) */
typedef struct {
  int slot;          /* of the bank */
  LmpBox source;     /* in pixels of the frame */
  int width, height; /* of the level */
  int step;          /* in pixels of the level; up to LMP_MAX_STEP unless features are scaled */
  float floor;       /* Haar: the standard deviation that a window must exceed */

  /* These may be left zero. */
  LmpSampling sampling;
  float feature_scale;       /* for LMP_SAMPLE_NONE */
  int top;                   /* rows of windows to leave out */
  int max_columns, max_rows; /* unless 0 */
  gboolean skips;            /* any depth will do for the windows that OpenCV skips */

  /* Set by planning. A level that is smaller than the window has no rows or columns. */
  int columns, rows;
  int offset; /* window (column, row) is entry offset + row x columns + column of the maps */
} LmpScanArea;

/* Embed it zeroed and clear it at the end. Its buffers only grow, and a plan may replace them. */
typedef struct {
  LmpBuffer scores; /* a float a window: the last stage's sum, or -INFINITY if it was rejected */
  LmpBuffer depths; /* a byte a window: the stages passed, or LMP_DEPTH_FLAT */
  int windows;      /* in all areas, which follow each other without gaps */
  /* Set this to have each stage's rejects scored with their sum less what the stage asks for. */
  gboolean with_margins;

  /*< private >*/
  GArray *levels, *taps;
  LmpBuffer level_buffer, tap_buffer, baked, scratch, next_tile;
  int tiles, workers, worker_scratch;
  gboolean scales_features;
} LmpScanner;

/* Plans and runs: five commands, with no wait and no read. Finish the queue before the next plan.
 */
void lmp_scanner_scan (LmpScanner *self, LmpQueue *queue, const LmpBank *bank,
                       const LmpImage *image, LmpScanArea *areas, guint n_areas);

/* The two halves. A plan serves any number of frames of one size, while the bank is unchanged. */
void lmp_scanner_plan (LmpScanner *self, LmpQueue *queue, const LmpBank *bank,
                       const LmpImage *image, LmpScanArea *areas, guint n_areas);
void lmp_scanner_run (LmpScanner *self, LmpQueue *queue, const LmpBank *bank,
                      const LmpImage *image);

/* Areas that scale their features all share one source, at its own size, and mix with no others.
 * This makes its integral images: call it once a frame, after a plan and before the first run. */
void lmp_scanner_integrate (LmpScanner *self, LmpQueue *queue, const LmpImage *image);

/* The grey pixels of one window of @area, which must not scale its features, taken from the tile in
 * which the kernel judged them. It replaces the plan, and waits. */
LmpFrame *lmp_scanner_read_window (LmpScanner *self, LmpQueue *queue, const LmpBank *bank,
                                   const LmpImage *image, const LmpScanArea *area, int column,
                                   int row, GError **error);

void lmp_scanner_clear (LmpScanner *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpScanner, lmp_scanner_clear)
