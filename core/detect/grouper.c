#include "core/detect/grouper.h"

#include <math.h>

#define FIRST_CAPACITY 16384
#define LINKED_AT_ONCE 32768
#define ITEM_GROUP 64
#define GROUPS_PER_UNIT 4

static void
reserve (LmpGrouper *self, LmpQueue *queue, gsize capacity)
{
  self->capacity = capacity;
  lmp_buffer_extend (queue, &self->hits, capacity * sizeof (LmpHit));
  lmp_buffer_reserve (queue, &self->outcome, sizeof (LmpHitCounts) + capacity * sizeof (LmpHit));
}

void
lmp_grouper_reset (LmpGrouper *self, LmpQueue *queue)
{
  reserve (self, queue, MAX (self->capacity, FIRST_CAPACITY));
  lmp_buffer_zero (queue, &self->outcome, 0, sizeof (LmpHitCounts));
}

void
lmp_grouper_grow (LmpGrouper *self, LmpQueue *queue, int room, int kept)
{
  reserve (self, queue, MAX (room, self->capacity));
  lmp_buffer_load (queue, &self->outcome, &(LmpHitCounts){ .raw = kept }, sizeof (LmpHitCounts));
}

/* OpenCV works these out in double precision, which a device may lack. */
static void
load_reach (LmpGrouper *self, LmpQueue *queue, double tolerance, int length)
{
  if (tolerance == self->reach_tolerance && length <= self->reach_length)
    return;

  g_autofree LmpReach *table = g_new (LmpReach, length);
  for (int n = 0; n < length; n++)
    table[n] = (LmpReach){ floor (tolerance * n * 0.5), lrint (n * tolerance) };
  lmp_buffer_load (queue, &self->reach, table, length * sizeof *table);
  self->reach_tolerance = tolerance;
  self->reach_length = length;
}

void
lmp_grouper_group (LmpGrouper *self, LmpQueue *queue, int min_neighbors, double tolerance,
                   int largest, GCancellable *cancellable)
{
  gsize groups = GROUPS_PER_UNIT * lmp_queue_get_device (queue)->compute_units;
  LmpRange range = lmp_range_items (groups * ITEM_GROUP, 1, ITEM_GROUP, 1);
  LmpArg counts = LMP_BUFFER (&self->outcome), capacity = LMP_INT (self->capacity);
  gsize ints = self->capacity * sizeof (cl_int);

  lmp_queue_set_stage (queue, "group");
  load_reach (self, queue, tolerance, largest + 1);
  lmp_buffer_reserve (queue, &self->heads, ints);
  lmp_buffer_reserve (queue, &self->next, ints);
  lmp_buffer_reserve (queue, &self->parents, ints);
  lmp_buffer_reserve (queue, &self->sums, (gsize) self->capacity * LMP_GROUP_SUMS_SIZE);
  lmp_buffer_reserve (queue, &self->groups, self->capacity * sizeof (LmpHit));

  lmp_buffer_zero (queue, &self->heads, 0, ints);
  LMP_LAUNCH (queue, LMP_GATHER_PROGRAM, "file_hits", range, counts, capacity,
              LMP_BUFFER (&self->hits), LMP_FLOAT (tolerance), LMP_BUFFER (&self->heads),
              LMP_BUFFER (&self->next), LMP_BUFFER (&self->parents), LMP_BUFFER (&self->sums));
  for (int first = 0; first < self->capacity; first += LINKED_AT_ONCE) {
    if (first > 0 && (!lmp_queue_finish (queue, NULL) || g_cancellable_is_cancelled (cancellable)))
      return;
    LMP_LAUNCH (queue, LMP_GATHER_PROGRAM, "link_hits", range, counts, capacity, LMP_INT (first),
                LMP_INT (first + LINKED_AT_ONCE), LMP_BUFFER (&self->hits), LMP_FLOAT (tolerance),
                LMP_BUFFER (&self->reach), LMP_BUFFER (&self->heads), LMP_BUFFER (&self->next),
                LMP_BUFFER (&self->parents));
  }
  LMP_LAUNCH (queue, LMP_GATHER_PROGRAM, "sum_groups", range, counts, capacity,
              LMP_BUFFER (&self->hits), LMP_BUFFER (&self->parents), LMP_BUFFER (&self->sums));
  LMP_LAUNCH (queue, LMP_GATHER_PROGRAM, "average_groups", range, counts, capacity,
              LMP_BUFFER (&self->sums), LMP_INT (min_neighbors), LMP_BUFFER (&self->groups));
  LMP_LAUNCH (queue, LMP_GATHER_PROGRAM, "prune_groups", range, counts, LMP_BUFFER (&self->groups),
              LMP_BUFFER (&self->reach));
}

gboolean
lmp_grouper_wait (LmpGrouper *self, LmpQueue *queue, GCancellable *cancellable, GError **error)
{
  lmp_buffer_read (queue, &self->outcome, 0, &self->read, sizeof self->read);
  return lmp_queue_finish (queue, error) &&
         !g_cancellable_set_error_if_cancelled (cancellable, error);
}

GArray *
lmp_grouper_fetch (LmpGrouper *self, LmpQueue *queue, gboolean grouped, GError **error)
{
  guint count = grouped ? self->read.counts.results : self->read.counts.raw;
  g_autoptr (GArray) hits = g_array_sized_new (FALSE, FALSE, sizeof (LmpHit), count);

  if (grouped && count <= LMP_FIRST_RESULTS)
    return g_array_append_vals (g_steal_pointer (&hits), self->read.results, count);
  g_array_set_size (hits, count);
  lmp_buffer_read (queue, grouped ? &self->outcome : &self->hits,
                   grouped ? sizeof (LmpHitCounts) : 0, hits->data, count * sizeof (LmpHit));
  return lmp_queue_finish (queue, error) ? g_steal_pointer (&hits) : NULL;
}

void
lmp_grouper_clear (LmpGrouper *self)
{
  LmpBuffer *buffers[] = { &self->hits,    &self->outcome, &self->heads,  &self->next,
                           &self->parents, &self->sums,    &self->groups, &self->reach };

  for (guint i = 0; i < G_N_ELEMENTS (buffers); i++)
    lmp_buffer_clear (buffers[i]);
}
