#include "ui/track/project-boxes.h"

/* With more boxes than this on show, their names would hide the picture. */
#define MAX_LABELS 12

void
lmp_project_boxes_draw (LmpProjectLink *link, const LmpCanvas *canvas)
{
  g_autoptr (GArray) marks = lmp_project_link_list_others (link);

  for (guint i = 0; i < marks->len; i++) {
    const LmpTrackMark *each = &g_array_index (marks, LmpTrackMark, i);
    g_autofree char *name =
        lmp_editor_describe (lmp_project_link_get_editor (link), each->track->id);
    LmpBoxStyle style = {
      .colour = lmp_colour_for_id (each->track->id),
      .faint = TRUE,
      .angle = each->mark.angle,
      .label = marks->len <= MAX_LABELS ? name : NULL,
    };

    lmp_canvas_draw_box (canvas, &each->mark.box, &style);
  }
}

static gboolean
check_box (LmpEditor *editor, const LmpBox *box, GError **error)
{
  const LmpUpdate *update =
      lmp_player_get_update (lmp_view_get_player (lmp_editor_get_view (editor)));

  return lmp_tracker_check_box (box, update->frame->width, update->frame->height, error);
}

static GArray *
list_followable (LmpProjectLink *link)
{
  LmpEditor *editor = lmp_project_link_get_editor (link);
  GArray *marks = lmp_project_link_list_others (link);

  for (guint i = marks->len; i-- > 0;) {
    const LmpTrackMark *each = &g_array_index (marks, LmpTrackMark, i);

    if (lmp_editor_is_locked (editor, each->track->id) ||
        !check_box (editor, &each->mark.box, NULL))
      g_array_remove_index (marks, i);
  }
  return marks;
}

gboolean
lmp_project_boxes_can_follow (LmpProjectLink *link)
{
  g_autoptr (GArray) marks = list_followable (link);

  return marks->len > 0;
}

void
lmp_project_boxes_follow_all (LmpProjectLink *link)
{
  g_autoptr (GArray) marks = list_followable (link);

  for (guint i = 0; i < marks->len; i++)
    lmp_project_link_follow (link, g_array_index (marks, LmpTrackMark, i).track);
}

guint
lmp_project_boxes_find (LmpProjectLink *link, const LmpPointer *pointer)
{
  g_autoptr (GArray) marks = lmp_project_link_list_others (link);
  double least = G_MAXDOUBLE;
  guint id = 0;

  for (guint i = 0; i < marks->len; i++) {
    const LmpTrackMark *each = &g_array_index (marks, LmpTrackMark, i);
    LmpBox hull = lmp_box_hull (&each->mark.box, each->mark.angle);

    if (hull.w * hull.h < least && lmp_box_contains (&hull, pointer->x, pointer->y)) {
      least = hull.w * hull.h;
      id = each->track->id;
    }
  }
  return id;
}

void
lmp_project_boxes_follow (LmpProjectLink *link, guint id)
{
  LmpEditor *editor = lmp_project_link_get_editor (link);
  const LmpTrack *track = lmp_annotation_find_track (lmp_editor_get_annotation (editor), id);
  LmpMark mark = lmp_track_get (track, lmp_editor_get_frame (editor));
  g_autoptr (GError) error = NULL;

  if (lmp_editor_refuse_locked (editor, id))
    return;
  if (check_box (editor, &mark.box, &error))
    lmp_project_link_follow (link, track);
  else
    lmp_window_toast (lmp_editor_get_window (editor), "%s", error->message);
}
