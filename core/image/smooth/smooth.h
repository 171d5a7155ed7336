/* Mean-shift filtering: each pixel climbs to the nearest mode of place and colour. */
#pragma once

#include <gio/gio.h>

#include "core/base/frame.h"
#include "core/compute/queue.h"

#define LMP_MAX_SPATIAL_RADIUS 100
#define LMP_MAX_COLOUR_RADIUS 442 /* from black to white */
#define LMP_MAX_SMOOTH_ITERATIONS 100

/* Plain data. Start from lmp_smooth_options_default(). */
typedef struct {
  int spatial_radius; /* pixels, on each axis */
  int colour_radius;  /* a distance in RGB */
  int iterations;     /* at most */
  int tolerance;      /* stop at a step of |dx| + |dy| + squared change of colour up to this */
} LmpSmoothOptions;

LmpSmoothOptions lmp_smooth_options_default (void);
gboolean lmp_smooth_options_check (const LmpSmoothOptions *self, GError **error);

typedef struct {
  guint16 x, y;
} LmpMode;

/* The arrays hold an entry a pixel, row by row. */
typedef struct {
  LmpFrame *colours; /* BGRX with unused bytes of 255: the colour that each pixel reached */
  LmpMode *modes;    /* the place that it reached */
  gint32 *segments;  /* the first pixel of its segment: the neighbours that share its mode */
} LmpSmoothed;

/* Filters @frame on @queue's thread, and waits. */
LmpSmoothed *lmp_smooth (LmpQueue *queue, LmpFrame *frame, const LmpSmoothOptions *options,
                         GCancellable *cancellable, GError **error);
void lmp_smoothed_free (LmpSmoothed *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpSmoothed, lmp_smoothed_free)

/* A new BGRX frame with each segment in its mean colour. */
LmpFrame *lmp_smoothed_paint_segments (const LmpSmoothed *self);
/* A new BGRX frame of how far each pixel moved: red is 128 + 4 dx, green 128 + 4 dy, blue 128. */
LmpFrame *lmp_smoothed_paint_modes (const LmpSmoothed *self);
