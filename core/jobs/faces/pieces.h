/* Links detections into pieces: stretches on which the detector kept seeing one face. No piece
 * needs confirming, since a face that shows on a single frame must be hidden too. */
#pragma once

#include "core/jobs/faces/search.h"

typedef struct LmpFacePiece LmpFacePiece;

/* What lies beyond the first or the last detection of a piece. */
typedef struct {
  GArray *trail;           /* an LmpMark for each frame that the tracker went through, outwards */
  LmpFacePiece *neighbour; /* the piece of the same face that comes next this way, or NULL */
} LmpFaceEnd;

struct LmpFacePiece {
  GArray *marks;      /* an LmpMark for each frame from the first detection to the last */
  double best;        /* the highest score */
  double reach;       /* for how many seconds the face may be there unseen, by the evidence */
  LmpFaceEnd ends[2]; /* the earlier and the later */
};

/* The pieces that may be faces, in the order of their first frames. The array owns them. */
GPtrArray *lmp_face_pieces_link (const LmpFaceSearch *search);

/* A @direction is 1 for later frames, and -1 for earlier ones. */
static inline LmpFaceEnd *
lmp_face_piece_get_end (LmpFacePiece *self, int direction)
{
  return &self->ends[direction > 0];
}

/* The mark that lies @inwards frames from the end in @direction, or the nearest that there is. */
const LmpMark *lmp_face_piece_get_mark (const LmpFacePiece *self, int direction, gint64 inwards);
/* NULL outside the piece. */
const LmpMark *lmp_face_piece_find_mark (const LmpFacePiece *self, gint64 frame);
