/* Cascades on the device, each in a numbered slot. A bank belongs to its queue's thread.
 *
 * A kernel may rewrite a slot in place between scans: its nodes' rectangles, thresholds and leaves,
 * and its stages' thresholds (-INFINITY passes all). Rectangles must stay inside the window. What
 * was added without trees or tilted features must stay without them. */
#pragma once

#include "core/compute/queue.h"
#include "core/detect/cascade.h"

typedef struct {
  LmpCascade *cascade; /* as it was added; NULL while the slot is free */
  int first_stage;     /* its first LmpStage in the bank's stages */
  int first_node;      /* its first LmpTreeNode in the bank's nodes */

  /*< private >*/
  int stage_room, node_room;
} LmpBankSlot;

/* Embed it zeroed and clear it at the end. Adding may replace the buffers, but moves no slot. */
typedef struct {
  LmpBuffer stages; /* LmpStage */
  LmpBuffer nodes;  /* LmpTreeNode */

  /*< private >*/
  GArray *slots;
  int n_stages, n_nodes;
} LmpBank;

/* Copies @cascade to the device, waits, and returns its slot. Freed slots are used again. */
int lmp_bank_add (LmpBank *self, LmpQueue *queue, LmpCascade *cascade);
/* A slot for a kernel to fill: zeroed Haar stumps with a carried sum, where stage i ends after
 * @stage_ends[i] stumps. Until it is filled it rejects every window. */
int lmp_bank_add_blank (LmpBank *self, LmpQueue *queue, int width, int height,
                        const int *stage_ends, int n_stages, float floor);
void lmp_bank_remove (LmpBank *self, int slot);
/* Valid until the next addition. */
const LmpBankSlot *lmp_bank_get_slot (const LmpBank *self, int slot);

/* The slot as it is on the device now. It waits. */
LmpCascade *lmp_bank_read (const LmpBank *self, LmpQueue *queue, int slot, GError **error);

void lmp_bank_clear (LmpBank *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpBank, lmp_bank_clear)
