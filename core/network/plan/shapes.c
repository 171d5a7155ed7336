#include "core/network/plan/shapes.h"

static LmpTensor
make_integers (LmpTuple integers)
{
  return (LmpTensor){ LMP_TENSOR_INTEGERS, .integers = integers };
}

/* Only rows and columns can be merged, or parted again. A file may spell out their sizes for its
 * own input; at another input size they are what the map has. */
LmpTensor
lmp_lower_reshape (const LmpLowering *self)
{
  const LmpTuple *wanted = &self->operands[1].integers;
  LmpTensor output = self->operands[0];
  LmpTuple before = lmp_tensor_get_shape (self->plan, &output);
  int open_sides = 0;

  output.flat = wanted->count == 3;

  LmpTuple after = lmp_tensor_get_shape (self->plan, &output);
  int channel_axis = output.channels_last ? after.count - 1 : 1;
  if (wanted->count != after.count)
    return LMP_REFUSED;
  for (int i = 0; i < after.count; i++) {
    gint64 side = wanted->at[i] == 0 && i < before.count ? before.at[i] : wanted->at[i];

    if (side == -1)
      open_sides++;
    else if (side != after.at[i] && !(self->resized && i != 0 && i != channel_axis))
      return LMP_REFUSED;
  }
  return open_sides <= 1 ? output : LMP_REFUSED;
}

/* Only the channels can move, from the second axis to the last or back. */
LmpTensor
lmp_lower_transpose (const LmpLowering *self)
{
  LmpTensor output = self->operands[0];
  LmpTuple supported = output.flat            ? LMP_TUPLE (0, 2, 1)
                       : output.channels_last ? LMP_TUPLE (0, 3, 1, 2)
                                              : LMP_TUPLE (0, 2, 3, 1);

  output.channels_last = !output.channels_last;
  return lmp_tuple_equal (&self->node->axes, &supported) ? output : LMP_REFUSED;
}

LmpTensor
lmp_lower_shape (const LmpLowering *self)
{
  return make_integers (lmp_tensor_get_shape (self->plan, &self->operands[0]));
}

static LmpTensor
concatenate_integers (const LmpLowering *self)
{
  LmpTuple whole = { 0 };

  for (int i = 0; i < self->node->n_operands; i++) {
    const LmpTuple *part = &self->operands[i].integers;

    if (part->count == 0 || whole.count + part->count > LMP_MAX_RANK)
      return LMP_REFUSED;
    for (int k = 0; k < part->count; k++)
      whole.at[whole.count++] = part->at[k];
  }
  return make_integers (whole);
}

LmpTensor
lmp_lower_concat (const LmpLowering *self)
{
  const LmpTensor *first = &self->operands[0];

  if (first->kind != LMP_TENSOR_MAP)
    return concatenate_integers (self);
  for (int i = 1; i < self->node->n_operands; i++)
    if (self->operands[i].kind != LMP_TENSOR_MAP || self->operands[i].flat != first->flat ||
        self->operands[i].channels_last != first->channels_last)
      return LMP_REFUSED;

  int rank = first->flat ? 3 : 4;
  gint64 axis = self->node->axes.at[0] + (self->node->axes.at[0] < 0 ? rank : 0);
  gboolean channels = axis == (first->channels_last ? rank - 1 : 1);
  if (axis < 1 || axis >= rank || (!channels && !first->flat))
    return LMP_REFUSED;
  return lmp_tensor_concatenate (self->plan, self->operands, self->node->n_operands, channels);
}

LmpTensor
lmp_lower_gather (const LmpLowering *self)
{
  const LmpTuple *from = &self->operands[0].integers;
  LmpTuple picked = self->operands[1].integers;

  for (int i = 0; i < picked.count; i++) {
    if (picked.at[i] < -from->count || picked.at[i] >= from->count)
      return LMP_REFUSED;
    picked.at[i] = from->at[picked.at[i] + (picked.at[i] < 0 ? from->count : 0)];
  }
  return picked.count > 0 && self->node->axes.at[0] == 0 ? make_integers (picked) : LMP_REFUSED;
}

LmpTensor
lmp_lower_identity (const LmpLowering *self)
{
  return self->operands[0];
}

/* One integer and a list of one are the same to us. */
LmpTensor
lmp_lower_unsqueeze (const LmpLowering *self)
{
  return self->operands[0].integers.count == 1 ? self->operands[0] : LMP_REFUSED;
}
