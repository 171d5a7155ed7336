/* What the cues share on the device: the frame, the regions and patches that are cut from it, and
 * the measurements that the host reads back.
 *
 * The requests of all targets are gathered, and then share each launch and one read-back. That is a
 * round, and lmp_cues_measure() runs it. A frame may take several. What they found stays on the
 * device until the next frame, to be learned from. */
#pragma once

#include "core/track/finder.h"
#include "core/track/slots.h"

#define LMP_FOLLOW_PROGRAM "track/follow.cl"

typedef struct {
  LmpQueue *queue;
  LmpImage image, previous;
  gboolean has_previous;   /* whether that is the frame just before, and of the same size */
  gboolean is_interrupted; /* the next frame does not follow this one */
  int width, height;       /* of the frame */
  GArray *regions;         /* LmpRegion */
  GArray *measurements;    /* LmpMeasurement */
  /* How many of each the earlier rounds have done, and how many regions this one has. */
  int first_region, first_measurement, new_regions;
  gboolean has_patches; /* whether the host has set poses that the device must be told */
  LmpFinder finder;
  LmpSlots masks;   /* LmpMask */
  LmpBatch updates; /* LmpModelUpdate */

  struct {
    LmpBuffer regions, pixels, cells, spectra, maps, variants; /* for each region */
    LmpBuffer measurements, thumbnails, descriptors;           /* for each measurement */
    LmpBuffer work_pixels, work_cells;
  } device;
} LmpWorkspace;

/* @queue must outlive the workspace. */
void lmp_workspace_init (LmpWorkspace *self, LmpQueue *queue);
void lmp_workspace_clear (LmpWorkspace *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpWorkspace, lmp_workspace_clear)

/* Forgets all requests, and uploads @frame. */
void lmp_workspace_begin (LmpWorkspace *self, LmpFrame *frame);
/* Says that the next frame to be uploaded does not follow the last, as after a seek. */
void lmp_workspace_interrupt (LmpWorkspace *self);

/* Asks for a search of a region, and a measurement where it peaks. Returns the region's index. */
int lmp_workspace_add_region (LmpWorkspace *self, LmpRegion region);
/* Asks for a measurement of the patch at @pose alone. Returns its index. */
int lmp_workspace_add_patch (LmpWorkspace *self, int slot, LmpPose pose);
/* Asks for measurements of the patches at the best windows of @scan. Returns the first one's index;
 * the rest follow, by rank. */
int lmp_workspace_add_scan (LmpWorkspace *self, const LmpScan *scan);
gboolean lmp_workspace_has_requests (const LmpWorkspace *self);
/* Keeps only the first @regions and @measurements, which are done, and frees the room of the rest.
 */
void lmp_workspace_rewind (LmpWorkspace *self, guint regions, guint measurements);

/* The steps of a round, between which the cues enqueue their own kernels. Only the last waits. */
void lmp_workspace_cut_regions (LmpWorkspace *self);
void lmp_workspace_cut_patches (LmpWorkspace *self);
gboolean lmp_workspace_read_back (LmpWorkspace *self, GError **error);

/* These stay valid until the next request. */
const LmpRegion *lmp_workspace_get_region (const LmpWorkspace *self, int region);
const LmpMeasurement *lmp_workspace_get_measurement (const LmpWorkspace *self, int measurement);
/* The measurement of a region. */
const LmpMeasurement *lmp_workspace_get_peak (const LmpWorkspace *self, int region);
