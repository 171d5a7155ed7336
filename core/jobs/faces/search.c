#include "core/jobs/faces/search.h"

#include <math.h>

#include "core/jobs/tracking/render/mask.h"

#define COVERED_SHARE 0.8
/* Two boxes match if this share of the smaller lies in the larger, and neither has more than so
 * many times the other's longer side. */
#define MATCHING_SHARE 0.6
#define MATCHING_RATIO 2.0
/* A head is about square, and this many times as high as its face. */
#define HEAD_SIZE 1.2

void
lmp_face_search_clear (LmpFaceSearch *self)
{
  g_clear_pointer (&self->detections, g_array_unref);
  g_clear_pointer (&self->shots, g_free);
}

double
lmp_faces_match (const LmpBox *a, const LmpBox *b)
{
  double share = fmax (lmp_box_share_in (a, b), lmp_box_share_in (b, a));
  double ratio = fmax (a->w, a->h) / fmax (b->w, b->h);

  return share >= MATCHING_SHARE && fmax (ratio, 1 / ratio) <= MATCHING_RATIO ? share : 0;
}

LmpBox
lmp_faces_grow_to_head (const LmpBox *box, const LmpBox *face)
{
  double side = HEAD_SIZE * fmax (face->w, face->h);

  return lmp_box_around (lmp_box_centre_x (box), lmp_box_centre_y (box), fmax (box->w, side),
                         fmax (box->h, side));
}

gint64
lmp_face_search_count_frames (const LmpFaceSearch *self, double seconds)
{
  return CLAMP (round (seconds * lmp_video_get_info (self->video)->rate), 1, LMP_MAX_FRAMES);
}

gboolean
lmp_face_search_in_shot (const LmpFaceSearch *self, gint64 frame, gint64 other)
{
  return other >= 0 && other < lmp_video_get_info (self->video)->frames &&
         self->shots[other] == self->shots[frame];
}

double
lmp_face_search_get_cover (const LmpFaceSearch *self, const LmpFrame *frame, const LmpBox *box)
{
  const LmpClip *clip = lmp_annotation_get_clip (self->known);
  LmpRenderOptions rectangles = *self->masks;
  double cover = 0;
  LmpBox area;

  rectangles.ellipse = FALSE;
  for (guint i = 0; i < lmp_annotation_count_tracks (self->known); i++) {
    const LmpTrack *track = lmp_annotation_get_track (self->known, i);

    if (track->left_visible) {
      LmpMark mark = lmp_track_get (track, frame->number);

      if (lmp_mark_has_box (&mark) && lmp_faces_match (&mark.box, box) > 0)
        return 1;
    } else if (lmp_mask_find (track, clip, &rectangles, frame, &area)) {
      cover = fmax (cover, lmp_box_share_in (box, &area));
    }
  }
  return cover;
}

gboolean
lmp_face_search_is_known (const LmpFaceSearch *self, const LmpFrame *frame, const LmpBox *box)
{
  return lmp_face_search_get_cover (self, frame, box) >= COVERED_SHARE;
}

void
lmp_face_search_report (const LmpFaceSearch *self, LmpFaceStep step, gint64 done)
{
  /* Each step's part of the work begins at one of these, and ends at the next. */
  static const int starts[] = { 0, 4, 5, 6 };
  gint64 frames = lmp_video_get_info (self->video)->frames;

  if (self->job->progress != NULL)
    self->job->progress (starts[step] * frames + (starts[step + 1] - starts[step]) * done,
                         starts[G_N_ELEMENTS (starts) - 1] * frames, self->job->progress_data);
}
