/* Boosting runs on from stage to stage, with new negatives for each. A stage's threshold is as low
 * as its share of false windows allows, rather than as high as the positives allow: that leaves
 * room for looks of the object that the examples lack. */
#include "core/detect/train/trainer.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/detect/train/miner.h"
#include "core/detect/train/pool.h"
#include "core/detect/train/views.h"

#define USUAL_AREA (24 * 24)
#define SMALLEST_AREA (14 * 14)
#define SMALL_BOX_RANK 0.05
#define SMALL_BOX_MARGIN 0.5 /* of its area: the object may yet be smaller */

#define MIN_VIEWS 100
#define MAX_VIEWS 50000
#define NEGATIVES_PER_VIEW 2
#define REPLACED_SHARE 4 /* mining replaces up to one negative in so many */
#define MIN_FIRST_NEGATIVES 50
#define MIN_NEGATIVES 16

#define POOL 2048
#define DRAWS 256
#define FIRST_STAGE_STUMPS 8
#define MOST_STAGE_STUMPS 64
#define STAGE_SHARE 0.2 /* of the false windows, for a stage to pass */
#define WORST_STAGE_SHARE 0.5
#define MOST_EXTENSIONS 2
#define NEAR_ENOUGH 1.5      /* times the false windows that were allowed */
#define HALF_LEAF_UNIT 1e-4f /* less than any two scores differ by */

struct LmpTrainer {
  LmpQueue *queue;
  LmpTrainOptions options;
  LmpExamples examples; /* the positives, and then the negatives */
  LmpMiner miner;
  guint32 random;
  LmpViewDealer dealer;
  guint backgrounds;

  gint8 *labels;
  float *scores;
  int *places; /* of the negatives; those that the last mining filled come first */
  int mined;   /* how many those are */
  GArray *stages;
  LmpCascade *cascade;
  double false_windows;
};

LmpTrainOptions
lmp_train_options_default (void)
{
  return (LmpTrainOptions){ LMP_CASCADE_HAAR,   .stages = 20,  .hit_rate = 0.995,
                            .false_windows = 2, .views = 6000, .mirror = TRUE };
}

gboolean
lmp_train_options_check (const LmpTrainOptions *self, GError **error)
{
  int shorter = MIN (self->width, self->height), longer = MAX (self->width, self->height);

  if (longer != 0 && (shorter < LMP_MIN_TRAINING_SIDE || longer > LMP_MAX_TRAINING_SIDE ||
                      shorter * longer > LMP_MAX_TRAINING_AREA))
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("The window’s sides must be from %d to %d pixels, and its area at most %d"),
                 LMP_MIN_TRAINING_SIDE, LMP_MAX_TRAINING_SIDE, LMP_MAX_TRAINING_AREA);
  else if (self->stages < 1 || self->stages > LMP_MAX_TRAINING_STAGES)
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("There must be from 1 to %d stages"),
                 LMP_MAX_TRAINING_STAGES);
  else if (!(self->hit_rate >= 0.5 && self->hit_rate <= 1))
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_INVALID,
                         _ ("The hit rate must be from 0.5 to 1"));
  else if (!(self->false_windows >= 0))
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_INVALID,
                         _ ("The false windows on a frame cannot be fewer than 0"));
  else if (self->views < MIN_VIEWS || self->views > MAX_VIEWS)
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("There must be from %d to %d views"),
                 MIN_VIEWS, MAX_VIEWS);
  else
    return TRUE;
  return FALSE;
}

static int
compare_floats (gconstpointer a, gconstpointer b)
{
  return (*(const float *) a > *(const float *) b) - (*(const float *) a < *(const float *) b);
}

static GArray *
new_floats (void)
{
  return g_array_new (FALSE, FALSE, sizeof (float));
}

/* The value with @share of the others below it. It sorts @values, which must not be empty. */
static float
find_quantile (GArray *values, double share)
{
  g_array_sort (values, compare_floats);
  return g_array_index (values, float, MIN ((guint) (share * values->len), values->len - 1));
}

void
lmp_train_options_fit_window (LmpTrainOptions *self, const LmpBox *boxes, guint count)
{
  g_autoptr (GArray) aspects = new_floats ();
  g_autoptr (GArray) areas = new_floats ();

  if (self->width != 0 || count == 0)
    return;
  for (guint i = 0; i < count; i++) {
    g_array_append_vals (aspects, &(float){ boxes[i].w / boxes[i].h }, 1);
    g_array_append_vals (areas, &(float){ boxes[i].w * boxes[i].h }, 1);
  }

  double area = SMALL_BOX_MARGIN * find_quantile (areas, SMALL_BOX_RANK);
  lmp_choose_window (find_quantile (aspects, 0.5), CLAMP (area, SMALLEST_AREA, USUAL_AREA),
                     &self->width, &self->height);
}

static int
count_places (const LmpTrainer *self)
{
  return self->examples.layout.count - self->options.views;
}

LmpTrainer *
lmp_trainer_new (LmpQueue *queue, const LmpTrainOptions *options, guint boxes)
{
  LmpTrainer *self = g_new (LmpTrainer, 1);
  int count = (options->views * (1 + NEGATIVES_PER_VIEW) / LMP_BLOCK + 1) * LMP_BLOCK;

  *self = (LmpTrainer){
    .queue = queue,
    .options = *options,
    .examples.layout = { options->kind == LMP_CASCADE_LBP, options->width, options->height, count },
    .random = 1,
    .dealer = { options->views, boxes, options->mirror },
    .labels = g_new0 (gint8, count),
    .scores = g_new0 (float, count),
    .places = g_new (int, count),
    .stages = g_array_new (FALSE, FALSE, sizeof (LmpStage)),
    .false_windows = INFINITY,
  };
  for (int i = 0; i < count_places (self); i++)
    self->places[i] = options->views + i;
  lmp_examples_start (&self->examples, queue);
  return self;
}

void
lmp_trainer_free (LmpTrainer *self)
{
  lmp_queue_finish (self->queue, NULL);
  lmp_examples_clear (&self->examples);
  lmp_miner_clear (&self->miner);
  g_clear_pointer (&self->cascade, lmp_cascade_unref);
  g_array_unref (self->stages);
  g_free (self->places);
  g_free (self->scores);
  g_free (self->labels);
  g_free (self);
}

gboolean
lmp_trainer_add_frame (LmpTrainer *self, LmpFrame *frame, const GArray *positives,
                       const GArray *objects, GError **error)
{
  g_autoptr (GArray) cuts = lmp_view_dealer_deal (&self->dealer, frame, positives, &self->random);

  lmp_image_upload (&self->miner.image, self->queue, frame, LMP_IMAGE_GREY);
  lmp_examples_cut (&self->examples, self->queue, &self->miner.image, (LmpCut *) cuts->data,
                    cuts->len);
  if (objects != NULL) {
    lmp_miner_add (&self->miner, self->queue, (LmpKeepOut *) objects->data, objects->len);
    self->backgrounds++;
  }
  return lmp_queue_finish (self->queue, error);
}

static int
count_labels (const LmpTrainer *self, int label)
{
  int count = 0;

  for (int i = 0; i < self->examples.layout.count; i++)
    count += self->labels[i] == label;
  return count;
}

/* There is no use in learning a window that no scan would judge. */
static gboolean
label_positives (LmpTrainer *self, GError **error)
{
  int views = self->options.views;

  if (!lmp_examples_label_judged (&self->examples, self->queue, views, self->labels, error))
    return FALSE;

  int left = count_labels (self, 1);
  if (left < views / 2)
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("Too few positives: only %d of %d views of the boxes have the contrast that a "
                    "Haar cascade needs. Train an LBP cascade instead"),
                 left, views);
  return left >= views / 2;
}

static LmpCascade *
make_cascade (const LmpTrainer *self, const LmpStage *stages, int n_stages,
              const LmpTreeNode *nodes, GError **error)
{
  const LmpTrainOptions *options = &self->options;
  const LmpStage *last = &stages[n_stages - 1];

  return lmp_cascade_new (&(LmpCascade){ options->kind, options->width, options->height, TRUE,
                                         LMP_STOCK_FLOOR, n_stages, last->first + last->count,
                                         stages, nodes },
                          error);
}

/* Empty places first, and then the negatives that the cascade finds easiest. */
static int
compare_worth (gconstpointer a, gconstpointer b, gpointer data)
{
  const LmpTrainer *self = data;
  int one = *(const int *) a, other = *(const int *) b;

  if (self->labels[one] != self->labels[other])
    return self->labels[other] - self->labels[one];
  return compare_floats (&self->scores[one], &self->scores[other]);
}

static gboolean
mine (LmpTrainer *self, LmpMining *mining, GCancellable *cancellable, GError **error)
{
  static const LmpStage open = { 0, 1, -1 };
  static const LmpTreeNode idle = { .rects = { { 0, 0, 1, 1 } } };
  g_autoptr (LmpCascade) cascade = self->cascade != NULL
                                       ? lmp_cascade_ref (self->cascade)
                                       : make_cascade (self, &open, 1, &idle, error);

  g_qsort_with_data (self->places, count_places (self), sizeof (int), compare_worth, self);
  *mining = (LmpMining){ .places = self->places,
                         .wanted = count_places (self) / REPLACED_SHARE,
                         .expected = self->false_windows,
                         .only_clear = self->cascade == NULL,
                         .labels = self->labels };
  return cascade != NULL && lmp_miner_run (&self->miner, self->queue, cascade, &self->examples,
                                           mining, cancellable, error);
}

static double
share_reaching (const GArray *scores, float threshold)
{
  guint count = 0;

  for (guint i = 0; i < scores->len; i++)
    count += g_array_index (scores, float, i) >= threshold;
  return (double) count / scores->len;
}

/* Lets @share of the held-out negatives pass, or more if the positives need it. */
static float
choose_threshold (const LmpTrainer *self, const LmpMining *mining, double share,
                  LmpStageReport *report)
{
  g_autoptr (GArray) positives = new_floats ();
  g_autoptr (GArray) held_out = new_floats ();

  for (int i = 0; i < self->options.views; i++)
    if (self->labels[i] > 0)
      g_array_append_val (positives, self->scores[i]);
  for (int i = 0; i < mining->found; i++)
    if (self->labels[mining->places[i]] == 0)
      g_array_append_val (held_out, self->scores[mining->places[i]]);

  float threshold = fminf (find_quantile (positives, 1 - self->options.hit_rate) - HALF_LEAF_UNIT,
                           find_quantile (held_out, 1 - share) + HALF_LEAF_UNIT);
  report->hit_rate = share_reaching (positives, threshold);
  report->false_rate = share_reaching (held_out, threshold);
  return threshold;
}

/* Mining holds out whole passes, which may leave either side with none. */
static void
ensure_both_uses (LmpTrainer *self, const LmpMining *mining)
{
  int held_out = 0;

  for (int i = 0; i < mining->found; i++)
    held_out += self->labels[mining->places[i]] == 0;
  if (held_out < MIN_NEGATIVES / 2 || held_out == mining->found)
    for (int i = 0; i < mining->found; i++)
      self->labels[mining->places[i]] = i % 2 == 0 ? 0 : -1;
}

static void
prepare_boosting (LmpTrainer *self)
{
  const LmpTrainOptions *options = &self->options;
  g_autofree LmpPoolFeature *pool = g_new (LmpPoolFeature, POOL);

  for (int i = 0; i < POOL; i++)
    pool[i] = options->kind == LMP_CASCADE_LBP
                  ? lmp_draw_lbp_feature (&self->random, options->width, options->height)
                  : lmp_draw_haar_feature (&self->random, options->width, options->height);
  lmp_examples_score (&self->examples, self->queue);
  lmp_examples_measure (&self->examples, self->queue, pool, POOL, self->labels);
}

/* Adds stumps to @stage until it rejects enough, or is as long as it may be. */
static gboolean
boost_stage (LmpTrainer *self, const LmpMining *mining, LmpStage *stage, LmpStageReport *report,
             GCancellable *cancellable, GError **error)
{
  int stumps = MIN (FIRST_STAGE_STUMPS * report->stage, MOST_STAGE_STUMPS);
  double share = fmax (STAGE_SHARE, self->options.false_windows / mining->rate);

  prepare_boosting (self);
  for (int i = 0; i <= MOST_EXTENSIONS; i++) {
    lmp_examples_boost (&self->examples, self->queue, stumps, DRAWS);
    lmp_examples_score (&self->examples, self->queue);
    lmp_buffer_read (self->queue, &self->examples.scores, 0, self->scores,
                     self->examples.layout.count * sizeof (float));
    if (!lmp_queue_finish (self->queue, error) ||
        g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
    stage->count += stumps;
    stage->threshold = choose_threshold (self, mining, share, report);
    if (report->false_rate <= fmax (WORST_STAGE_SHARE, share))
      break;
  }
  return TRUE;
}

static gboolean
adopt_stage (LmpTrainer *self, const LmpStage *stage, const LmpMining *mining, GError **error)
{
  g_autofree LmpTreeNode *nodes = g_new (LmpTreeNode, self->examples.n_nodes);

  lmp_buffer_read (self->queue, &self->examples.nodes, 0, nodes,
                   self->examples.n_nodes * sizeof *nodes);
  if (!lmp_queue_finish (self->queue, error))
    return FALSE;
  g_array_append_vals (self->stages, stage, 1);

  LmpCascade *cascade =
      make_cascade (self, (LmpStage *) self->stages->data, self->stages->len, nodes, error);
  if (cascade == NULL)
    return FALSE;
  g_clear_pointer (&self->cascade, lmp_cascade_unref);
  self->cascade = cascade;

  for (int i = 0; i < self->options.views; i++)
    if (self->scores[i] < stage->threshold)
      self->labels[i] = 0;
  for (int i = 0; i < mining->found; i++)
    self->labels[mining->places[i]] = -1;
  return TRUE;
}

static gboolean
check_first_negatives (const LmpTrainer *self, const LmpMining *mining, GError **error)
{
  if (mining->found < MIN_FIRST_NEGATIVES)
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("Negatives ran short: %u frames gave %d windows with some contrast outside the "
                    "boxes, and %d are needed. Add a folder of background pictures, or annotate "
                    "frames with more room round the object"),
                 self->backgrounds, mining->found, MIN_FIRST_NEGATIVES);
  return mining->found >= MIN_FIRST_NEGATIVES;
}

LmpTrainingState
lmp_trainer_step (LmpTrainer *self, LmpStageReport *report, GCancellable *cancellable,
                  GError **error)
{
  gboolean is_first = self->cascade == NULL;
  LmpStage stage = { .first = self->examples.n_nodes };
  LmpMining mining;

  g_return_val_if_fail (self->dealer.boxes > 0 && self->dealer.boxes_dealt == self->dealer.boxes,
                        LMP_TRAINING_FAILED);
  if ((int) self->stages->len == self->options.stages)
    return LMP_TRAINING_AT_LIMIT;
  if ((is_first && !label_positives (self, error)) || !mine (self, &mining, cancellable, error) ||
      (is_first && !check_first_negatives (self, &mining, error)))
    return LMP_TRAINING_FAILED;
  if (!is_first && mining.rate <= NEAR_ENOUGH * self->options.false_windows)
    return LMP_TRAINING_REACHED;
  if (mining.found < MIN_NEGATIVES)
    return LMP_TRAINING_EXHAUSTED;

  ensure_both_uses (self, &mining);
  *report = (LmpStageReport){ .stage = self->stages->len + 1,
                              .positives = count_labels (self, 1),
                              .negatives = count_labels (self, -1) };
  if (!boost_stage (self, &mining, &stage, report, cancellable, error) ||
      !adopt_stage (self, &stage, &mining, error))
    return LMP_TRAINING_FAILED;
  report->features = stage.count;
  report->summed_features = stage.first + stage.count;
  report->false_windows = self->false_windows = mining.rate * report->false_rate;
  report->miss_rate = 1 - (double) count_labels (self, 1) / self->options.views;
  self->mined = mining.found;
  return LMP_TRAINING_GOES_ON;
}

LmpCascade *
lmp_trainer_get_cascade (LmpTrainer *self)
{
  return self->cascade;
}

/* Of the examples at @total @places, or without those of the first. */
static LmpSamples *
sample (LmpTrainer *self, const int *places, int total, int most, GError **error)
{
  int count = MIN (total, most);
  gsize size = (gsize) self->options.width * self->options.height;
  g_autofree LmpSamples *samples = g_malloc (sizeof (LmpSamples) + count * size);

  *samples = (LmpSamples){ self->options.width, self->options.height, count, total };
  for (int i = 0; i < count; i++) {
    int pick = (gint64) i * total / count;

    if (!lmp_examples_read (&self->examples, self->queue, places != NULL ? places[pick] : pick,
                            samples->pixels + i * size, error))
      return NULL;
  }
  return g_steal_pointer (&samples);
}

LmpSamples *
lmp_trainer_sample_positives (LmpTrainer *self, int most, GError **error)
{
  return sample (self, NULL, self->options.views, most, error);
}

LmpSamples *
lmp_trainer_sample_negatives (LmpTrainer *self, int most, GError **error)
{
  return sample (self, self->places, self->mined, most, error);
}
