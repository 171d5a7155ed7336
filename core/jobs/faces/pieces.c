#include "core/jobs/faces/pieces.h"

#include <math.h>

#include "core/base/assignment.h"
#include "core/jobs/faces/looks.h"

#define LONGEST_GAP 0.2 /* seconds */
/* Boxes are compared at this many times their size, since a face may move by most of its width from
 * one frame to the next. */
#define SLACK 1.5
#define LEAST_OVERLAP 0.25
/* A piece needs one detection with this score. Weaker ones only prolong it. */
#define LEAST_BEST 0.25
/* Each detection adds its score to this power to the reach, in seconds. So a clear one earns about
 * half a second, and a weak one next to nothing. */
#define SCORE_POWER 4
#define LONGEST_REACH 5.0

#define MARK(array, i) (&g_array_index (array, LmpMark, i))

const LmpMark *
lmp_face_piece_get_mark (const LmpFacePiece *self, int direction, gint64 inwards)
{
  gint64 last = self->marks->len - 1, step = MIN (inwards, last);

  return MARK (self->marks, direction > 0 ? last - step : step);
}

const LmpMark *
lmp_face_piece_find_mark (const LmpFacePiece *self, gint64 frame)
{
  gint64 index = frame - MARK (self->marks, 0)->frame;

  return index >= 0 && index < self->marks->len ? MARK (self->marks, index) : NULL;
}

static LmpFacePiece *
new_piece (void)
{
  LmpFacePiece *self = g_new0 (LmpFacePiece, 1);

  self->marks = g_array_new (FALSE, FALSE, sizeof (LmpMark));
  for (guint i = 0; i < G_N_ELEMENTS (self->ends); i++)
    self->ends[i].trail = g_array_new (FALSE, FALSE, sizeof (LmpMark));
  return self;
}

static void
free_piece (gpointer data)
{
  LmpFacePiece *self = data;

  for (guint i = 0; i < G_N_ELEMENTS (self->ends); i++)
    g_array_unref (self->ends[i].trail);
  g_array_unref (self->marks);
  g_free (self);
}

static void
prolong (LmpFacePiece *self, const LmpMark *detection)
{
  const LmpMark last = self->marks->len > 0 ? *lmp_face_piece_get_mark (self, 1, 0) : *detection;
  double score = detection->confidence;

  for (gint64 frame = last.frame + 1; frame < detection->frame; frame++) {
    LmpMark between = { frame, LMP_MARK_DOUBTFUL,
                        .box = lmp_mark_interpolate (&last, detection, frame).box };
    g_array_append_val (self->marks, between);
  }
  g_array_append_vals (self->marks, detection, 1);
  self->best = fmax (self->best, score);
  self->reach = fmin (self->reach + pow (score, SCORE_POWER), LONGEST_REACH);
}

static LmpBox
loosen (const LmpBox *box)
{
  return lmp_box_around (lmp_box_centre_x (box), lmp_box_centre_y (box), SLACK * box->w,
                         SLACK * box->h);
}

/* Sure faces and sure detections go together first, so that a false one takes over no face. */
static GArray *
pair_up (const GPtrArray *open, const LmpMark *detections, guint count)
{
  GArray *pairings = g_array_new (FALSE, FALSE, sizeof (LmpPairing));

  for (guint row = 0; row < open->len; row++) {
    const LmpFacePiece *piece = open->pdata[row];
    LmpBox last = loosen (&lmp_face_piece_get_mark (piece, 1, 0)->box);

    for (guint column = 0; column < count; column++) {
      LmpBox box = loosen (&detections[column].box);
      double overlap = lmp_box_overlap (&last, &box);
      LmpPairing pairing = { row, column, overlap * piece->best * detections[column].confidence };

      if (overlap >= LEAST_OVERLAP)
        g_array_append_val (pairings, pairing);
    }
  }
  lmp_assign (pairings);
  return pairings;
}

/* Gives each of the @count @detections of one frame to an @open piece, or to a new one. */
static void
link_frame (GPtrArray *pieces, GPtrArray *open, const LmpMark *detections, guint count)
{
  g_autoptr (GArray) pairings = pair_up (open, detections, count);
  g_autofree LmpFacePiece **owners = g_new0 (LmpFacePiece *, count);

  for (guint i = 0; i < pairings->len; i++) {
    const LmpPairing *pairing = &g_array_index (pairings, LmpPairing, i);
    owners[pairing->column] = open->pdata[pairing->row];
  }
  for (guint i = 0; i < count; i++) {
    if (owners[i] == NULL) {
      owners[i] = new_piece ();
      g_ptr_array_add (pieces, owners[i]);
      g_ptr_array_add (open, owners[i]);
    }
    prolong (owners[i], &detections[i]);
  }
}

static void
close_stale (const LmpFaceSearch *search, GPtrArray *open, gint64 frame)
{
  gint64 longest = MAX (lmp_face_search_count_frames (search, LONGEST_GAP), LMP_TURN_PERIOD);

  for (guint i = open->len; i-- > 0;) {
    gint64 last = lmp_face_piece_get_mark (open->pdata[i], 1, 0)->frame;

    if (frame - last > longest || !lmp_face_search_in_shot (search, frame, last))
      g_ptr_array_remove_index (open, i);
  }
}

GPtrArray *
lmp_face_pieces_link (const LmpFaceSearch *search)
{
  const GArray *detections = search->detections;
  g_autoptr (GPtrArray) all = g_ptr_array_new ();
  g_autoptr (GPtrArray) open = g_ptr_array_new ();
  GPtrArray *kept = g_ptr_array_new_with_free_func (free_piece);

  for (guint first = 0, end = 0; first < detections->len; first = end) {
    gint64 frame = MARK (detections, first)->frame;

    while (end < detections->len && MARK (detections, end)->frame == frame)
      end++;
    close_stale (search, open, frame);
    link_frame (all, open, MARK (detections, first), end - first);
  }
  for (guint i = 0; i < all->len; i++) {
    LmpFacePiece *piece = all->pdata[i];

    if (piece->best >= LEAST_BEST)
      g_ptr_array_add (kept, piece);
    else
      free_piece (piece);
  }
  return kept;
}
