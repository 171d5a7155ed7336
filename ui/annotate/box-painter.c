#include "ui/annotate/box-painter.h"

#include <glib/gi18n.h>

/* With more boxes than this on show, labels would hide the picture. */
#define MAX_LABELS 25

struct LmpBoxPainter {
  LmpEditor *editor;
  gboolean draws_trails;
};

static void
change_trails (GSimpleAction *action, GVariant *state, gpointer painter)
{
  LmpBoxPainter *self = painter;

  g_simple_action_set_state (action, state);
  self->draws_trails = g_variant_get_boolean (state);
  lmp_view_redraw (lmp_editor_get_view (self->editor));
}

LmpBoxPainter *
lmp_box_painter_new (LmpEditor *editor)
{
  static const GActionEntry entry = { "trails", .state = "false", .change_state = change_trails };
  LmpBoxPainter *self = g_new0 (LmpBoxPainter, 1);

  self->editor = editor;
  g_action_map_add_action_entries (lmp_view_get_actions (lmp_editor_get_view (editor)), &entry, 1,
                                   self);
  return self;
}

void
lmp_box_painter_free (LmpBoxPainter *self)
{
  g_free (self);
}

static void
draw_mark (const LmpBoxPainter *self, const LmpCanvas *canvas, guint id, const LmpMark *mark,
           gboolean labelled, gboolean handles)
{
  g_autofree char *name = lmp_editor_describe (self->editor, id);
  g_autofree char *occluded = mark->occluded ? g_strdup_printf (_ ("%s (occluded)"), name) : NULL;
  LmpBoxStyle style = {
    .colour = lmp_colour_for_id (id),
    .state = mark->kind == LMP_MARK_DOUBTFUL ? LMP_STATE_DOUBTFUL : LMP_STATE_TRACKED,
    .selected = lmp_editor_is_selected (self->editor, id),
    .handles = handles && !lmp_editor_is_locked (self->editor, id),
    .label = !labelled        ? NULL
             : mark->occluded ? occluded
                              : name,
    .angle = mark->angle,
  };

  lmp_canvas_draw_box (canvas, &mark->box, &style);
}

/* The selected track's box or, where it has been lost, the corners of the last one. */
static void
draw_selected (const LmpBoxPainter *self, const LmpCanvas *canvas, const LmpTrack *track,
               gboolean handles)
{
  LmpMark mark = lmp_editor_get_mark (self->editor);

  if (lmp_mark_has_box (&mark)) {
    draw_mark (self, canvas, track->id, &mark, TRUE, handles);
  } else if (mark.kind == LMP_MARK_LOST) {
    const LmpMark *last = lmp_track_find_nearest_box (track, mark.frame);
    LmpBoxStyle style = { lmp_colour_for_id (track->id), LMP_STATE_LOST };
    if (last != NULL)
      lmp_canvas_draw_box (canvas, &last->box, &style);
  }
}

static void
draw_trail (const LmpBoxPainter *self, const LmpCanvas *canvas, const LmpTrackMark *now)
{
  const LmpClip *clip = lmp_annotation_get_clip (lmp_editor_get_annotation (self->editor));
  LmpMark later = now->mark;

  while (later.frame > 0) {
    LmpMark earlier = lmp_track_get (now->track, later.frame - 1);
    double age =
        lmp_clip_get_time (clip, now->mark.frame) - lmp_clip_get_time (clip, earlier.frame);

    if (age >= LMP_TRAIL_SECONDS || !lmp_mark_has_box (&earlier))
      break;
    lmp_canvas_draw_trail (canvas, lmp_box_centre_x (&earlier.box), lmp_box_centre_y (&earlier.box),
                           lmp_box_centre_x (&later.box), lmp_box_centre_y (&later.box), age,
                           lmp_colour_for_id (now->track->id));
    later = earlier;
  }
}

void
lmp_box_painter_draw (LmpBoxPainter *self, const LmpCanvas *canvas, const LmpDraft *draft)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (LmpTrackMark));
  const LmpTrack *selected = lmp_editor_get_track (self->editor);

  lmp_annotation_list (annotation, lmp_editor_get_frame (self->editor), LMP_MARKS_WITH_BOX, marks);
  for (guint i = 0; i < marks->len; i++) {
    const LmpTrackMark *each = &g_array_index (marks, LmpTrackMark, i);
    if (lmp_editor_is_hidden (self->editor, each->track->id))
      continue;
    if (self->draws_trails)
      draw_trail (self, canvas, each);
    if (each->track != selected)
      draw_mark (self, canvas, each->track->id, &each->mark, marks->len <= MAX_LABELS, FALSE);
  }
  if (selected != NULL && !lmp_editor_is_hidden (self->editor, selected->id) &&
      (draft == NULL || draft->id == 0))
    draw_selected (self, canvas, selected, draft == NULL);

  if (draft != NULL && draft->id == 0)
    lmp_canvas_draw_box (canvas, &draft->box,
                         &(LmpBoxStyle){ lmp_colour_for_id (lmp_annotation_next_id (annotation)),
                                         .label = _ ("New track") });
  else if (draft != NULL && selected != NULL)
    draw_mark (self, canvas, selected->id, &(LmpMark){ .box = draft->box, .angle = draft->angle },
               TRUE, FALSE);
}
