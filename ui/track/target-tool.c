#include "ui/track/target-tool.h"

#include "core/jobs/live/commands/targets.h"
#include "core/jobs/motion/marker.h"
#include "ui/shell/window.h"
#include "ui/track/project-boxes.h"

static LmpPlayer *
get_player (const LmpTargetTool *self)
{
  return lmp_view_get_player (self->view);
}

/* The smallest box at the point wins, so that one inside another can be reached. */
static guint
find_target_at (LmpTargetTool *self, const LmpPointer *pointer)
{
  double least = G_MAXDOUBLE, reach = pointer->reach;
  guint id = 0;

  for (guint i = 0; i < lmp_target_list_count (self->list); i++) {
    const LmpBox *box = &lmp_shown_target_get_result (lmp_target_list_get (self->list, i))->box;
    LmpBox near = { box->x - reach, box->y - reach, box->w + 2 * reach, box->h + 2 * reach };
    if (box->w > 0 && box->w * box->h < least && lmp_box_contains (&near, pointer->x, pointer->y)) {
      least = box->w * box->h;
      id = lmp_target_list_get_id (self->list, i);
    }
  }
  return id;
}

static void
place_drawn_box (LmpTargetTool *self)
{
  LmpFrame *frame = lmp_player_get_update (get_player (self))->frame;
  g_autoptr (GError) error = NULL;

  if (lmp_tracker_check_box (&self->drawn, frame->width, frame->height, &error))
    lmp_session_place (lmp_player_get_session (get_player (self)), frame, self->correcting,
                       &self->drawn);
  else
    lmp_window_toast (lmp_view_get_window (self->view), "%s", error->message);
}

/* A click beside a target that the user has drawn or chosen is meant to deselect it. With Shift it
 * corrects that target. */
static gboolean
mark (LmpTargetTool *self, const LmpPointer *pointer)
{
  LmpUpdate *update = lmp_player_get_update (get_player (self));

  if ((lmp_player_get_selected (get_player (self)) != 0 && !self->is_marking &&
       self->correcting == 0) ||
      update == NULL || !lmp_marker_find (update->frame, pointer->x, pointer->y, &self->drawn))
    return FALSE;
  place_drawn_box (self);
  return TRUE;
}

static void
click (LmpTargetTool *self, const LmpPointer *pointer)
{
  guint target = find_target_at (self, pointer);
  guint track = target == 0 ? lmp_project_boxes_find (self->link, pointer) : 0;

  self->is_marking = target == 0 && track == 0 && mark (self, pointer);
  if (!self->is_marking)
    lmp_player_set_selected (get_player (self), target);
  if (track != 0) {
    lmp_removal_finish (self->removal);
    lmp_project_boxes_follow (self->link, track);
  }
}

void
lmp_target_tool_pointer (LmpTargetTool *self, const LmpPointer *pointer)
{
  self->is_marking &= pointer->phase == LMP_POINTER_CLICK;
  self->drawing =
      pointer->phase == LMP_POINTER_DRAG_BEGIN || pointer->phase == LMP_POINTER_DRAG_UPDATE;
  self->drawn = pointer->box;
  self->correcting =
      pointer->modifiers & GDK_SHIFT_MASK ? lmp_player_get_selected (get_player (self)) : 0;
  if (pointer->phase == LMP_POINTER_DRAG_END)
    place_drawn_box (self);
  else if (pointer->phase == LMP_POINTER_CLICK)
    click (self, pointer);
  lmp_view_redraw (self->view);
}

void
lmp_target_tool_draw (const LmpTargetTool *self, const LmpCanvas *canvas)
{
  if (self->drawing) {
    g_autofree char *size = g_strdup_printf ("%.0f × %.0f", self->drawn.w, self->drawn.h);
    LmpBoxStyle style = {
      .colour = self->correcting != 0 ? lmp_colour_for_id (self->correcting) : NULL,
      .label = size,
    };
    lmp_canvas_draw_box (canvas, &self->drawn, &style);
  }
}
