#include "core/detect/bank.h"

static void
clear_slot (gpointer data)
{
  LmpBankSlot *slot = data;

  g_clear_pointer (&slot->cascade, lmp_cascade_unref);
}

/* Grows by doubling, so that adding many slots copies little. */
static void
make_room (LmpQueue *queue, LmpBuffer *buffer, gsize size)
{
  if (size > buffer->size)
    lmp_buffer_extend (queue, buffer, MAX (size, 2 * buffer->size));
}

static guint
find_slot (LmpBank *self, LmpQueue *queue, const LmpCascade *cascade)
{
  for (guint i = 0; i < self->slots->len; i++) {
    const LmpBankSlot *slot = &g_array_index (self->slots, LmpBankSlot, i);

    if (slot->cascade == NULL && slot->stage_room >= cascade->n_stages &&
        slot->node_room >= cascade->n_nodes)
      return i;
  }

  LmpBankSlot fresh = { NULL, self->n_stages, self->n_nodes, cascade->n_stages, cascade->n_nodes };
  g_array_append_val (self->slots, fresh);
  self->n_stages += cascade->n_stages;
  self->n_nodes += cascade->n_nodes;
  make_room (queue, &self->stages, self->n_stages * sizeof (LmpStage));
  make_room (queue, &self->nodes, self->n_nodes * sizeof (LmpTreeNode));
  return self->slots->len - 1;
}

int
lmp_bank_add (LmpBank *self, LmpQueue *queue, LmpCascade *cascade)
{
  if (self->slots == NULL) {
    self->slots = g_array_new (FALSE, FALSE, sizeof (LmpBankSlot));
    g_array_set_clear_func (self->slots, clear_slot);
  }

  guint number = find_slot (self, queue, cascade);
  LmpBankSlot *slot = &g_array_index (self->slots, LmpBankSlot, number);
  slot->cascade = lmp_cascade_ref (cascade);
  lmp_buffer_write (queue, &self->stages, slot->first_stage * sizeof (LmpStage), cascade->stages,
                    cascade->n_stages * sizeof (LmpStage));
  lmp_buffer_write (queue, &self->nodes, slot->first_node * sizeof (LmpTreeNode), cascade->nodes,
                    cascade->n_nodes * sizeof (LmpTreeNode));
  lmp_queue_finish (queue, NULL);
  return number;
}

int
lmp_bank_add_blank (LmpBank *self, LmpQueue *queue, int width, int height, const int *stage_ends,
                    int n_stages, float floor)
{
  int n_nodes = stage_ends[n_stages - 1];
  g_autofree LmpStage *stages = g_new (LmpStage, n_stages);
  g_autofree LmpTreeNode *nodes = g_new0 (LmpTreeNode, n_nodes);
  g_autoptr (GError) error = NULL;

  for (int i = 0, first = 0; i < n_stages; first = stage_ends[i++])
    stages[i] = (LmpStage){ first, stage_ends[i] - first, .threshold = 1 };

  g_autoptr (LmpCascade) blank =
      lmp_cascade_new (&(LmpCascade){ LMP_CASCADE_HAAR, width, height, TRUE, floor, n_stages,
                                      n_nodes, stages, nodes },
                       &error);
  g_assert_no_error (error);
  return lmp_bank_add (self, queue, blank);
}

void
lmp_bank_remove (LmpBank *self, int slot)
{
  clear_slot (&g_array_index (self->slots, LmpBankSlot, slot));
}

const LmpBankSlot *
lmp_bank_get_slot (const LmpBank *self, int slot)
{
  return &g_array_index (self->slots, LmpBankSlot, slot);
}

LmpCascade *
lmp_bank_read (const LmpBank *self, LmpQueue *queue, int slot, GError **error)
{
  const LmpBankSlot *place = lmp_bank_get_slot (self, slot);
  LmpCascade fields = *place->cascade;
  g_autofree LmpStage *stages = g_new (LmpStage, fields.n_stages);
  g_autofree LmpTreeNode *nodes = g_new (LmpTreeNode, fields.n_nodes);

  lmp_buffer_read (queue, &self->stages, place->first_stage * sizeof *stages, stages,
                   fields.n_stages * sizeof *stages);
  lmp_buffer_read (queue, &self->nodes, place->first_node * sizeof *nodes, nodes,
                   fields.n_nodes * sizeof *nodes);
  fields.stages = stages;
  fields.nodes = nodes;
  return lmp_queue_finish (queue, error) ? lmp_cascade_new (&fields, error) : NULL;
}

void
lmp_bank_clear (LmpBank *self)
{
  lmp_buffer_clear (&self->stages);
  lmp_buffer_clear (&self->nodes);
  g_clear_pointer (&self->slots, g_array_unref);
  *self = (LmpBank){ 0 };
}
