#include "ui/annotate/box-tool.h"

#include <glib/gi18n.h>
#include <math.h>

#define MIN_SIDE 2.0
static GArray *
list_boxes (const LmpBoxTool *self)
{
  GArray *marks = g_array_new (FALSE, FALSE, sizeof (LmpTrackMark));

  lmp_annotation_list (lmp_editor_get_annotation (self->editor),
                       lmp_editor_get_frame (self->editor), LMP_MARKS_WITH_BOX, marks);
  return marks;
}

void
lmp_box_tool_draw (const LmpBoxTool *self, const LmpCanvas *canvas)
{
  LmpDraft draft = { self->id, self->box };

  lmp_box_painter_draw (self->painter, canvas, self->state != LMP_TOOL_IDLE ? &draft : NULL);
}

/* The sides of a small box give way, so that its middle can still be taken hold of. */
static int
find_side (double at, double start, double length, double reach)
{
  double inside = fmin (reach, length / 4);

  return at < start + inside ? -1 : at > start + length - inside;
}

/* The track whose box is at @x, @y, or 0. The selected box's rim wins, and then the smallest box.
 */
static guint
hit (const LmpBoxTool *self, double x, double y, double reach, LmpGrip *grip)
{
  g_autoptr (GArray) marks = list_boxes (self);
  double least = INFINITY;
  guint id = 0;

  *grip = (LmpGrip){ 0 };
  for (guint i = 0; i < marks->len; i++) {
    const LmpTrackMark *each = &g_array_index (marks, LmpTrackMark, i);
    const LmpBox *b = &each->mark.box;
    LmpBox around = { b->x - reach, b->y - reach, b->w + 2 * reach, b->h + 2 * reach };

    if (each->track->id == lmp_editor_get_selected (self->editor) &&
        lmp_box_contains (&around, x, y)) {
      *grip = (LmpGrip){ find_side (x, b->x, b->w, reach), find_side (y, b->y, b->h, reach) };
      if (grip->x != 0 || grip->y != 0)
        return each->track->id;
    }
    if (lmp_box_contains (b, x, y) && b->w * b->h < least) {
      least = b->w * b->h;
      id = each->track->id;
    }
  }
  return id;
}

/* Decides what a drag from the pointer's start would do. A selected box that is under another one
 * is the one that moves. */
static void
plan_drag (LmpBoxTool *self, double x, double y, const LmpPointer *pointer)
{
  guint selected = lmp_editor_get_selected (self->editor);
  LmpMark mark = lmp_editor_get_mark (self->editor);
  gboolean wants_box = mark.kind == LMP_MARK_LOST || mark.kind == LMP_MARK_NONE;

  self->state = LMP_TOOL_DRAWING;
  self->id = 0;
  if (pointer->modifiers & GDK_SHIFT_MASK)
    return;
  if (selected != 0 && (wants_box || (pointer->modifiers & GDK_CONTROL_MASK))) {
    self->id = selected;
    return;
  }
  self->id = hit (self, x, y, pointer->reach, &self->grip);
  if (lmp_mark_has_box (&mark) && lmp_box_contains (&mark.box, x, y))
    self->id = selected;
  if (self->id != 0)
    self->state = LMP_TOOL_SHAPING;
}

static const LmpViewport *
get_viewport (const LmpBoxTool *self)
{
  return lmp_picture_get_viewport (lmp_view_get_picture (lmp_editor_get_view (self->editor)));
}

static void
show_cursor (const LmpBoxTool *self, const LmpPointer *pointer)
{
  static const char *const names[3][3] = {
    { "nw-resize", "n-resize", "ne-resize" },
    { "w-resize", "move", "e-resize" },
    { "sw-resize", "s-resize", "se-resize" },
  };
  LmpBoxTool trial = *self;

  plan_drag (&trial, pointer->x, pointer->y, pointer);
  int column = get_viewport (self)->mirrored ? -trial.grip.x : trial.grip.x;
  lmp_view_set_cursor (lmp_editor_get_view (self->editor), trial.state == LMP_TOOL_SHAPING
                                                               ? names[trial.grip.y + 1][column + 1]
                                                               : NULL);
}

/* Moves one side by @shift, no further than the picture's edge, or than it is already. */
static void
move_side (double *start, double *length, int side, double shift, int limit)
{
  double low = *start, high = *start + *length;

  if (side < 0)
    low = CLAMP (low + shift, fmin (0, low), high - MIN_SIDE);
  else if (side > 0)
    high = CLAMP (high + shift, low + MIN_SIDE, fmax (limit, high));
  *start = low;
  *length = high - low;
}

static LmpBox
reshape (const LmpBoxTool *self, LmpBox box, LmpGrip grip, double dx, double dy)
{
  const LmpViewport *viewport = get_viewport (self);

  if (grip.x == 0 && grip.y == 0) {
    /* It may hang over the edge, as an object that is leaving does, but not vanish. */
    box.x = CLAMP (box.x + dx, MIN_SIDE - box.w, viewport->frame_width - MIN_SIDE);
    box.y = CLAMP (box.y + dy, MIN_SIDE - box.h, viewport->frame_height - MIN_SIDE);
    return lmp_box_clip (&box, viewport->frame_width, viewport->frame_height);
  }
  move_side (&box.x, &box.w, grip.x, dx, viewport->frame_width);
  move_side (&box.y, &box.h, grip.y, dy, viewport->frame_height);
  return box;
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
finish_drag (const LmpBoxTool *self)
{
  LmpEditor *editor = self->editor;
  LmpMark earlier = lmp_editor_get_mark (editor);

  if (self->box.w < MIN_SIDE / 2 || self->box.h < MIN_SIDE / 2)
    return;
  if (self->id == 0) {
    lmp_editor_add_track (editor, &self->box);
  } else if (self->id == lmp_editor_get_selected (editor)) {
    lmp_annotation_place (lmp_editor_edit (editor, lmp_correction_label (), self->id), self->id,
                          earlier.frame, &self->box);
    lmp_editor_commit (editor);
    if (!lmp_mark_has_box (&earlier))
      offer_new_track (self);
  }
}

static void
follow_drag (LmpBoxTool *self, const LmpPointer *pointer)
{
  if (self->state == LMP_TOOL_DRAWING)
    self->box = pointer->box;
  else
    self->box = reshape (self, self->original, self->grip, pointer->x - pointer->start_x,
                         pointer->y - pointer->start_y);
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
    lmp_editor_select (self->editor,
                       hit (self, pointer->x, pointer->y, pointer->reach, &self->grip));
    show_cursor (self, pointer);
    return;
  case LMP_POINTER_DRAG_BEGIN:
    lmp_editor_set_held (self->editor, TRUE);
    plan_drag (self, pointer->start_x, pointer->start_y, pointer);
    if (self->id != 0 && self->id != lmp_editor_get_selected (self->editor))
      lmp_editor_select (self->editor, self->id);
    self->original = lmp_editor_get_mark (self->editor).box;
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
  LmpMark mark = lmp_editor_get_mark (self->editor);
  guint id = lmp_editor_get_selected (self->editor);

  if (!lmp_mark_has_box (&mark))
    return;
  if (get_viewport (self)->mirrored && !resizing)
    dx = -dx;

  LmpBox box = reshape (self, mark.box, (LmpGrip){ resizing, resizing }, dx, dy);
  lmp_editor_seek (self->editor, mark.frame);
  lmp_annotation_place (lmp_editor_edit_on (self->editor, lmp_correction_label (), id), id,
                        mark.frame, &box);
  lmp_editor_commit (self->editor);
}
