#include "ui/track/scale.h"

#include <glib/gi18n.h>

#include "ui/annotate/view.h"
#include "ui/picture/ruler.h"

struct _LmpTrackScale {
  GObject parent;

  LmpView *view;
  LmpCalibration live;
  int live_width, live_height; /* of the frame that it was drawn on */

  gboolean is_armed;
  LmpCalibration draft; /* only its line */
  GtkEditable *entry;   /* of the dialog, while that is open */
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LmpTrackScale, lmp_track_scale, G_TYPE_OBJECT)

/* NULL unless a file is open. */
static LmpEditor *
get_editor (LmpTrackScale *self)
{
  LmpView *annotate = lmp_window_get_view (lmp_view_get_window (self->view), "annotate");
  LmpEditor *editor = annotate != NULL ? lmp_annotate_view_get_editor (annotate) : NULL;

  return editor != NULL && lmp_editor_get_document (editor) != NULL ? editor : NULL;
}

static const LmpViewport *
get_viewport (LmpTrackScale *self)
{
  return lmp_picture_get_viewport (lmp_view_get_picture (self->view));
}

/* A camera's new mode may show another part of the scene, so the scale holds only for its own. */
static LmpCalibration
get_calibration (LmpTrackScale *self)
{
  const LmpViewport *viewport = get_viewport (self);

  if (get_editor (self) != NULL)
    return *lmp_annotation_get_calibration (lmp_editor_get_annotation (get_editor (self)));
  return viewport->frame_width == self->live_width && viewport->frame_height == self->live_height
             ? self->live
             : (LmpCalibration){ 0 };
}

void
lmp_track_scale_apply (LmpTrackScale *self, LmpShownTarget *target)
{
  LmpCalibration calibration = get_calibration (self);
  LmpUnits units = lmp_units_new (&calibration, 0, get_viewport (self)->pixel_aspect);
  const LmpClip *clip = lmp_player_get_clip (lmp_view_get_player (self->view));
  gboolean is_slowed = calibration.capture_rate > 0 && clip != NULL && clip->rate > 0;

  lmp_shown_target_set_units (target, &units,
                              is_slowed ? calibration.capture_rate / clip->rate : 1);
}

static void
store (LmpTrackScale *self, const LmpCalibration *line)
{
  LmpCalibration calibration = get_calibration (self);
  LmpEditor *editor = get_editor (self);

  calibration.x1 = line->x1;
  calibration.y1 = line->y1;
  calibration.x2 = line->x2;
  calibration.y2 = line->y2;
  calibration.metres = line->metres;
  if (editor != NULL) {
    lmp_annotation_set_calibration (lmp_editor_edit (editor, _ ("Draw Scale"), 0), &calibration);
    lmp_editor_commit (editor);
  } else {
    self->live = calibration;
    self->live_width = get_viewport (self)->frame_width;
    self->live_height = get_viewport (self)->frame_height;
  }
  g_signal_emit (self, changed_signal, 0);
}

static void
set_armed (LmpTrackScale *self, gboolean armed)
{
  self->is_armed = armed;
  self->draft = (LmpCalibration){ 0 };
  lmp_view_enable_action (self->view, "cancel-scale", armed);
  lmp_view_redraw (self->view);
}

static void
on_typed (GtkEditable *entry, AdwMessageDialog *dialog)
{
  g_autoptr (GError) error = NULL;
  const char *text = gtk_editable_get_text (entry);
  double metres;

  adw_message_dialog_set_response_enabled (dialog, "set",
                                           lmp_parse_typed_length (text, &metres, &error));
  adw_message_dialog_set_body (dialog, error != NULL && *text != '\0'
                                           ? error->message
                                           : _ ("Type the line’s length, such as 1.5 or 30 cm."));
}

static void
on_response (LmpTrackScale *self, const char *response)
{
  if (self->is_armed && g_str_equal (response, "set") &&
      lmp_parse_typed_length (gtk_editable_get_text (self->entry), &self->draft.metres, NULL))
    store (self, &self->draft);
  else if (self->is_armed && g_str_equal (response, "remove"))
    store (self, &(LmpCalibration){ 0 });
  self->entry = NULL;
  set_armed (self, FALSE);
}

static void
ask_length (LmpTrackScale *self)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/app/limpet/Limpet/track/scale-dialog.ui");
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (gtk_builder_get_object (builder, "scale_dialog"));

  self->entry = GTK_EDITABLE (gtk_builder_get_object (builder, "length_entry"));
  on_typed (self->entry, dialog);
  adw_message_dialog_set_response_enabled (dialog, "remove", get_calibration (self).metres > 0);
  g_signal_connect (self->entry, "changed", G_CALLBACK (on_typed), dialog);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_response), self, G_CONNECT_SWAPPED);
  gtk_window_set_transient_for (GTK_WINDOW (dialog), GTK_WINDOW (lmp_view_get_window (self->view)));
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

void
lmp_track_scale_draw (LmpTrackScale *self, const LmpCanvas *canvas)
{
  if (!self->is_armed)
    return;

  LmpCalibration stored = get_calibration (self);
  lmp_ruler_draw_line (canvas, lmp_ruler_has_line (&self->draft) ? &self->draft : &stored);
  lmp_canvas_draw_caption (canvas, _ ("Drag along something whose length you know"));
}

gboolean
lmp_track_scale_pointer (LmpTrackScale *self, const LmpPointer *pointer)
{
  if (!self->is_armed || self->entry != NULL)
    return self->is_armed;

  self->draft = (LmpCalibration){ pointer->start_x, pointer->start_y, pointer->x, pointer->y };
  if (pointer->phase == LMP_POINTER_DRAG_END &&
      lmp_ruler_is_usable (&self->draft, get_viewport (self)))
    ask_length (self);
  else if (pointer->phase != LMP_POINTER_DRAG_BEGIN && pointer->phase != LMP_POINTER_DRAG_UPDATE)
    self->draft = (LmpCalibration){ 0 };
  lmp_view_redraw (self->view);
  return TRUE;
}

static void
begin (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  set_armed (self, TRUE);
}

static void
cancel (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  set_armed (self, FALSE);
}

static void
on_source_changed (LmpTrackScale *self)
{
  self->live = (LmpCalibration){ 0 };
  set_armed (self, FALSE);
}

LmpTrackScale *
lmp_track_scale_new (LmpView *view)
{
  static const GActionEntry entries[] = { { "scale", begin }, { "cancel-scale", cancel } };
  LmpTrackScale *self = g_object_new (LMP_TYPE_TRACK_SCALE, NULL);

  self->view = view;
  g_action_map_add_action_entries (lmp_view_get_actions (view), entries, G_N_ELEMENTS (entries),
                                   self);
  g_signal_connect_object (lmp_view_get_player (view), "source-changed",
                           G_CALLBACK (on_source_changed), self, G_CONNECT_SWAPPED);
  set_armed (self, FALSE);
  return self;
}

static void
lmp_track_scale_class_init (LmpTrackScaleClass *class)
{
  changed_signal = g_signal_new ("changed", LMP_TYPE_TRACK_SCALE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
lmp_track_scale_init (LmpTrackScale *self)
{
}
