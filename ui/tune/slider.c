#include "ui/tune/slider.h"

#include "ui/tune/page.h"

enum {
  PROP_TITLE = 1,
  PROP_HELP,
  PROP_ZERO,
  PROP_ADJUSTMENT,
  PROP_DIGITS,
};

struct _LmpSlider {
  GtkBox parent_instance;

  GtkLabel *title_label, *help_label;
  GtkSpinButton *field;
  GtkRange *scale;
  char *zero;
};

G_DEFINE_FINAL_TYPE (LmpSlider, lmp_slider, GTK_TYPE_BOX)

static gboolean
on_output (LmpSlider *self)
{
  if (self->zero == NULL || gtk_spin_button_get_value (self->field) != 0)
    return FALSE;
  gtk_editable_set_text (GTK_EDITABLE (self->field), self->zero);
  return TRUE;
}

static int
on_input (LmpSlider *self, double *value)
{
  *value = 0;
  return g_strcmp0 (self->zero, gtk_editable_get_text (GTK_EDITABLE (self->field))) == 0;
}

/* The wheel scrolls the panel, and never changes a value that happens to pass under it. */
static void
ignore_wheel (gpointer widget)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

    if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
      gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (controller),
                                                  GTK_PHASE_NONE);
  }
}

static void
lmp_slider_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  LmpSlider *self = LMP_SLIDER (object);

  switch (id) {
  case PROP_TITLE:
    gtk_label_set_text (self->title_label, g_value_get_string (value));
    break;
  case PROP_HELP:
    gtk_label_set_text (self->help_label, g_value_get_string (value));
    break;
  case PROP_ZERO:
    g_free (self->zero);
    self->zero = g_value_dup_string (value);
    on_output (self);
    break;
  case PROP_ADJUSTMENT:
    gtk_range_set_adjustment (self->scale, g_value_get_object (value));
    gtk_spin_button_set_adjustment (self->field, g_value_get_object (value));
    break;
  case PROP_DIGITS:
    gtk_range_set_round_digits (self->scale, g_value_get_int (value));
    gtk_spin_button_set_digits (self->field, g_value_get_int (value));
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
lmp_slider_finalize (GObject *object)
{
  g_free (LMP_SLIDER (object)->zero);
  G_OBJECT_CLASS (lmp_slider_parent_class)->finalize (object);
}

static void
lmp_slider_class_init (LmpSliderClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  const GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;
  GParamSpec *properties[] = {
    [PROP_TITLE] = g_param_spec_string ("title", NULL, NULL, NULL, flags),
    [PROP_HELP] = g_param_spec_string ("help", NULL, NULL, NULL, flags),
    [PROP_ZERO] = g_param_spec_string ("zero", NULL, NULL, NULL, flags),
    [PROP_ADJUSTMENT] = g_param_spec_object ("adjustment", NULL, NULL, GTK_TYPE_ADJUSTMENT, flags),
    [PROP_DIGITS] = g_param_spec_int ("digits", NULL, NULL, 0, DBL_DIG, 0, flags),
  };

  object_class->set_property = lmp_slider_set_property;
  object_class->finalize = lmp_slider_finalize;
  for (guint id = 1; id < G_N_ELEMENTS (properties); id++)
    g_object_class_install_property (object_class, id, properties[id]);

  gtk_widget_class_set_template_from_resource (widget_class, LMP_TUNE_RESOURCE ("slider.ui"));
  gtk_widget_class_bind_template_child (widget_class, LmpSlider, title_label);
  gtk_widget_class_bind_template_child (widget_class, LmpSlider, help_label);
  gtk_widget_class_bind_template_child (widget_class, LmpSlider, field);
  gtk_widget_class_bind_template_child (widget_class, LmpSlider, scale);
  gtk_widget_class_bind_template_callback (widget_class, on_output);
  gtk_widget_class_bind_template_callback (widget_class, on_input);
}

static void
lmp_slider_init (LmpSlider *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ignore_wheel (self->scale);
  ignore_wheel (self->field);
}
