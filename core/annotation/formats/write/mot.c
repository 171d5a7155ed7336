/* MOTChallenge: results in ten columns, ground truth in nine. Frames and pixels count from 1. */
#include <glib/gi18n.h>
#include <math.h>

#include "core/annotation/formats/write/writer.h"

#define CONFIDENCE_DECIMALS 3
#define LEAST_CONFIDENCE 0.001
#define VISIBILITY_DECIMALS 6

static void
append_row (GString *text, const LmpTrackMark *entry, gint64 frame, gboolean truth)
{
  const LmpMark *mark = &entry->mark;

  g_string_append_printf (text, "%" G_GINT64_FORMAT ",%u,", frame + 1, entry->track->id);
  lmp_append_box (text, &(LmpBox){ mark->box.x + 1, mark->box.y + 1, mark->box.w, mark->box.h },
                  ",");
  if (truth) {
    g_string_append_printf (text, ",1,%u,", entry->track->class_index + 1);
    lmp_append_number (text, mark->covered > 0 ? 1.0 - mark->covered : !mark->occluded,
                       VISIBILITY_DECIMALS);
    g_string_append_c (text, '\n');
  } else {
    /* Readers take a score of 0 for the flag that says to ignore the box. */
    lmp_append_number (g_string_append_c (text, ','), fmax (mark->confidence, LEAST_CONFIDENCE),
                       CONFIDENCE_DECIMALS);
    g_string_append (text, ",-1,-1,-1\n");
  }
}

/* A sequence has a picture for every frame, with boxes or not. So that of a part has only the
 * part's frames, or the others would pass for empty. */
static LmpPart
get_sequence (const LmpExport *export)
{
  LmpPart part = export->folder != NULL ? export->options->part : (LmpPart){ 0 };

  part.frames = lmp_part_get_last (&part, export->clip->frames) - part.first + 1;
  return part;
}

static gboolean
put_picture (LmpExport *export, gint64 frame, GError **error)
{
  g_autofree char *name =
      g_strdup_printf ("img1/%06" G_GINT64_FORMAT LMP_PICTURE_SUFFIX, frame + 1);

  return lmp_export_put_picture (export, export->stem, name, get_sequence (export).first + frame,
                                 error);
}

static gboolean
write_rows (LmpExport *export, gboolean truth, GError **error)
{
  LmpPart sequence = get_sequence (export);

  for (gint64 frame = 0; frame < sequence.frames; frame++) {
    lmp_export_list (export, sequence.first + frame);
    for (guint i = 0; i < export->marks->len; i++)
      append_row (export->text, &g_array_index (export->marks, LmpTrackMark, i), frame, truth);
    if (!put_picture (export, frame, error) ||
        !lmp_export_step (export, frame + 1, sequence.frames, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
lmp_write_mot (LmpExport *export, GError **error)
{
  return write_rows (export, FALSE, error);
}

/* The numbers follow the project's order of classes, which only the user can decide. */
static void
note_unscored_classes (const LmpExport *export)
{
  for (guint i = 0;
       export->hooks->notes != NULL && i < lmp_annotation_count_tracks (export->annotation); i++) {
    if (lmp_annotation_get_track (export->annotation, i)->class_index == 0)
      continue;
    g_ptr_array_add (
        export->hooks->notes,
        g_strdup_printf (
            _ ("TrackEval scores only the first class, “%s”, and takes the classes "
               "2, 7, 8 and 12 as distractors; --class exports any one class as the first"),
            lmp_annotation_get_class (export->annotation, 0)));
    return;
  }
}

gboolean
lmp_write_mot_truth (LmpExport *export, GError **error)
{
  const LmpClip *clip = export->clip;

  note_unscored_classes (export);

  if (!write_rows (export, TRUE, error))
    return FALSE;
  if (export->folder == NULL)
    return TRUE;
  if (!lmp_export_put_text (export, export->stem, "gt/gt.txt", error))
    return FALSE;

  for (guint i = 0; i < lmp_annotation_count_classes (export->annotation); i++)
    g_string_append_printf (export->text, "%s\n", lmp_annotation_get_class (export->annotation, i));
  if (!lmp_export_put_text (export, export->stem, "gt/labels.txt", error))
    return FALSE;

  g_string_append_printf (export->text,
                          "[Sequence]\nname=%s\nimDir=img1\nframeRate=%ld\n"
                          "seqLength=%" G_GINT64_FORMAT "\nimWidth=%d\nimHeight=%d\nimExt=%s\n",
                          export->stem, MAX (lround (clip->rate), 1), get_sequence (export).frames,
                          clip->width, clip->height, LMP_PICTURE_SUFFIX);
  return lmp_export_put_text (export, export->stem, "seqinfo.ini", error);
}
