#include "core/detect/train/validator.h"

#include "core/detect/train/miner.h"
#include "core/detect/train/views.h"

#define VIEWS 2048

struct LmpValidator {
  LmpQueue *queue;
  LmpExamples examples;
  LmpViewDealer dealer;
  LmpMiner miner;
  guint32 random;
  gint8 passing[VIEWS];
  float scores[VIEWS];
};

LmpValidator *
lmp_validator_new (LmpQueue *queue, const LmpTrainOptions *options, guint boxes)
{
  LmpValidator *self = g_new0 (LmpValidator, 1);

  self->queue = queue;
  self->examples.layout = (LmpExampleLayout){ options->kind == LMP_CASCADE_LBP, options->width,
                                              options->height, VIEWS };
  self->dealer = (LmpViewDealer){ VIEWS, boxes, options->mirror };
  lmp_examples_start (&self->examples, queue);
  return self;
}

void
lmp_validator_free (LmpValidator *self)
{
  lmp_queue_finish (self->queue, NULL);
  lmp_examples_clear (&self->examples);
  lmp_miner_clear (&self->miner);
  g_free (self);
}

gboolean
lmp_validator_add_frame (LmpValidator *self, LmpFrame *frame, const GArray *positives,
                         const GArray *objects, GError **error)
{
  g_autoptr (GArray) cuts = lmp_view_dealer_deal (&self->dealer, frame, positives, &self->random);

  lmp_image_upload (&self->miner.image, self->queue, frame, LMP_IMAGE_GREY);
  lmp_examples_cut (&self->examples, self->queue, &self->miner.image, (LmpCut *) cuts->data,
                    cuts->len);
  if (objects != NULL)
    lmp_miner_add (&self->miner, self->queue, (LmpKeepOut *) objects->data, objects->len);
  return lmp_queue_finish (self->queue, error);
}

gboolean
lmp_validator_measure (LmpValidator *self, LmpCascade *cascade, LmpErrorRates *rates,
                       GError **error)
{
  float threshold = cascade->stages[cascade->n_stages - 1].threshold;
  int missed = 0;

  if (cascade->n_stages == 1 &&
      !lmp_examples_label_judged (&self->examples, self->queue, VIEWS, self->passing, error))
    return FALSE;
  self->examples.n_nodes = cascade->n_nodes;
  lmp_buffer_load (self->queue, &self->examples.nodes, cascade->nodes,
                   cascade->n_nodes * sizeof (LmpTreeNode));
  lmp_examples_score (&self->examples, self->queue);
  lmp_buffer_read (self->queue, &self->examples.scores, 0, self->scores, sizeof self->scores);
  if (!lmp_queue_finish (self->queue, error))
    return FALSE;
  for (int i = 0; i < VIEWS; i++) {
    self->passing[i] = self->passing[i] && self->scores[i] >= threshold;
    missed += !self->passing[i];
  }
  rates->miss_rate = (double) missed / VIEWS;
  return lmp_miner_count (&self->miner, self->queue, cascade, &rates->false_windows, error);
}
