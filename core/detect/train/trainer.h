/* Trains a Haar or LBP cascade, stage by stage. The result is the same for the same input and
 * device. A trainer belongs to its queue's thread, and every call waits. */
#pragma once

#include <gio/gio.h>

#include "core/base/box.h"
#include "core/base/frame.h"
#include "core/compute/queue.h"
#include "core/detect/cascade.h"

#define LMP_MIN_TRAINING_SIDE 6
#define LMP_MAX_TRAINING_SIDE 96
#define LMP_MAX_TRAINING_AREA (48 * 48)
#define LMP_MAX_TRAINING_STAGES 40

/* Plain data. Start from lmp_train_options_default(). */
typedef struct {
  LmpCascadeKind kind;
  int width, height;    /* of the window; with 0, see lmp_train_options_fit_window() */
  int stages;           /* at most */
  double hit_rate;      /* the least share of its positives that a stage passes */
  double false_windows; /* training ends at this many on a frame, before they are grouped */
  int views;            /* positives to make from all the boxes together */
  gboolean mirror;      /* the object may appear mirrored */
} LmpTrainOptions;

LmpTrainOptions lmp_train_options_default (void);
gboolean lmp_train_options_check (const LmpTrainOptions *self, GError **error);
/* Unless it is set, gives the window the shape of the usual one of @count boxes, and a size at
 * which the small ones can be found. */
void lmp_train_options_fit_window (LmpTrainOptions *self, const LmpBox *boxes, guint count);

typedef struct {
  int stage;                /* from 1 */
  int features;             /* that it adds */
  int summed_features;      /* with those of the stages before, whose sum it goes on from */
  int positives, negatives; /* that it learned from */
  double hit_rate;          /* the share of the positives that it passes */
  double false_rate;        /* likewise, of negatives that it did not learn from */
  double false_windows;     /* that a frame is expected to have left */
  double miss_rate;         /* the share of all the views that the stages so far reject */
} LmpStageReport;

/* A place where an object is, or may be. */
typedef struct {
  LmpBox box;
  gboolean is_exact; /* so windows that fit it badly are negatives */
} LmpKeepOut;

typedef struct LmpTrainer LmpTrainer;

/* @options are checked and have a window. There will be @boxes positives. @queue must outlive it.
 */
LmpTrainer *lmp_trainer_new (LmpQueue *queue, const LmpTrainOptions *options, guint boxes);
void lmp_trainer_free (LmpTrainer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpTrainer, lmp_trainer_free)

/* Learns the boxes in the array @positives. Unless @objects is NULL, it is an array of LmpKeepOut
 * with every object on @frame, and the rest of the frame is background. */
gboolean lmp_trainer_add_frame (LmpTrainer *self, LmpFrame *frame, const GArray *positives,
                                const GArray *objects, GError **error);

typedef enum {
  LMP_TRAINING_GOES_ON,   /* a stage was added */
  LMP_TRAINING_REACHED,   /* no more false windows than were allowed are left */
  LMP_TRAINING_AT_LIMIT,  /* of stages */
  LMP_TRAINING_EXHAUSTED, /* too few false windows are left to learn from */
  LMP_TRAINING_FAILED,    /* or was cancelled; the stages so far remain */
} LmpTrainingState;

/* Mines negatives and, if another stage is needed, trains it and fills in @report. Too few examples
 * for a first stage are LMP_ERROR_INVALID, with the counts and what to do. */
LmpTrainingState lmp_trainer_step (LmpTrainer *self, LmpStageReport *report,
                                   GCancellable *cancellable, GError **error);
/* The stages so far, which carry their sum; NULL before the first. Valid until the next step. */
LmpCascade *lmp_trainer_get_cascade (LmpTrainer *self);

/* Some examples, as the small grey windows that are learned. Free it with g_free(). */
typedef struct {
  int width, height, count;
  int total;       /* that they were picked from, evenly */
  guint8 pixels[]; /* window by window, and row by row */
} LmpSamples;

/* Straight after a stage was added: at most @most of the views, and of the windows that were mined
 * for that stage. */
LmpSamples *lmp_trainer_sample_positives (LmpTrainer *self, int most, GError **error);
LmpSamples *lmp_trainer_sample_negatives (LmpTrainer *self, int most, GError **error);
