/* CVAT for video 1.1. CVAT drops boxes that are not keyframes, so only interpolated ones are not.
 * The attributes `name` and `state` are Limpet's own; CVAT passes over them. */
#include "core/annotation/formats/write/writer.h"

#define DECIMALS 2
#define STEPS 100
#define BY_TRACKER (LMP_MARKS (LMP_MARK_TRACKED) | LMP_MARKS (LMP_MARK_DOUBTFUL))

static void
append_meta (LmpExport *export)
{
  const LmpClip *clip = export->clip;
  g_autofree char *title = lmp_clip_get_title (clip);
  GString *text = export->text;

  g_string_append (text, "  <meta>\n    <task>\n      <id>1</id>\n      <name>");
  lmp_append_xml_text (text, title);
  g_string_append_printf (text,
                          "</name>\n      <size>%" G_GINT64_FORMAT "</size>\n"
                          "      <mode>interpolation</mode>\n      <overlap>0</overlap>\n"
                          "      <labels>\n",
                          clip->frames);
  for (guint i = 0; i < lmp_annotation_count_classes (export->annotation); i++) {
    g_string_append (text, "        <label><name>");
    lmp_append_xml_text (text, lmp_annotation_get_class (export->annotation, i));
    g_string_append (text, "</name></label>\n");
  }
  g_string_append_printf (
      text,
      "      </labels>\n      <segments>\n"
      "        <segment><id>1</id><start>0</start><stop>%" G_GINT64_FORMAT "</stop></segment>\n"
      "      </segments>\n"
      "      <original_size><width>%d</width><height>%d</height></original_size>\n"
      "    </task>\n  </meta>\n",
      clip->frames - 1, clip->width, clip->height);
}

static const char *
get_state (const LmpMark *mark)
{
  switch (mark->kind) {
  case LMP_MARK_PLACED:
    return "placed";
  case LMP_MARK_DOUBTFUL:
    return lmp_state_to_string (LMP_STATE_DOUBTFUL);
  default:
    return NULL;
  }
}

/* In an automatic track, a keyframe with no state is tracked. */
static void
append_box (GString *text, const LmpMark *mark, const LmpBox *box, gboolean automatic)
{
  static const char *const names[] = { "\" xtl=\"", "\" ytl=\"", "\" xbr=\"", "\" ybr=\"" };
  LmpBox b = lmp_box_round (box, STEPS);
  const double corners[] = { b.x, b.y, b.x + b.w, b.y + b.h };

  lmp_append_number (g_string_append (text, "    <box frame=\""), mark->frame, 0);
  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    lmp_append_number (g_string_append (text, names[i]), corners[i], DECIMALS);
  g_string_append_printf (text, "\" outside=\"%d\" occluded=\"%d\" keyframe=\"%d\" z_order=\"0\"",
                          !lmp_mark_has_box (mark), mark->occluded,
                          mark->kind != LMP_MARK_INTERPOLATED);
  if (automatic && get_state (mark) != NULL)
    g_string_append_printf (text, " state=\"%s\"", get_state (mark));
  g_string_append (text, "/>\n");
}

static gboolean
write_track (LmpExport *export, guint index, GError **error)
{
  const LmpTrack *track = lmp_annotation_get_track (export->annotation, index);
  GString *text = export->text;
  gboolean automatic = lmp_track_find (track, 0, 1, BY_TRACKER) != NULL;
  LmpMark previous = { 0 };
  gint64 first, last;

  if (!lmp_export_get_span (export, track, &first, &last))
    return TRUE;
  g_string_append_printf (text, "  <track id=\"%u\" label=\"", track->id);
  lmp_append_xml_text (text, lmp_annotation_get_class (export->annotation, track->class_index));
  g_string_append_printf (text, "\" source=\"%s", automatic ? "auto" : "manual");
  if (*track->name != '\0')
    lmp_append_xml_text (g_string_append (text, "\" name=\""), track->name);
  g_string_append (text, "\">\n");

  /* Each stretch of boxes ends with one that is outside, unless the clip ends first. */
  for (gint64 frame = first; frame <= MIN (last + 1, export->clip->frames - 1); frame++) {
    LmpMark mark = lmp_track_get (track, frame);
    if (lmp_mark_has_box (&mark))
      append_box (text, &mark, &mark.box, automatic);
    else if (lmp_mark_has_box (&previous))
      append_box (text, &mark, &previous.box, automatic);
    previous = mark;
    if (!lmp_export_step_in_track (export, index, frame, error))
      return FALSE;
  }
  g_string_append (text, "  </track>\n");
  return TRUE;
}

gboolean
lmp_write_cvat (LmpExport *export, GError **error)
{
  g_string_append (export->text, "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"
                                 "<annotations>\n  <version>1.1</version>\n");
  append_meta (export);
  if (!lmp_export_each_track (export, write_track, error))
    return FALSE;
  g_string_append (export->text, "</annotations>\n");
  return TRUE;
}
