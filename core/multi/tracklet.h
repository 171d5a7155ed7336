/* One object that is followed by its detections, and the rules of its life.
 *
 * A tracklet is born of a sure detection, and gets an id once more of them confirm it. When they
 * cease, it keeps a box for as long as it has earned, then it is lost, and at last it is retired.
 */
#pragma once

#include "core/base/result.h"
#include "core/multi/kalman.h"
#include "core/multi/scene.h"
#include "core/multi/signature.h"

/* One box that a detector gave. */
typedef struct {
  LmpBox box;
  double score;    /* 0..1 */
  double strength; /* the score over that of a sure detection; a weaker one starts no tracklet */
  int class;
  gboolean is_certain; /* it would be believed even of something that never moves */
} LmpDetectedBox;

/* Its error, as a multiple of a sure detection's. A weak one is often of a part of its object. */
double lmp_detected_box_estimate_noise (const LmpDetectedBox *self);

typedef struct {
  guint serial;          /* from 1, in the order of birth */
  guint id;              /* 0 until it is confirmed */
  int class;             /* the one that it was mostly seen as; -1 for a drawn box that never was */
  gboolean is_drawn;     /* the user's tracker follows it; it is never retired */
  gboolean is_dismissed; /* the user has removed it, so it is followed only to keep it away */
  gboolean is_scenery;   /* likewise, since it has never moved and the detector is in doubt */

  /* On the current frame. */
  LmpState state;
  LmpBox box;
  LmpBox last_box; /* the last one that it had on an earlier frame */
  double confidence;
  int detection;     /* the index of its detection, or -1 */
  LmpState followed; /* what the full tracker says; lost if it has given no box */
  double cover;      /* the share of its box that lies in that of a detected object */

  /* The full tracker may stick to what hides the object, so its boxes go to a second filter until a
   * detection shows which of the two was right. */
  LmpKalman kalman, bridged;
  gboolean is_bridged; /* whether the second is in use */
  gboolean was_misled; /* whether the detection on this frame showed it to be wrong */
  LmpSignature signature;
  guint views;        /* how many the signature was learned from */
  double baseline;    /* the usual likeness of its own detections */
  double support;     /* ticks for which it may go on without a sure detection */
  double unseen;      /* ticks since its last detection */
  double unplaced;    /* ticks since its last box, from a detection or the full tracker */
  double unsupported; /* ticks since it was last tracked */
  double last_ticks;  /* from the frame before to this one */
  guint hits;         /* detections in all */
  guint streak;       /* and on how many frames in a row, up to this one */
  guint class_lead;

  /* Until it has moved, or the detector has been certain, it may be a shelf that looks like a face.
   */
  gboolean is_real;
  double age;          /* in ticks */
  guint certain_hits;  /* how many of its detections were certain */
  double certainty;    /* the share of the recent ones that were certain and sure */
  LmpBox origin;       /* its first box */
  double pan_x, pan_y; /* of the camera since then */

  /* For a drawn one. */
  LmpBox detected; /* its detection on the current frame */
  LmpBox framing;  /* its own box, within a unit square that is the detector's; empty if unknown */
  gboolean is_recognised; /* whether that detection is sure, in clear view, and looks like it */
} LmpTracklet;

/* Moves it on to the next frame, on which it has no detection yet. A drawn one that is in sight
 * keeps its box, which the tracker has already moved. */
void lmp_tracklet_predict (LmpTracklet *self, double ticks, const LmpSceneChange *scene);
/* How much likelier it is that @detection is this object than that it is not, as a logarithm.
 * @likeness is that of their signatures, or NAN. */
double lmp_tracklet_judge (const LmpTracklet *self, const LmpDetectedBox *detection,
                           double likeness);
/* Whether @box is near enough to be worth judging. */
gboolean lmp_tracklet_reaches (const LmpTracklet *self, const LmpBox *box);
/* Takes @detection as its own. */
void lmp_tracklet_detect (LmpTracklet *self, const LmpDetectedBox *detection);
/* Learns the signature of that detection, whose likeness to its own was @likeness or NAN. */
void lmp_tracklet_learn (LmpTracklet *self, const LmpSignature *signature, double likeness);
/* Takes the full tracker's box, on a frame with no detection. */
void lmp_tracklet_follow (LmpTracklet *self, const LmpBox *box, LmpState state);
/* Decides the state and the box on the current frame, which is of this size. */
void lmp_tracklet_settle (LmpTracklet *self, int width, int height);

gboolean lmp_tracklet_is_proven (const LmpTracklet *self);
/* Whether it is among the results. */
gboolean lmp_tracklet_is_shown (const LmpTracklet *self);
/* Whether the full tracker is worth spending on it. Where it is hidden, or is leaving a frame of
 * this size, the tracker would only stick to something else. */
gboolean lmp_tracklet_may_be_bridged (const LmpTracklet *self, int width, int height);
gboolean lmp_tracklet_is_over (const LmpTracklet *self, int width, int height);

/* Makes it a drawn one, which is where the user's tracker says. */
void lmp_tracklet_draw (LmpTracklet *self, const LmpResult *result);
/* As lmp_tracklet_judge(), for a drawn one that is lost. It may come back anywhere, by its look. */
double lmp_tracklet_judge_return (const LmpTracklet *self, const LmpDetectedBox *detection,
                                  double likeness);
/* Whether it is a drawn one whose detection shows that the tracker has lost it or slid off. If so,
 * @box is where it should be. */
gboolean lmp_tracklet_propose_correction (const LmpTracklet *self, LmpBox *box);
