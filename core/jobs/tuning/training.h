/* Trains a cascade from projects. It blocks, and belongs to its queue's thread. */
#pragma once

#include "core/detect/train/validator.h"
#include "core/jobs/tuning/truth.h"
#include "core/jobs/worker.h"

/* What a training tells of a stage. */
typedef struct {
  LmpStageReport report;
  LmpErrorRates aside;   /* of the stages so far, on the frames that are set aside */
  LmpSamples *positives; /* with the first stage only; NULL if no samples were asked for */
  LmpSamples *negatives; /* those that were mined for it; likewise */
} LmpTrainedStage;

void lmp_trained_stage_free (LmpTrainedStage *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpTrainedStage, lmp_trained_stage_free)

/* It takes over @stage. */
typedef void (*LmpStageFunc) (LmpTrainedStage *stage, gpointer user_data);

/* Fill in the first part of a zeroed one, and clear it at the end. */
typedef struct {
  GPtrArray *truths; /* LmpTruth; one at least */
  char *class_name;  /* NULL takes the boxes of every class */
  char *backgrounds; /* nullable: a folder of pictures, or a video, without the object */
  LmpTrainOptions options;
  double validation; /* the share of the frames to set aside, below 1; see lmp_corpus_set_aside() */
  int samples;       /* how many examples of each kind to show */
  LmpStageFunc on_stage; /* nullable; called on the training's thread */
  gpointer user_data;

  /* Results. The options get their window. */
  LmpCascade *cascade;
  guint boxes, frames; /* the positives and the sources of negatives that it read */
  guint aside_boxes;   /* the positives that it did not learn from, but was measured on */
  LmpTrainingState state;
} LmpTraining;

void lmp_training_clear (LmpTraining *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpTraining, lmp_training_clear)

/* @progress counts the frames that are read, and then the stages, with no total. If it is cancelled
 * after the first stage, it succeeds with the stages that it has. */
gboolean lmp_training_run (LmpTraining *self, LmpQueue *queue, LmpProgressFunc progress,
                           gpointer progress_data, GCancellable *cancellable, GError **error);

/* After a run that succeeded. */
gboolean lmp_training_save (const LmpTraining *self, const char *path, GError **error);
/* A translated line on what was made and why it ended. Free it with g_free(). */
char *lmp_training_describe (const LmpTraining *self);
/* The same on what was set aside, or NULL if nothing was to be. */
char *lmp_training_describe_aside (const LmpTraining *self);
