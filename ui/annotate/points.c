#include "ui/annotate/points.h"

/* A point that is set beyond the other one takes that away. */
static void
set_in (GSimpleAction *action, GVariant *parameter, gpointer editor)
{
  gint64 first, last, frame = lmp_editor_get_position (editor);

  lmp_editor_get_range (editor, &first, &last);
  lmp_editor_set_range (editor, frame, frame <= last ? last : LMP_LAST_FRAME);
}

static void
set_out (GSimpleAction *action, GVariant *parameter, gpointer editor)
{
  gint64 first, last, frame = lmp_editor_get_position (editor);

  lmp_editor_get_range (editor, &first, &last);
  lmp_editor_set_range (editor, frame >= first ? first : 0, frame);
}

static void
set_to_tracks (GSimpleAction *action, GVariant *parameter, gpointer editor)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (editor);
  g_autoptr (GArray) ids = lmp_editor_list_selected (editor);
  gint64 in = LMP_LAST_FRAME, out = -1, first, last;

  for (guint i = 0; i < ids->len; i++) {
    if (lmp_track_get_span (lmp_annotation_find_track (annotation, g_array_index (ids, guint, i)),
                            &first, &last)) {
      in = MIN (in, first);
      out = MAX (out, last);
    }
  }
  if (in <= out)
    lmp_editor_set_range (editor, in, out);
}

static void
clear (GSimpleAction *action, GVariant *parameter, gpointer editor)
{
  lmp_editor_set_range (editor, 0, LMP_LAST_FRAME);
}

static void
update (LmpEditor *editor)
{
  LmpView *view = lmp_editor_get_view (editor);
  gboolean is_open = lmp_editor_get_document (editor) != NULL;
  gint64 first, last;

  lmp_view_enable_action (view, "set-in", is_open);
  lmp_view_enable_action (view, "set-out", is_open);
  lmp_view_enable_action (view, "points-to-tracks", lmp_editor_get_selected (editor) != 0);
  lmp_view_enable_action (view, "clear-points", lmp_editor_get_range (editor, &first, &last));
}

void
lmp_points_add (LmpEditor *editor)
{
  static const GActionEntry entries[] = {
    { "set-in", set_in },
    { "set-out", set_out },
    { "points-to-tracks", set_to_tracks },
    { "clear-points", clear },
  };

  g_action_map_add_action_entries (lmp_view_get_actions (lmp_editor_get_view (editor)), entries,
                                   G_N_ELEMENTS (entries), editor);
  g_signal_connect (editor, "changed", G_CALLBACK (update), NULL);
}
