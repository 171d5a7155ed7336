#include "ui/annotate/motion/form.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/annotation/motion/units.h"
#include "ui/picture/ruler.h"

#define FIRST_WINDOW 7 /* shown until there is a track: the default at 30 frames a second */

typedef struct {
  const char *id;   /* of its entry */
  const char *step; /* of undo */
  gsize offset;     /* in LmpCalibration */
  gboolean (*parse) (const char *text, double *number, GError **error);
} Field;

enum {
  LENGTH,
  ANGLE,
  RATE,
  N_FIELDS
};

static const Field fields[N_FIELDS] = {
  { "length_entry", N_ ("Set Length"), offsetof (LmpCalibration, metres), lmp_parse_typed_length },
  { "axis_entry", N_ ("Turn Axes"), offsetof (LmpCalibration, axis_angle), lmp_parse_typed_number },
  { "rate_entry", N_ ("Set True Rate"), offsetof (LmpCalibration, capture_rate),
    lmp_parse_typed_rate },
};

struct _LmpMotionForm {
  GtkBox parent;

  GtkWidget *entries[N_FIELDS];
  GtkLabel *fault_label;
  GtkSpinButton *window_spin;

  LmpEditor *editor;
  double shown[N_FIELDS]; /* what each entry's text stands for */
  gboolean is_filling;
};

G_DEFINE_FINAL_TYPE (LmpMotionForm, lmp_motion_form, GTK_TYPE_BOX)

/* What is empty or cannot be read is 0, so that no result rests on half of a number. */
static double
read_field (LmpMotionForm *self, guint index, GError **error)
{
  g_autofree char *text =
      g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entries[index]))));
  double number;

  return *text != '\0' && fields[index].parse (text, &number, error) ? number : 0;
}

static void
show_faults (LmpMotionForm *self)
{
  gboolean any = FALSE;

  for (guint i = 0; i < N_FIELDS; i++) {
    g_autoptr (GError) error = NULL;

    read_field (self, i, &error);
    (error != NULL ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (self->entries[i],
                                                                              "error");
    if (error != NULL)
      gtk_label_set_text (self->fault_label, error->message);
    any |= error != NULL;
  }
  gtk_widget_set_visible (GTK_WIDGET (self->fault_label), any);
}

static LmpCalibration
get_calibration (LmpMotionForm *self)
{
  return *lmp_annotation_get_calibration (lmp_editor_get_annotation (self->editor));
}

static void
store (LmpMotionForm *self, const LmpCalibration *calibration, const char *step)
{
  lmp_annotation_set_calibration (lmp_editor_edit_on (self->editor, step, 0), calibration);
  lmp_editor_commit (self->editor);
}

static void
on_typed (GtkWidget *entry, LmpMotionForm *self)
{
  show_faults (self);
  if (self->is_filling || lmp_editor_get_document (self->editor) == NULL)
    return;

  for (guint i = 0; i < N_FIELDS; i++) {
    double number = read_field (self, i, NULL);
    LmpCalibration calibration = get_calibration (self);

    if (entry != self->entries[i] || number == self->shown[i])
      continue;
    self->shown[i] = G_STRUCT_MEMBER (double, &calibration, fields[i].offset) = number;
    store (self, &calibration, _ (fields[i].step));
  }
}

static void
on_activated (LmpMotionForm *self)
{
  lmp_editor_seal (self->editor);
  gtk_widget_grab_focus (GTK_WIDGET (lmp_view_get_picture (lmp_editor_get_view (self->editor))));
}

static void
on_window_changed (LmpMotionForm *self)
{
  if (self->is_filling || lmp_editor_get_document (self->editor) == NULL)
    return;

  LmpCalibration calibration = get_calibration (self);
  calibration.smoothing = gtk_spin_button_get_value_as_int (self->window_spin) | 1;
  store (self, &calibration, _ ("Set Smoothing"));
}

void
lmp_motion_form_show_window (LmpMotionForm *self, int window)
{
  self->is_filling = TRUE;
  if (window != gtk_spin_button_get_value_as_int (self->window_spin))
    gtk_spin_button_set_value (self->window_spin, window);
  self->is_filling = FALSE;
}

static void
update (LmpMotionForm *self)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self->editor);
  if (annotation == NULL)
    return;

  LmpCalibration calibration = get_calibration (self);
  g_autofree char *rate = g_strdup_printf ("%.4g", lmp_annotation_get_clip (annotation)->rate);

  if (g_strcmp0 (rate, gtk_entry_get_placeholder_text (GTK_ENTRY (self->entries[RATE]))) != 0)
    gtk_entry_set_placeholder_text (GTK_ENTRY (self->entries[RATE]), rate);
  self->is_filling = TRUE;
  for (guint i = 0; i < N_FIELDS; i++) {
    double number = G_STRUCT_MEMBER (double, &calibration, fields[i].offset);
    g_autofree char *text = lmp_ruler_format (number);

    if (number != self->shown[i])
      gtk_editable_set_text (GTK_EDITABLE (self->entries[i]), text);
    self->shown[i] = number;
  }
  self->is_filling = FALSE;
  if (calibration.smoothing > 0)
    lmp_motion_form_show_window (self, calibration.smoothing | 1);
}

/* Text that stood for nothing must not stay on into another project. */
static void
forget_texts (LmpMotionForm *self)
{
  for (guint i = 0; i < N_FIELDS; i++)
    self->shown[i] = NAN;
}

void
lmp_motion_form_ask_length (LmpMotionForm *self)
{
  gtk_widget_grab_focus (self->entries[LENGTH]);
}

static void
reset (GSimpleAction *action, GVariant *parameter, gpointer form)
{
  LmpEditor *editor = LMP_MOTION_FORM (form)->editor;

  forget_texts (form);
  lmp_annotation_set_calibration (lmp_editor_edit (editor, _ ("Reset Calibration"), 0),
                                  &(LmpCalibration){ 0 });
  lmp_editor_commit (editor);
}

void
lmp_motion_form_set_editor (LmpMotionForm *self, LmpEditor *editor)
{
  static const GActionEntry entries[] = { { "reset-calibration", reset } };

  self->editor = editor;
  g_action_map_add_action_entries (lmp_view_get_actions (lmp_editor_get_view (editor)), entries,
                                   G_N_ELEMENTS (entries), self);
  g_signal_connect_object (editor, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "replacing", G_CALLBACK (forget_texts), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->window_spin, "value-changed", G_CALLBACK (on_window_changed),
                            self);
  for (guint i = 0; i < N_FIELDS; i++) {
    g_signal_connect (self->entries[i], "changed", G_CALLBACK (on_typed), self);
    g_signal_connect_swapped (self->entries[i], "activate", G_CALLBACK (on_activated), self);
  }
}

static void
lmp_motion_form_class_init (LmpMotionFormClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/motion/form.ui");
  for (guint i = 0; i < N_FIELDS; i++)
    gtk_widget_class_bind_template_child_full (
        widget_class, fields[i].id, FALSE,
        (gssize) (offsetof (LmpMotionForm, entries) + i * sizeof (GtkWidget *)));
  gtk_widget_class_bind_template_child (widget_class, LmpMotionForm, fault_label);
  gtk_widget_class_bind_template_child (widget_class, LmpMotionForm, window_spin);
}

static void
lmp_motion_form_init (LmpMotionForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_spin_button_set_range (self->window_spin, LMP_LEAST_WINDOW, LMP_MOST_WINDOW);
  gtk_spin_button_set_increments (self->window_spin, 2, 10);
  gtk_spin_button_set_value (self->window_spin, FIRST_WINDOW);
}
