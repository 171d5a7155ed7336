#include "ui/tune/large-figure.h"

#include "ui/tune/page.h"

struct _LmpLargeFigure {
  GtkBox parent_instance;

  GtkLabel *large_title, *large_caption;
  GtkToggleButton *alone_button;
  AdwBin *large_bin;

  LmpFigure *figure; /* its large copy holds it */
  GBindingGroup *bindings;
  GSignalGroup *place_signals;
};

G_DEFINE_FINAL_TYPE (LmpLargeFigure, lmp_large_figure, GTK_TYPE_BOX)

static GParamSpec *alone_property;

/* Of figures that share a place, the one that is chosen there is the one to show. */
static void
on_other_chosen (LmpLargeFigure *self, GParamSpec *pspec, GtkStack *stack)
{
  GtkWidget *chosen = gtk_stack_get_visible_child (stack);

  if (LMP_IS_FIGURE (chosen))
    lmp_large_figure_set (self, LMP_FIGURE (chosen));
}

void
lmp_large_figure_set (LmpLargeFigure *self, LmpFigure *figure)
{
  if (figure == self->figure)
    return;
  self->figure = figure;

  GtkWidget *place = figure != NULL ? gtk_widget_get_parent (GTK_WIDGET (figure)) : NULL;
  g_signal_group_set_target (self->place_signals, GTK_IS_STACK (place) ? place : NULL);
  g_binding_group_set_source (self->bindings, figure);
  gtk_widget_set_visible (GTK_WIDGET (self), figure != NULL);
  adw_bin_set_child (self->large_bin, figure != NULL ? lmp_figure_new_large (figure) : NULL);
}

LmpFigure *
lmp_large_figure_get (LmpLargeFigure *self)
{
  return self->figure;
}

gboolean
lmp_large_figure_is_alone (LmpLargeFigure *self)
{
  return gtk_widget_get_visible (GTK_WIDGET (self)) &&
         gtk_toggle_button_get_active (self->alone_button);
}

static void
on_alone_toggled (GObject *self)
{
  g_object_notify_by_pspec (self, alone_property);
}

static void
on_caption_changed (GtkLabel *label)
{
  gtk_widget_set_visible (GTK_WIDGET (label), *gtk_label_get_text (label) != '\0');
}

static void
lmp_large_figure_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value,
                       gtk_toggle_button_get_active (LMP_LARGE_FIGURE (object)->alone_button));
}

static void
lmp_large_figure_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  gtk_toggle_button_set_active (LMP_LARGE_FIGURE (object)->alone_button,
                                g_value_get_boolean (value));
}

static void
lmp_large_figure_dispose (GObject *object)
{
  g_clear_object (&LMP_LARGE_FIGURE (object)->bindings);
  g_clear_object (&LMP_LARGE_FIGURE (object)->place_signals);
  G_OBJECT_CLASS (lmp_large_figure_parent_class)->dispose (object);
}

static void
lmp_large_figure_class_init (LmpLargeFigureClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  object_class->get_property = lmp_large_figure_get_property;
  object_class->set_property = lmp_large_figure_set_property;
  object_class->dispose = lmp_large_figure_dispose;
  alone_property =
      g_param_spec_boolean ("alone", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, alone_property);

  gtk_widget_class_set_template_from_resource (widget_class, LMP_TUNE_RESOURCE ("large-figure.ui"));
  gtk_widget_class_bind_template_child (widget_class, LmpLargeFigure, large_title);
  gtk_widget_class_bind_template_child (widget_class, LmpLargeFigure, large_caption);
  gtk_widget_class_bind_template_child (widget_class, LmpLargeFigure, alone_button);
  gtk_widget_class_bind_template_child (widget_class, LmpLargeFigure, large_bin);
  gtk_widget_class_bind_template_callback (widget_class, on_alone_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_caption_changed);
}

static void
lmp_large_figure_init (LmpLargeFigure *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->place_signals = g_signal_group_new (GTK_TYPE_STACK);
  g_signal_group_connect_swapped (self->place_signals, "notify::visible-child",
                                  G_CALLBACK (on_other_chosen), self);
  self->bindings = g_binding_group_new ();
  g_binding_group_bind (self->bindings, "title", self->large_title, "label", 0);
  g_binding_group_bind (self->bindings, "caption", self->large_caption, "label", 0);
}
