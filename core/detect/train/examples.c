#include "core/detect/train/examples.h"

#define PROGRAM "detect/train/train.cl"
#define FEW_ITEMS 8
#define MANY_ITEMS 64

static void
reserve_zeroed (LmpQueue *queue, LmpBuffer *buffer, gsize size)
{
  lmp_buffer_reserve (queue, buffer, size);
  lmp_buffer_zero (queue, buffer, 0, size);
}

void
lmp_examples_start (LmpExamples *self, LmpQueue *queue)
{
  gsize count = self->layout.count, entries = (self->layout.width + 1) * (self->layout.height + 1);

  reserve_zeroed (queue, &self->integrals, count * entries * sizeof (cl_int));
  reserve_zeroed (queue, &self->inverses, count * sizeof (cl_float));
  reserve_zeroed (queue, &self->scores, count * sizeof (cl_float));
  lmp_buffer_reserve (queue, &self->nodes, sizeof (LmpTreeNode));
  lmp_buffer_reserve (queue, &self->list, count * sizeof (LmpWeighed));
  lmp_buffer_reserve (queue, &self->list_length, sizeof (cl_int));
}

void
lmp_examples_clear (LmpExamples *self)
{
  LmpBuffer *buffers[] = { &self->integrals, &self->inverses,    &self->scores, &self->levels,
                           &self->nodes,     &self->cuts,        &self->pool,   &self->labels,
                           &self->list,      &self->list_length, &self->splits };

  for (guint i = 0; i < G_N_ELEMENTS (buffers); i++)
    lmp_buffer_clear (buffers[i]);
}

/* OpenCV judges no Haar window with little contrast. */
gboolean
lmp_examples_label_judged (LmpExamples *self, LmpQueue *queue, int count, gint8 *labels,
                           GError **error)
{
  double area = (self->layout.width - 2) * (self->layout.height - 2);
  g_autofree float *inverses = g_new (float, count);

  lmp_buffer_read (queue, &self->inverses, 0, inverses, count * sizeof (float));
  if (!lmp_queue_finish (queue, error))
    return FALSE;
  for (int i = 0; i < count; i++)
    labels[i] =
        self->layout.is_lbp || (inverses[i] > 0 && inverses[i] * area * LMP_STOCK_FLOOR < 1);
  return TRUE;
}

gboolean
lmp_examples_read (LmpExamples *self, LmpQueue *queue, int index, guint8 *pixels, GError **error)
{
  gsize stride = (gsize) (self->layout.width + 1) * LMP_BLOCK;
  gsize size = stride * (self->layout.height + 1) * sizeof (cl_int);
  g_autofree cl_int *block = g_malloc (size);

  lmp_buffer_read (queue, &self->integrals, index / LMP_BLOCK * size, block, size);
  if (!lmp_queue_finish (queue, error))
    return FALSE;
  for (int y = 0; y < self->layout.height; y++) {
    const cl_int *corner = block + y * stride + index % LMP_BLOCK;

    for (int x = 0; x < self->layout.width; x++, corner += LMP_BLOCK)
      *pixels++ = corner[0] - corner[LMP_BLOCK] - corner[stride] + corner[stride + LMP_BLOCK];
  }
  return TRUE;
}

void
lmp_examples_cut (LmpExamples *self, LmpQueue *queue, const LmpImage *image, const LmpCut *cuts,
                  int count)
{
  if (count == 0)
    return;
  lmp_queue_set_stage (queue, "cut");
  lmp_buffer_load (queue, &self->cuts, cuts, count * sizeof *cuts);
  LMP_LAUNCH (queue, PROGRAM, "cut_examples", lmp_range_items (count, 1, FEW_ITEMS, 1),
              LMP_BUFFER (&image->grey), LMP_STRUCT (&image->pyramid.octaves[0]),
              LMP_STRUCT (&self->layout), LMP_BUFFER (&self->cuts), LMP_INT (count),
              LMP_BUFFER (&self->integrals), LMP_BUFFER (&self->inverses));
}

void
lmp_examples_score (LmpExamples *self, LmpQueue *queue)
{
  lmp_queue_set_stage (queue, "boost");
  LMP_LAUNCH (queue, PROGRAM, "score_examples",
              lmp_range_items (self->layout.count / LMP_BLOCK, 1, FEW_ITEMS, 1),
              LMP_STRUCT (&self->layout), LMP_BUFFER (&self->integrals),
              LMP_BUFFER (&self->inverses), LMP_BUFFER (&self->nodes), LMP_INT (self->n_nodes),
              LMP_BUFFER (&self->scores));
}

void
lmp_examples_measure (LmpExamples *self, LmpQueue *queue, const LmpPoolFeature *pool, int features,
                      const gint8 *labels)
{
  self->features = features;
  self->next_feature = 0;
  lmp_queue_set_stage (queue, "boost");
  lmp_buffer_load (queue, &self->pool, pool, features * sizeof *pool);
  lmp_buffer_load (queue, &self->labels, labels, self->layout.count);
  lmp_buffer_reserve (queue, &self->levels, (gsize) features * self->layout.count);
  LMP_LAUNCH (queue, PROGRAM, "measure_features",
              lmp_range_items (features, self->layout.count / LMP_BLOCK, MANY_ITEMS, 1),
              LMP_STRUCT (&self->layout), LMP_BUFFER (&self->integrals),
              LMP_BUFFER (&self->inverses), LMP_BUFFER (&self->pool), LMP_INT (features),
              LMP_BUFFER (&self->levels));
}

void
lmp_examples_boost (LmpExamples *self, LmpQueue *queue, int count, int draws)
{
  const LmpRange one = lmp_range_tasks (queue, 1, 1, 1);

  lmp_buffer_reserve (queue, &self->splits, draws * sizeof (LmpSplit));
  lmp_buffer_extend (queue, &self->nodes, (self->n_nodes + count) * sizeof (LmpTreeNode));
  for (int i = 0; i < count; i++) {
    int first = self->next_feature;

    LMP_LAUNCH (queue, PROGRAM, "weigh_examples", one, LMP_INT (self->layout.count),
                LMP_BUFFER (&self->scores), LMP_BUFFER (&self->labels), LMP_BUFFER (&self->list),
                LMP_BUFFER (&self->list_length));
    LMP_LAUNCH (queue, PROGRAM, "split_features", lmp_range_tasks (queue, draws, 1, 1),
                LMP_STRUCT (&self->layout), LMP_BUFFER (&self->levels), LMP_INT (first),
                LMP_BUFFER (&self->list), LMP_BUFFER (&self->list_length),
                LMP_BUFFER (&self->splits));
    LMP_LAUNCH (queue, PROGRAM, "adopt_stump", one, LMP_STRUCT (&self->layout),
                LMP_BUFFER (&self->levels), LMP_BUFFER (&self->pool), LMP_INT (first),
                LMP_BUFFER (&self->splits), LMP_INT (draws), LMP_BUFFER (&self->nodes),
                LMP_INT (self->n_nodes), LMP_BUFFER (&self->scores));
    self->n_nodes++;
    self->next_feature = (first + draws) % self->features;
  }
}
