#include "core/multi/signature.h"

#include <math.h>

#define PROGRAM "multi/signature.cl"
#define LANES 8 /* separate sums, which the compiler can keep in one vector */

G_STATIC_ASSERT (LMP_DESCRIPTOR % LANES == 0 && LMP_PALETTE % LANES == 0);

static double
multiply (const float *a, const float *b, int length)
{
  float sums[LANES] = { 0 };
  double total = 0;

  for (int i = 0; i < length; i += LANES)
    for (int lane = 0; lane < LANES; lane++)
      sums[lane] += a[i + lane] * b[i + lane];
  for (int lane = 0; lane < LANES; lane++)
    total += sums[lane];
  return total;
}

static void
blend (float *restrict own, const float *restrict other, int length, float share)
{
  for (int i = 0; i < length; i++)
    own[i] += share * (other[i] - own[i]);

  float scale = 1 / sqrt (MAX (multiply (own, own, length), 1e-6));
  for (int i = 0; i < length; i++)
    own[i] *= scale;
}

void
lmp_signature_blend (LmpSignature *self, const LmpSignature *other, double share)
{
  blend (self->gradients, other->gradients, LMP_DESCRIPTOR, share);
  blend (self->colours, other->colours, LMP_PALETTE, share);
}

double
lmp_signature_compare (const LmpSignature *a, const LmpSignature *b)
{
  return (1 - LMP_COLOUR_SHARE) * multiply (a->gradients, b->gradients, LMP_DESCRIPTOR) +
         LMP_COLOUR_SHARE * multiply (a->colours, b->colours, LMP_PALETTE);
}

static void
send (LmpQueue *queue, LmpBuffer *buffer, const void *data, gsize size)
{
  lmp_buffer_reserve (queue, buffer, size);
  lmp_buffer_write (queue, buffer, 0, data, size);
}

void
lmp_signer_sign (LmpSigner *self, LmpQueue *queue, const LmpImage *image, const LmpPose *poses,
                 guint count, LmpSignature *signatures)
{
  if (count == 0)
    return;
  lmp_queue_set_stage (queue, "identify");
  send (queue, &self->poses, poses, count * sizeof *poses);
  lmp_buffer_reserve (queue, &self->pixels, count * sizeof (guint32) * LMP_PATCH_PIXELS);
  lmp_buffer_reserve (queue, &self->cells, count * sizeof (LmpCell) * LMP_PATCH_CELLS);
  lmp_buffer_reserve (queue, &self->signatures, count * sizeof *signatures);
  LMP_LAUNCH (queue, PROGRAM, "sign_boxes", lmp_range_tasks (queue, count, 1, 1),
              LMP_BUFFER (&image->colour), LMP_STRUCT (&image->pyramid), LMP_BUFFER (&self->poses),
              LMP_BUFFER (&self->pixels), LMP_BUFFER (&self->cells),
              LMP_BUFFER (&self->signatures));
  lmp_buffer_read (queue, &self->signatures, 0, signatures, count * sizeof *signatures);
}

void
lmp_signer_compare (LmpSigner *self, LmpQueue *queue, const GArray *known, const GArray *pairs,
                    float *likenesses)
{
  if (pairs->len == 0)
    return;
  send (queue, &self->known, known->data, known->len * sizeof (LmpSignature));
  send (queue, &self->pairs, pairs->data, pairs->len * sizeof (LmpSignaturePair));
  lmp_buffer_reserve (queue, &self->likenesses, pairs->len * sizeof *likenesses);
  LMP_LAUNCH (queue, PROGRAM, "compare_signatures", lmp_range_tasks (queue, pairs->len, 1, 1),
              LMP_BUFFER (&self->known), LMP_BUFFER (&self->signatures), LMP_BUFFER (&self->pairs),
              LMP_BUFFER (&self->likenesses));
  lmp_buffer_read (queue, &self->likenesses, 0, likenesses, pairs->len * sizeof *likenesses);
}

void
lmp_signer_clear (LmpSigner *self)
{
  LmpBuffer *buffers[] = { &self->poses, &self->pixels, &self->cells,     &self->signatures,
                           &self->known, &self->pairs,  &self->likenesses };

  for (guint i = 0; i < G_N_ELEMENTS (buffers); i++)
    lmp_buffer_clear (buffers[i]);
}
