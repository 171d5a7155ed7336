/* Trains a cascade from projects. It blocks, and belongs to its queue's thread. */
#pragma once

#include "core/detect/train/trainer.h"
#include "core/jobs/tuning/truth.h"
#include "core/jobs/worker.h"

typedef void (*LmpStageFunc) (const LmpStageReport *report, gpointer user_data);

/* Fill in the first part of a zeroed one, and clear it at the end. */
typedef struct {
  GPtrArray *truths; /* LmpTruth; one at least */
  char *class_name;  /* NULL takes the boxes of every class */
  char *backgrounds; /* nullable: a folder of pictures, or a video, without the object */
  LmpTrainOptions options;
  LmpStageFunc on_stage; /* nullable; called on the training's thread */
  gpointer user_data;

  /* Results. The options get their window. */
  LmpCascade *cascade;
  guint boxes, frames; /* the positives and the sources of negatives that it read */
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
