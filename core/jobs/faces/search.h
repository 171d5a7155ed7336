/* What the steps of one search for faces share. faces.c shows them in order. */
#pragma once

#include "core/compute/queue.h"
#include "core/jobs/faces/faces.h"

typedef struct {
  const LmpAnnotation *known;
  LmpVideo *video;
  const LmpFaceJob *job;
  const LmpRenderOptions *masks;
  gboolean is_rescan; /* the detector sees the frames with their masks on */
  LmpQueue *queue;

  /* Looking at the frames fills in these. */
  GArray *detections; /* an LmpMark for each detection, by frame, with its score as confidence */
  guint *shots;       /* for each frame, how many cuts have come before it */
  int width, height;  /* the largest of any frame */
} LmpFaceSearch;

void lmp_face_search_clear (LmpFaceSearch *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpFaceSearch, lmp_face_search_clear)

/* How well two boxes, each round a face or a head, fit one person: up to 1, and 0 if they do not.
 */
double lmp_faces_match (const LmpBox *a, const LmpBox *b);

/* @box, grown about its centre to at least the size of the head that has @face. */
LmpBox lmp_faces_grow_to_head (const LmpBox *box, const LmpBox *face);

/* The frames that last @seconds; at least one. */
gint64 lmp_face_search_count_frames (const LmpFaceSearch *self, double seconds);
/* Whether @other is a frame of the video, and in the shot of @frame. */
gboolean lmp_face_search_in_shot (const LmpFaceSearch *self, gint64 frame, gint64 other);
/* The largest share of @box on @frame that is under the mask of a known track. It is 1 for the face
 * of someone who is left visible. */
double lmp_face_search_get_cover (const LmpFaceSearch *self, const LmpFrame *frame,
                                  const LmpBox *box);
/* Whether that share is so large that a face at @box needs no track. */
gboolean lmp_face_search_is_known (const LmpFaceSearch *self, const LmpFrame *frame,
                                   const LmpBox *box);

typedef enum {
  LMP_FACES_LOOKING,
  LMP_FACES_FORWARDS,
  LMP_FACES_BACKWARDS,
} LmpFaceStep;

/* Reports that @step has gone through @done frames of the video. */
void lmp_face_search_report (const LmpFaceSearch *self, LmpFaceStep step, gint64 done);
