/* Answers questions about a frame on a thread of its own. Only the newest question is worked on,
 * and what has not changed since the last is not worked out again. A lab belongs to the main
 * context that made it, and no call blocks.
 *
 * Signals:
 *   answered (const LmpAnswer *)   valid until the next; not for a question that was given up */
#pragma once

#include "core/image/smooth/smooth.h"
#include "core/jobs/live/update.h"
#include "core/jobs/tuning/alteration.h"
#include "core/jobs/tuning/diagnosis.h"
#include "core/jobs/tuning/inside.h"
#include "core/jobs/tuning/lab-scanner.h"

#define LMP_COMPARED 2

typedef enum {
  LMP_SMOOTHING_OFF,
  LMP_SMOOTHING_COLOURS,
  LMP_SMOOTHING_SEGMENTS,
} LmpSmoothing;

/* The lab takes references of its own. */
typedef struct {
  LmpUpdate *update;
  LmpSetting *settings[LMP_COMPARED]; /* loaded; the second is nullable */
  LmpBox query;                       /* to diagnose with the first setting, unless it is empty */
  int stage, tree;                    /* the chosen feature; stage -1 is the one that decided */
  LmpSmoothing smoothing;
  LmpSmoothOptions smooth;
  gboolean heat;                /* whether the scans need their maps */
  LmpAlteration alteration;     /* of the picture, for both settings */
  int stop_after[LMP_COMPARED]; /* so many stages of each setting's cascade; 0 for all */
  LmpInsideQuestion inside;
} LmpQuestion;

typedef struct {
  /* What was really scanned: the update has the altered frame and picture, each cascade ends where
   * it was stopped, and the stage is filled in. */
  LmpQuestion question;
  LmpQuestion asked; /* as it came, with the plain frame and the whole cascades */
  GError *error;     /* if this is set, the rest may be missing */
  LmpLabScan *scans[LMP_COMPARED];
  LmpDiagnosis diagnosis;
  LmpInside inside;   /* of the first setting's scan, if that is a cascade's */
  LmpFrame *smoothed; /* BGRX, or NULL */
  guint segments;     /* that the smoothing found */
  double smooth_seconds;
} LmpAnswer;

#define LMP_TYPE_LAB (lmp_lab_get_type ())
G_DECLARE_FINAL_TYPE (LmpLab, lmp_lab, LMP, LAB, GObject)

/* @device is for lmp_device_pick(). */
LmpLab *lmp_lab_new (const char *device);

/* Work on an earlier question is given up if that has other settings and takes long. */
void lmp_lab_ask (LmpLab *self, const LmpQuestion *question);
/* Gives up every question. Call it before dropping the lab, which lives until its thread ends. */
void lmp_lab_cancel (LmpLab *self);
gboolean lmp_lab_is_busy (LmpLab *self);
