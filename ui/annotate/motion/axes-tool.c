#include "ui/annotate/motion/axes-tool.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/picture/ruler.h"

#define LEAST_AIM 3 /* reaches; a shorter drag from the origin gives no direction */

static const LmpCalibration *
get_stored (const LmpAxesTool *self)
{
  return lmp_annotation_get_calibration (lmp_editor_get_annotation (self->editor));
}

static const LmpViewport *
get_viewport (const LmpAxesTool *self)
{
  return lmp_picture_get_viewport (lmp_view_get_picture (lmp_editor_get_view (self->editor)));
}

void
lmp_axes_tool_draw (const LmpAxesTool *self, const LmpCanvas *canvas)
{
  const LmpCalibration *shown = self->held != LMP_AXES_NOTHING ? &self->draft : get_stored (self);

  lmp_ruler_draw_line (canvas, shown);
  lmp_ruler_draw_axes (canvas, shown);
  if (self->armed == LMP_AXES_NEW_LINE)
    lmp_canvas_draw_caption (canvas, _ ("Drag along something whose length you know"));
  else if (self->armed == LMP_AXES_NEW_AXES)
    lmp_canvas_draw_caption (canvas, _ ("Click the origin, or drag from it along the x axis"));
}

static LmpAxesPart
find_part (const LmpAxesTool *self, double x, double y, double reach)
{
  const LmpCalibration *stored = get_stored (self);
  gboolean has_line = lmp_ruler_has_line (stored);
  double tip_x, tip_y;

  lmp_ruler_get_tip (stored, get_viewport (self), &tip_x, &tip_y);
  if (stored->has_origin && hypot (x - stored->origin_x, y - stored->origin_y) <= reach)
    return LMP_AXES_ORIGIN;
  if (has_line && hypot (x - stored->x1, y - stored->y1) <= reach)
    return LMP_AXES_LINE_START;
  if (has_line && hypot (x - stored->x2, y - stored->y2) <= reach)
    return LMP_AXES_LINE_END;
  if (stored->has_origin && hypot (x - tip_x, y - tip_y) <= reach)
    return LMP_AXES_TIP;
  return LMP_AXES_NOTHING;
}

static void
aim_axes (LmpAxesTool *self, const LmpPointer *pointer)
{
  double across = (pointer->x - self->draft.origin_x) * get_viewport (self)->pixel_aspect;
  double down = pointer->y - self->draft.origin_y;

  if (hypot (across, down) >= LEAST_AIM * pointer->reach)
    self->draft.axis_angle = round (atan2 (down, across) * 1800 / G_PI) / 10;
}

static void
follow (LmpAxesTool *self, const LmpPointer *pointer)
{
  LmpCalibration *draft = &self->draft;
  double dx = pointer->x - pointer->start_x, dy = pointer->y - pointer->start_y;

  *draft = *get_stored (self);
  switch (self->held) {
  case LMP_AXES_NEW_LINE:
    /* The old length was that of something else. */
    draft->metres = lmp_ruler_has_line (draft) ? 0 : draft->metres;
    draft->x1 = pointer->start_x;
    draft->y1 = pointer->start_y;
    draft->x2 = pointer->x;
    draft->y2 = pointer->y;
    break;
  case LMP_AXES_LINE_START:
    draft->x1 += dx;
    draft->y1 += dy;
    break;
  case LMP_AXES_LINE_END:
    draft->x2 += dx;
    draft->y2 += dy;
    break;
  case LMP_AXES_ORIGIN:
    draft->origin_x += dx;
    draft->origin_y += dy;
    break;
  case LMP_AXES_NEW_AXES:
    draft->has_origin = TRUE;
    draft->origin_x = pointer->start_x;
    draft->origin_y = pointer->start_y;
    G_GNUC_FALLTHROUGH;
  default:
    aim_axes (self, pointer);
  }
}

static void
finish (LmpAxesTool *self)
{
  gboolean is_line = self->held == LMP_AXES_NEW_LINE || self->held == LMP_AXES_LINE_START ||
                     self->held == LMP_AXES_LINE_END;

  self->held = LMP_AXES_NOTHING;
  if (is_line && !lmp_ruler_is_usable (&self->draft, get_viewport (self)))
    return;
  self->armed = LMP_AXES_NOTHING;
  lmp_annotation_set_calibration (
      lmp_editor_edit (self->editor, is_line ? _ ("Draw Scale") : _ ("Place Axes"), 0),
      &self->draft);
  lmp_editor_commit (self->editor);
}

gboolean
lmp_axes_tool_pointer (LmpAxesTool *self, const LmpPointer *pointer, gboolean is_on_box)
{
  LmpView *view = lmp_editor_get_view (self->editor);
  LmpPointerPhase phase = pointer->phase;

  if (phase == LMP_POINTER_LEAVE)
    return FALSE;
  if (phase == LMP_POINTER_HOVER) {
    gboolean is_on_part =
        !is_on_box && find_part (self, pointer->x, pointer->y, pointer->reach) != LMP_AXES_NOTHING;

    if (self->armed == LMP_AXES_NOTHING && !is_on_part)
      return FALSE;
    lmp_view_set_cursor (view, self->armed == LMP_AXES_NOTHING ? "move" : NULL);
    return TRUE;
  }

  if (phase == LMP_POINTER_CLICK || phase == LMP_POINTER_DRAG_BEGIN)
    self->held = self->armed;
  if (phase == LMP_POINTER_DRAG_BEGIN && self->held == LMP_AXES_NOTHING && !is_on_box)
    self->held = find_part (self, pointer->start_x, pointer->start_y, pointer->reach);
  if (self->held == LMP_AXES_NOTHING)
    return FALSE;

  follow (self, pointer);
  if (phase == LMP_POINTER_CLICK || phase == LMP_POINTER_DRAG_END)
    finish (self);
  else if (phase == LMP_POINTER_DRAG_CANCEL)
    self->held = LMP_AXES_NOTHING;
  lmp_view_redraw (view);
  return TRUE;
}
