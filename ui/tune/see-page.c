#include "ui/tune/see-page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/tune/advice-box.h"
#include "ui/tune/inside/panel.h"
#include "ui/tune/slider.h"

struct _LmpSeePage {
  LmpTunePage parent_instance;

  GtkCheckButton *grouped_check, *raw_check, *heat_check;
  GtkLabel *reason_label, *advice_label, *smoothed_label;
  GtkAdjustment *spatial_radius, *colour_radius;
  GtkDropDown *smoothing;
  GtkWidget *radii, *heat_key;
  LmpInsidePanel *inside_panel;
  LmpTunePage *advice_box;
};

G_DEFINE_FINAL_TYPE (LmpSeePage, lmp_see_page, LMP_TYPE_TUNE_PAGE)

LmpLayers
lmp_see_page_get_layers (LmpSeePage *self)
{
  return (gtk_check_button_get_active (self->grouped_check) ? LMP_LAYER_GROUPED : 0) |
         (gtk_check_button_get_active (self->raw_check) ? LMP_LAYER_RAW : 0) |
         (gtk_check_button_get_active (self->heat_check) ? LMP_LAYER_HEAT : 0) |
         (lmp_inside_panel_shows_feature (self->inside_panel) ? LMP_LAYER_FEATURE : 0);
}

void
lmp_see_page_set_layers (LmpSeePage *self, LmpLayers layers)
{
  gtk_check_button_set_active (self->grouped_check, (layers & LMP_LAYER_GROUPED) != 0);
  gtk_check_button_set_active (self->raw_check, (layers & LMP_LAYER_RAW) != 0);
}

void
lmp_see_page_draw (LmpSeePage *self, const LmpCanvas *canvas, const LmpAnswer *answer,
                   LmpLayers layers)
{
  LmpSliding *slide = lmp_inside_panel_get_slide (self->inside_panel);
  gboolean slides = slide != NULL && answer->inside.map != NULL;

  lmp_tune_draw_answer (canvas, answer, 0, slides ? 0 : layers);
  if (slides)
    lmp_sliding_draw (slide, canvas, answer);
}

static void
on_layer_toggled (LmpSeePage *self)
{
  if (lmp_tune_page_is_listening (self))
    lmp_workbench_set_heat (lmp_tune_page_get_workbench (self),
                            gtk_check_button_get_active (self->heat_check));
}

static void
on_smoothing_changed (LmpSeePage *self)
{
  LmpSmoothOptions options = lmp_smooth_options_default ();

  if (!lmp_tune_page_is_listening (self))
    return;
  options.spatial_radius = lround (gtk_adjustment_get_value (self->spatial_radius));
  options.colour_radius = lround (gtk_adjustment_get_value (self->colour_radius));
  lmp_workbench_set_smoothing (lmp_tune_page_get_workbench (self),
                               gtk_drop_down_get_selected (self->smoothing), &options);
}

static void
show_smoothed (LmpSeePage *self, const LmpAnswer *answer)
{
  if (answer == NULL || answer->smoothed == NULL)
    gtk_label_set_text (self->smoothed_label, "");
  else
    lmp_label_printf (
        self->smoothed_label,
        ngettext ("%u segment in %.0f ms", "%u segments in %.0f ms", answer->segments),
        answer->segments, 1000 * answer->smooth_seconds);
}

static void
show_answer (LmpTunePage *page, const LmpAnswer *answer)
{
  LmpSeePage *self = LMP_SEE_PAGE (page);

  show_smoothed (self, answer);
  if (answer != NULL && answer->question.query.w > 0) {
    g_autofree char *title = lmp_diagnosis_get_title (&answer->diagnosis);
    g_autofree char *advice =
        lmp_diagnosis_explain (&answer->diagnosis, answer->question.settings[0]);

    gtk_label_set_text (self->reason_label, title);
    gtk_label_set_text (self->advice_label, advice);
  } else {
    gtk_label_set_text (self->reason_label, _ ("Why Was It Missed?"));
    gtk_label_set_text (self->advice_label,
                        _ ("Draw a box round an object, click a hit, or press N."));
  }
}

static void
describe_layer (GtkCheckButton *check, const char *label, const char *tooltip)
{
  gtk_check_button_set_label (check, label);
  gtk_widget_set_tooltip_text (GTK_WIDGET (check), tooltip);
}

static void
show_layers (LmpSeePage *self, const LmpQuestion *question)
{
  gboolean is_network = lmp_setting_is_network (question->settings[0]);
  gboolean has_cascade = !is_network || (question->settings[1] != NULL &&
                                         !lmp_setting_is_network (question->settings[1]));

  if (is_network) {
    describe_layer (self->grouped_check, _ ("Objects, with class and score"),
                    _ ("What reaches the minimum score"));
    describe_layer (self->raw_check, _ ("Weak ones"),
                    _ ("What the network sees with a lower score"));
  } else {
    describe_layer (
        self->grouped_check, _ ("Objects, with hits and score"),
        _ ("Each group of raw hits: how many they are, and the best sum of the last stage"));
    describe_layer (self->raw_check, _ ("Raw hits"), _ ("Every window that passed all stages"));
  }
  gtk_widget_set_visible (GTK_WIDGET (self->inside_panel), !is_network);
  gtk_widget_set_visible (GTK_WIDGET (self->heat_check), has_cascade);
  gtk_widget_set_visible (self->heat_key, has_cascade && question->heat);
}

static void
show_question (LmpTunePage *page, const LmpQuestion *question)
{
  LmpSeePage *self = LMP_SEE_PAGE (page);

  show_layers (self, question);
  gtk_check_button_set_active (self->heat_check, question->heat);
  gtk_drop_down_set_selected (self->smoothing, question->smoothing);
  gtk_adjustment_set_value (self->spatial_radius, question->smooth.spatial_radius);
  gtk_adjustment_set_value (self->colour_radius, question->smooth.colour_radius);
  gtk_widget_set_sensitive (self->radii, question->smoothing != LMP_SMOOTHING_OFF);
  lmp_view_enable_action (lmp_tune_page_get_view (self), "clear-query", question->query.w > 0);
}

static void
clear_query (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  lmp_workbench_set_query (lmp_tune_page_get_workbench (page), &(LmpBox){ 0 });
}

static void
attached (LmpTunePage *page, LmpWorkbench *workbench)
{
  lmp_tune_page_attach (LMP_TUNE_PAGE (LMP_SEE_PAGE (page)->inside_panel), workbench);
  lmp_tune_page_attach (LMP_SEE_PAGE (page)->advice_box, workbench);
}

static void
lmp_see_page_class_init (LmpSeePageClass *class)
{
  static const GActionEntry actions[] = {
    { "clear-query", clear_query },
    { NULL },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  LmpTunePageClass *page_class = LMP_TUNE_PAGE_CLASS (class);

  page_class->actions = actions;
  page_class->attached = attached;
  page_class->changed = show_question;
  page_class->answered = show_answer;

  g_type_ensure (LMP_TYPE_INSIDE_PANEL);
  g_type_ensure (LMP_TYPE_ADVICE_BOX);
  g_type_ensure (LMP_TYPE_SLIDER);
  gtk_widget_class_set_template_from_resource (widget_class, LMP_TUNE_RESOURCE ("see-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, grouped_check);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, raw_check);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, heat_check);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, reason_label);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, advice_label);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, advice_box);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, smoothed_label);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, spatial_radius);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, colour_radius);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, smoothing);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, radii);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, inside_panel);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, heat_key);
  gtk_widget_class_bind_template_callback (widget_class, on_layer_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_smoothing_changed);
}

static void
lmp_see_page_init (LmpSeePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
