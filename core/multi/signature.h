/* Tells objects apart by their gradients and colours. A frame's boxes are described, and compared
 * with the known objects, in one batch on the device. */
#pragma once

#include "core/base/box.h"
#include "core/image/image.h"
#include "kernels/multi/types.h"

/* Moves @self towards @other by @share, and keeps its unit lengths. */
void lmp_signature_blend (LmpSignature *self, const LmpSignature *other, double share);
/* The likeness of a single pair, up to 1. */
double lmp_signature_compare (const LmpSignature *a, const LmpSignature *b);

/* Embed it zeroed and clear it at the end. It belongs to its queue's thread. */
typedef struct {
  /*< private >*/
  LmpBuffer poses, pixels, cells, signatures, known, pairs, likenesses;
} LmpSigner;

/* These two only enqueue: what they are given must last until the queue has finished. */

/* Fills in a signature for each of @count poses on @image, which needs colour and octaves. */
void lmp_signer_sign (LmpSigner *self, LmpQueue *queue, const LmpImage *image, const LmpPose *poses,
                      guint count, LmpSignature *signatures);
/* Fills in a likeness for each LmpSignaturePair of @pairs. Its first is in @known, an array of
 * LmpSignature, and its second among those just signed. */
void lmp_signer_compare (LmpSigner *self, LmpQueue *queue, const GArray *known, const GArray *pairs,
                         float *likenesses);
void lmp_signer_clear (LmpSigner *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpSigner, lmp_signer_clear)
