#include "ui/annotate/box-tool.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/annotate/placing.h"

/* The knob that turns a box, in pixels of the screen. */
#define KNOB_DISTANCE 22.0
#define KNOB_RADIUS 4.5

static const LmpViewport *
get_viewport (const LmpBoxTool *self)
{
  return lmp_picture_get_viewport (lmp_view_get_picture (lmp_editor_get_view (self->editor)));
}

/* The selected track, unless it is hidden; or 0. */
static guint
get_shown_selection (const LmpBoxTool *self)
{
  guint id = lmp_editor_get_selected (self->editor);

  return lmp_editor_is_hidden (self->editor, id) ? 0 : id;
}

static gboolean
has_handles (const LmpBoxTool *self)
{
  guint id = get_shown_selection (self);
  LmpMark mark = lmp_editor_get_mark (self->editor);

  return id != 0 && !lmp_editor_is_locked (self->editor, id) && lmp_mark_has_box (&mark);
}

/* The knob hangs below the box, clear of its label, unless it would be out of sight there. Returns
 * its side. */
static int
find_knob (const LmpBoxTool *self, const LmpMark *mark, double *x, double *y)
{
  const LmpViewport *viewport = get_viewport (self);
  double distance = KNOB_DISTANCE / lmp_viewport_get_scale (viewport);

  lmp_grip_get_beyond (mark, 1, distance, x, y);
  lmp_viewport_to_widget (viewport, x, y);

  int side =
      lmp_box_contains (&(LmpBox){ 0, 0, viewport->width, viewport->height }, *x, *y) ? 1 : -1;
  lmp_grip_get_beyond (mark, side, distance, x, y);
  return side;
}

static void
draw_knob (const LmpBoxTool *self, const LmpCanvas *canvas, const LmpMark *mark)
{
  cairo_t *cr = canvas->cr;
  double x, y, foot_x, foot_y;

  lmp_grip_get_beyond (mark, find_knob (self, mark, &x, &y),
                       KNOB_RADIUS / lmp_viewport_get_scale (canvas->viewport), &foot_x, &foot_y);
  lmp_viewport_to_widget (canvas->viewport, &x, &y);
  lmp_viewport_to_widget (canvas->viewport, &foot_x, &foot_y);
  cairo_save (cr);
  cairo_new_path (cr);
  cairo_move_to (cr, foot_x, foot_y);
  cairo_line_to (cr, x, y);
  cairo_new_sub_path (cr);
  cairo_arc (cr, x, y, KNOB_RADIUS, 0, 2 * G_PI);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.7);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_fill (cr);
  cairo_restore (cr);
}

/* An LmpCorrection for each selected box that may change, after a drag of @grip. */
static GArray *
drag_selection (const LmpBoxTool *self, LmpGrip grip, double dx, double dy)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  const LmpViewport *viewport = get_viewport (self);
  g_autoptr (GArray) ids = lmp_editor_list_selected (self->editor);
  GArray *corrections = g_array_new (FALSE, FALSE, sizeof (LmpCorrection));

  for (guint i = 0; i < ids->len; i++) {
    guint id = g_array_index (ids, guint, i);
    LmpMark mark = lmp_track_get (lmp_annotation_find_track (annotation, id),
                                  lmp_editor_get_frame (self->editor));

    if (!lmp_mark_has_box (&mark) || lmp_editor_is_locked (self->editor, id) ||
        lmp_editor_is_hidden (self->editor, id))
      continue;
    mark.box = lmp_grip_drag (&mark, grip, dx, dy, viewport->frame_width, viewport->frame_height);
    g_array_append_vals (corrections, &(LmpCorrection){ id, mark }, 1);
  }
  return corrections;
}

static gboolean
is_moving (const LmpBoxTool *self)
{
  return self->state == LMP_TOOL_SHAPING && self->grip.x == 0 && self->grip.y == 0;
}

static void
draw_companions (const LmpBoxTool *self, const LmpCanvas *canvas)
{
  g_autoptr (GArray) moved = drag_selection (self, self->grip, self->dx, self->dy);

  for (guint i = 0; i < moved->len; i++) {
    const LmpCorrection *each = &g_array_index (moved, LmpCorrection, i);

    if (each->id != self->id)
      lmp_canvas_draw_box (
          canvas, &each->mark.box,
          &(LmpBoxStyle){ lmp_colour_for_id (each->id), .faint = TRUE, .angle = each->mark.angle });
  }
}

void
lmp_box_tool_draw (const LmpBoxTool *self, const LmpCanvas *canvas)
{
  LmpDraft draft = { self->id, self->mark.box, self->mark.angle };
  LmpMark selected = lmp_editor_get_mark (self->editor);

  lmp_box_painter_draw (self->painter, canvas, self->state != LMP_TOOL_IDLE ? &draft : NULL);
  if (is_moving (self))
    draw_companions (self, canvas);
  else if (self->state == LMP_TOOL_TURNING)
    draw_knob (self, canvas, &self->mark);
  else if (self->state == LMP_TOOL_IDLE && has_handles (self))
    draw_knob (self, canvas, &selected);
}

static gboolean
is_on_knob (const LmpBoxTool *self, double x, double y, double reach)
{
  LmpMark mark = lmp_editor_get_mark (self->editor);
  double knob_x, knob_y;

  if (!has_handles (self))
    return FALSE;
  find_knob (self, &mark, &knob_x, &knob_y);
  return hypot (x - knob_x, y - knob_y) <= reach;
}

/* The track whose box is at @x, @y, or 0. The selected box's rim wins, and then the smallest box.
 * A locked one counts only @with_locked. */
static guint
hit (const LmpBoxTool *self, double x, double y, double reach, gboolean with_locked, LmpGrip *grip)
{
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (LmpTrackMark));
  double least = INFINITY;
  guint found = 0;

  lmp_annotation_list (lmp_editor_get_annotation (self->editor),
                       lmp_editor_get_frame (self->editor), LMP_MARKS_WITH_BOX, marks);
  *grip = (LmpGrip){ 0 };
  for (guint i = 0; i < marks->len; i++) {
    const LmpMark *mark = &g_array_index (marks, LmpTrackMark, i).mark;
    guint id = g_array_index (marks, LmpTrackMark, i).track->id;

    if (lmp_editor_is_hidden (self->editor, id) ||
        (!with_locked && lmp_editor_is_locked (self->editor, id)))
      continue;
    if (id == lmp_editor_get_selected (self->editor) && lmp_grip_touches (mark, x, y, reach)) {
      *grip = lmp_grip_find (mark, x, y, reach);
      if (grip->x != 0 || grip->y != 0)
        return id;
    }
    if (lmp_grip_touches (mark, x, y, 0) && mark->box.w * mark->box.h < least) {
      least = mark->box.w * mark->box.h;
      found = id;
    }
  }
  return found;
}

/* Decides what a drag from the pointer's start would do. A selected box that is under another one
 * is the one that moves. */
static void
plan_drag (LmpBoxTool *self, double x, double y, const LmpPointer *pointer)
{
  guint selected = get_shown_selection (self);
  LmpMark mark = lmp_editor_get_mark (self->editor);
  gboolean wants_box = (mark.kind == LMP_MARK_LOST || mark.kind == LMP_MARK_NONE) &&
                       !lmp_editor_is_locked (self->editor, selected);

  self->state = LMP_TOOL_DRAWING;
  self->id = 0;
  if (!(pointer->modifiers & GDK_CONTROL_MASK) && is_on_knob (self, x, y, pointer->reach)) {
    self->state = LMP_TOOL_TURNING;
    self->id = selected;
    return;
  }
  if (pointer->modifiers & GDK_SHIFT_MASK)
    return;
  if (selected != 0 && (wants_box || (pointer->modifiers & GDK_CONTROL_MASK))) {
    self->id = selected;
    return;
  }
  self->id = hit (self, x, y, pointer->reach, FALSE, &self->grip);
  if (selected != 0 && lmp_mark_has_box (&mark) && lmp_grip_touches (&mark, x, y, 0))
    self->id = selected;
  if (self->id != 0)
    self->state = LMP_TOOL_SHAPING;
}

static const char *
choose_cursor (const LmpBoxTool *trial)
{
  static const char *const names[3][3] = {
    { "nw-resize", "n-resize", "ne-resize" },
    { "w-resize", "move", "e-resize" },
    { "sw-resize", "s-resize", "se-resize" },
  };
  LmpMark mark = lmp_editor_get_mark (trial->editor);
  LmpGrip facing = lmp_grip_get_facing (&mark, trial->grip);

  if (lmp_editor_is_locked (trial->editor, trial->id))
    return "not-allowed";
  if (trial->state == LMP_TOOL_SHAPING)
    return names[facing.y + 1][(get_viewport (trial)->mirrored ? -facing.x : facing.x) + 1];
  return trial->state == LMP_TOOL_TURNING ? "grab" : NULL;
}

static void
show_cursor (const LmpBoxTool *self, const LmpPointer *pointer)
{
  LmpBoxTool trial = *self;

  plan_drag (&trial, pointer->x, pointer->y, pointer);
  lmp_view_set_cursor (lmp_editor_get_view (self->editor), choose_cursor (&trial));
}

/* Drawing for a track that had no box here may have been meant to start another. */
static void
offer_new_track (const LmpBoxTool *self)
{
  g_autofree char *name = lmp_editor_describe (self->editor, self->id);
  g_autofree char *title = g_markup_printf_escaped (_ ("Added to “%s”"), name);
  AdwToast *toast = adw_toast_new (title);

  adw_toast_set_button_label (toast, _ ("Make It a _New Track"));
  adw_toast_set_action_name (toast, "annotate.detach");
  lmp_editor_add_toast (self->editor, toast);
}

static void
correct_selection (const LmpBoxTool *self, LmpGrip grip, double dx, double dy, gboolean joining)
{
  g_autoptr (GArray) corrections = drag_selection (self, grip, dx, dy);

  lmp_placing_correct_many (self->editor, (LmpCorrection *) corrections->data, corrections->len,
                            joining);
}

static void
finish_drag (const LmpBoxTool *self)
{
  LmpEditor *editor = self->editor;
  LmpMark earlier = lmp_editor_get_mark (editor);

  if (self->mark.box.w < LMP_MIN_SIDE / 2 || self->mark.box.h < LMP_MIN_SIDE / 2)
    return;
  if (self->id == 0) {
    lmp_editor_add_track (editor, &self->mark.box);
  } else if (is_moving (self) && lmp_editor_count_selected (editor) > 1) {
    correct_selection (self, self->grip, self->dx, self->dy, FALSE);
  } else if (self->id == lmp_editor_get_selected (editor) &&
             !lmp_editor_refuse_locked (editor, self->id)) {
    lmp_placing_correct (editor, &self->mark, FALSE);
    if (!lmp_mark_has_box (&earlier))
      offer_new_track (self);
  }
}

static void
begin_drag (LmpBoxTool *self, const LmpPointer *pointer)
{
  LmpEditor *editor = self->editor;

  lmp_editor_set_held (editor, TRUE);
  plan_drag (self, pointer->start_x, pointer->start_y, pointer);
  if (lmp_editor_refuse_locked (editor, self->id)) {
    self->state = LMP_TOOL_IDLE;
  } else if (lmp_editor_is_selected (editor, self->id)) {
    g_autoptr (GArray) ids = lmp_editor_list_selected (editor);

    if (self->id != lmp_editor_get_selected (editor))
      lmp_editor_select_many (editor, ids, self->id);
  } else if (self->id != 0) {
    lmp_editor_select (editor, self->id);
  }
  self->original = lmp_editor_get_mark (editor);
}

static void
follow_drag (LmpBoxTool *self, const LmpPointer *pointer)
{
  const LmpViewport *viewport = get_viewport (self);

  self->dx = pointer->x - pointer->start_x;
  self->dy = pointer->y - pointer->start_y;
  self->mark = self->original;
  if (self->state == LMP_TOOL_DRAWING)
    self->mark = (LmpMark){ .box = pointer->box };
  else if (self->state == LMP_TOOL_TURNING)
    self->mark.angle = lmp_grip_turn (&self->original, pointer->start_x, pointer->start_y,
                                      pointer->x, pointer->y, pointer->modifiers & GDK_SHIFT_MASK);
  else if (self->state == LMP_TOOL_SHAPING)
    self->mark.box = lmp_grip_drag (&self->original, self->grip, self->dx, self->dy,
                                    viewport->frame_width, viewport->frame_height);
}

static void
click (LmpBoxTool *self, const LmpPointer *pointer)
{
  guint id = hit (self, pointer->x, pointer->y, pointer->reach, TRUE, &self->grip);

  if (pointer->modifiers & (GDK_CONTROL_MASK | GDK_SHIFT_MASK))
    lmp_editor_toggle_selected (self->editor, id);
  else if (id != 0 || !is_on_knob (self, pointer->x, pointer->y, pointer->reach))
    lmp_editor_select (self->editor, id);
  show_cursor (self, pointer);
}

void
lmp_box_tool_pointer (LmpBoxTool *self, const LmpPointer *pointer)
{
  switch (pointer->phase) {
  case LMP_POINTER_HOVER:
    if (self->state == LMP_TOOL_IDLE)
      show_cursor (self, pointer);
    return;
  case LMP_POINTER_LEAVE:
    return;
  case LMP_POINTER_CLICK:
    click (self, pointer);
    return;
  case LMP_POINTER_DRAG_BEGIN:
    begin_drag (self, pointer);
    G_GNUC_FALLTHROUGH;
  case LMP_POINTER_DRAG_UPDATE:
    follow_drag (self, pointer);
    break;
  case LMP_POINTER_DRAG_END:
    follow_drag (self, pointer);
    if (self->state != LMP_TOOL_IDLE)
      finish_drag (self);
    G_GNUC_FALLTHROUGH;
  case LMP_POINTER_DRAG_CANCEL:
    self->state = LMP_TOOL_IDLE;
    lmp_editor_set_held (self->editor, FALSE);
  }
  lmp_view_redraw (lmp_editor_get_view (self->editor));
}

void
lmp_box_tool_nudge (LmpBoxTool *self, int dx, int dy, gboolean resizing)
{
  if (lmp_editor_get_track (self->editor) == NULL ||
      lmp_editor_refuse_locked (self->editor, lmp_editor_get_selected (self->editor)))
    return;
  if (get_viewport (self)->mirrored && !resizing)
    dx = -dx;
  correct_selection (self, (LmpGrip){ resizing, resizing }, dx, dy, TRUE);
}
