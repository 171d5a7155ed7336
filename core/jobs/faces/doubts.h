/* The frames on which a face is likeliest to show in spite of its mask. */
#pragma once

#include "core/annotation/annotation.h"

#define LMP_MAX_FACE_DOUBTS 10

typedef enum {
  LMP_FACE_BEFORE_MASK, /* a mask begins with no cut to explain it */
  LMP_FACE_AFTER_MASK,  /* a mask ends in that way */
  LMP_FACE_UNSEEN,      /* the mask follows a face that the detector did not see */
} LmpFaceDoubtKind;

typedef struct {
  LmpFaceDoubtKind kind;
  guint id;
  gint64 first, last; /* the frames to look at */
  double risk;        /* 0..1; it grows with the face's size, and with how sure a face it is */
} LmpFaceDoubt;

/* At most LMP_MAX_FACE_DOUBTS of LmpFaceDoubt, the highest risk first. Tracks that are left visible
 * have none. It reads no frames. */
GArray *lmp_faces_list_doubts (const LmpAnnotation *annotation);

/* The frame to look at first. */
gint64 lmp_face_doubt_get_frame (const LmpFaceDoubt *self);
/* A few translated words. */
const char *lmp_face_doubt_describe (const LmpFaceDoubt *self);
