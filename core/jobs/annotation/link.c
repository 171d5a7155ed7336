#include "core/jobs/annotation/link.h"

#include "core/multi/linker.h"

/* No track goes on over so many ticks without any box. */
#define LONGEST_GAP (10 * LMP_TICKS_PER_SECOND)

typedef struct {
  LmpLinker *linker;
  GHashTable *tracks; /* a tracklet's serial -> its track */
  guint count;        /* of the tracks so far */
} Links;

/* Other programs' scores have no known scale, so every box counts as sure. */
static void
link_frame (Links *links, LmpLooseBox *boxes, guint count, LmpLinkStep step)
{
  g_autofree LmpDetectedBox *detections = g_new (LmpDetectedBox, count);
  g_autofree LmpLooseBox **sources = g_new (LmpLooseBox *, count);
  const GPtrArray *tracklets = links->linker->tracklets;

  for (guint i = 0; i < count; i++) {
    boxes[i].track = G_MAXUINT;
    if (lmp_mark_has_box (&boxes[i].mark) && step.count < 2 * LMP_MAX_TRACKLETS) {
      sources[step.count] = &boxes[i];
      detections[step.count++] =
          (LmpDetectedBox){ boxes[i].mark.box, 1, 1.5, boxes[i].class_index & G_MAXINT, TRUE };
    }
  }
  step.detections = detections;
  lmp_linker_begin (links->linker, &step);
  lmp_linker_match (links->linker, NULL, NULL);
  for (guint i = 0; i < tracklets->len; i++) {
    const LmpTracklet *tracklet = tracklets->pdata[i];
    gpointer serial = GUINT_TO_POINTER (tracklet->serial);

    if (tracklet->detection < 0)
      continue;
    if (!g_hash_table_contains (links->tracks, serial))
      g_hash_table_insert (links->tracks, serial, GUINT_TO_POINTER (links->count++));
    sources[tracklet->detection]->track =
        GPOINTER_TO_UINT (g_hash_table_lookup (links->tracks, serial));
  }
  lmp_linker_end (links->linker);
  for (guint i = 0; i < count; i++)
    if (boxes[i].track == G_MAXUINT)
      boxes[i].track = links->count++;
}

void
lmp_link_boxes (LmpLooseBox *boxes, guint count, const LmpClip *clip)
{
  g_autoptr (LmpLinker) linker = lmp_linker_new ();
  g_autoptr (GHashTable) tracks = g_hash_table_new (NULL, NULL);
  Links links = { linker, tracks };

  for (guint start = 0, end = 0; start < count; start = end) {
    gint64 frame = boxes[start].mark.frame,
           before = start > 0 ? boxes[start - 1].mark.frame : frame - 1;
    double ticks = (frame - before) * lmp_count_ticks (clip->rate > 0 ? 1 / clip->rate : 0);

    while (end < count && boxes[end].mark.frame == frame)
      end++;
    link_frame (&links, &boxes[start], end - start,
                (LmpLinkStep){
                    frame, ticks, clip->width, clip->height, { .is_cut = ticks > LONGEST_GAP } });
  }
}
