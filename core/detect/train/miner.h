/* Hard-negative mining: scans the backgrounds with the cascade so far, and keeps the windows that
 * it wrongly accepts. A miner belongs to its queue's thread. */
#pragma once

#include <gio/gio.h>

#include "core/detect/scanner.h"
#include "core/detect/train/examples.h"
#include "core/detect/train/trainer.h"

/* Embed it zeroed and clear it at the end. */
typedef struct {
  LmpImage image; /* free for others to use between calls */

  /*< private >*/
  GArray *backgrounds;
  gsize pixels;
  guint offered, thinning, next;
  guint32 random;
  LmpBank bank;
  LmpScanner scanner;
} LmpMiner;

void lmp_miner_clear (LmpMiner *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpMiner, lmp_miner_clear)

/* Offers what is in the miner's image as a background, and waits. When memory runs short, an even
 * share of all that were offered is kept. */
void lmp_miner_add (LmpMiner *self, LmpQueue *queue, const LmpKeepOut *objects, guint count);

typedef struct {
  /* Given. */
  const int *places; /* the indices of the examples to replace */
  int wanted;
  double expected;     /* about how many false windows a frame has; it saves work */
  gboolean only_clear; /* take no window that lies mostly on an object */
  gint8 *labels;       /* gets -1 at each place filled, or 0 for one in four, to be held out */

  /* Found. */
  int found;
  double rate; /* false windows in a scan of a frame with a scale factor of 1.1 */
} LmpMining;

gboolean lmp_miner_run (LmpMiner *self, LmpQueue *queue, LmpCascade *cascade, LmpExamples *examples,
                        LmpMining *mining, GCancellable *cancellable, GError **error);
/* Only estimates the @rate of a mining, with less work. It is NaN if there are no backgrounds. */
gboolean lmp_miner_count (LmpMiner *self, LmpQueue *queue, LmpCascade *cascade, double *rate,
                          GError **error);
