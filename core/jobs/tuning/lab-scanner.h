/* Scans frames with any setting, a cascade's or a network's, and keeps what it has prepared for as
 * long as the settings allow. It belongs to its queue's thread, and every call waits. */
#pragma once

#include "core/detect/detector.h"
#include "core/detect/finder.h"
#include "core/jobs/tuning/setting.h"

/* One setting on one frame. A network has no stages and no map. Its hits are best first, and its
 * raw hits are all that it sees, however weakly. Counted references. */
typedef struct {
  LmpDetection *detection; /* with all its parts, but maybe no map if none was asked for */
  GStrv classes;           /* for a network, the class of each hit; otherwise NULL */
  GArray *timings;         /* LmpTiming */
  double seconds;
} LmpLabScan;

LmpLabScan *lmp_lab_scan_ref (LmpLabScan *self);
void lmp_lab_scan_unref (LmpLabScan *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpLabScan, lmp_lab_scan_unref)

/* Embed it zeroed, use it with one queue, and clear it before that goes. */
typedef struct {
  LmpDetector *detector; /* while it is prepared for a cascade */

  /*< private >*/
  LmpSetting *setting;
  LmpObjectFinder *finder;
  LmpImage image;
} LmpLabScanner;

/* @setting must be loaded. Running prepares too. */
gboolean lmp_lab_scanner_prepare (LmpLabScanner *self, LmpQueue *queue, LmpSetting *setting,
                                  GError **error);
LmpLabScan *lmp_lab_scanner_run (LmpLabScanner *self, LmpQueue *queue, LmpSetting *setting,
                                 LmpFrame *frame, gboolean with_map, GCancellable *cancellable,
                                 GError **error);
void lmp_lab_scanner_clear (LmpLabScanner *self);
