/* The changes that might make a detector find an object that it missed. None is tried here; see
 * advice.h. */
#pragma once

#include "core/jobs/tuning/lab.h"

/* One way of looking for the object in a box. It owns a reference to the setting. */
typedef struct {
  LmpSetting *setting; /* with the whole cascade */
  int stop_after;      /* so many of its stages; 0 for all */
  LmpAlteration alteration;
  LmpBox box; /* on the altered picture */
} LmpAttempt;

/* The attempt that @question makes with its first setting. */
LmpAttempt lmp_attempt_from_question (const LmpQuestion *question);
LmpAttempt lmp_attempt_copy (const LmpAttempt *self);
gboolean lmp_attempt_equal (const LmpAttempt *a, const LmpAttempt *b);
void lmp_attempt_clear (LmpAttempt *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpAttempt, lmp_attempt_clear)

/* An attempt that failed. It owns its references, so another thread may take it. */
typedef struct {
  LmpFrame *frame; /* the plain one */
  LmpAttempt attempt;
  LmpDiagnosis diagnosis;
  guint objects; /* that were found elsewhere */
} LmpMiss;

/* NULL unless @answer has a box in question, in which nothing was found. */
LmpMiss *lmp_miss_new (const LmpAnswer *answer);
void lmp_miss_free (LmpMiss *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpMiss, lmp_miss_free)

/* In the order in which they are tried and offered: first what removes a cause, and then what only
 * searches harder. */
typedef enum {
  LMP_REMEDY_STAGES,
  LMP_REMEDY_LARGEST,
  LMP_REMEDY_REGION,
  LMP_REMEDY_MASK,
  LMP_REMEDY_SIZES,
  LMP_REMEDY_ALL_LIMITS,
  LMP_REMEDY_TURN,
  LMP_REMEDY_BLUR,
  LMP_REMEDY_DIMMING,
  LMP_REMEDY_EQUALISE,
  LMP_REMEDY_PLAIN_PICTURE,
  LMP_REMEDY_NEIGHBORS,
  LMP_REMEDY_SCORE,
  LMP_REMEDY_SCALE_FACTOR,
  LMP_REMEDY_STEP,
  LMP_REMEDY_TOLERANCE,
  LMP_REMEDY_DETAIL,
  LMP_REMEDY_CASCADE,
  LMP_N_REMEDIES,
} LmpRemedyKind;

/* What remedies of @kind change, to stand in a list: "the scale factor". It is translated. */
const char *lmp_remedy_kind_get_name (LmpRemedyKind kind);

typedef struct {
  LmpRemedyKind kind;
  char *title;        /* what to do, such as "Lower the scale factor to 1.05" */
  LmpAttempt attempt; /* another cascade is not loaded until it is tried */
  gboolean is_lax;    /* it may let through more than the defaults do */

  /* Filled in by trying it. */
  double promise; /* the raw hits or the score that it gave near the box */
  LmpHit hit;     /* on the whole picture; the attempt's box moves to it if it is new */
  int extra;      /* how many more objects than before it finds besides, which may be negative */
} LmpRemedy;

void lmp_remedy_free (LmpRemedy *self);

/* A new array that owns an LmpRemedy for each change of @kind that suits the reason for @miss, the
 * mildest first. It may be empty. */
GPtrArray *lmp_remedy_list (const LmpMiss *miss, LmpRemedyKind kind);
