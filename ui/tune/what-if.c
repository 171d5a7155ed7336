#include "ui/tune/what-if.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/tune/slider.h"

#define FULL_TURN 360

struct _LmpWhatIf {
  LmpTunePage parent_instance;

  GtkWidget *what_if_expander, *stages_slider;
  GtkAdjustment *angle, *dimming, *blur, *stages;
  GtkCheckButton *equalise_check;
};

G_DEFINE_FINAL_TYPE (LmpWhatIf, lmp_what_if, LMP_TYPE_TUNE_PAGE)

char *
lmp_what_if_describe (const LmpQuestion *question, int side)
{
  const LmpAlteration *alteration = &question->alteration;
  const LmpSetting *setting = question->settings[side];
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  if (alteration->angle != 0)
    g_ptr_array_add (parts, g_strdup_printf (_ ("Turned by %.0f°"), alteration->angle));
  if (alteration->dimming > 0)
    g_ptr_array_add (parts, g_strdup_printf (_ ("Dimmed by %.0f%%"), 100 * alteration->dimming));
  if (alteration->blur > 0)
    g_ptr_array_add (parts, g_strdup_printf (_ ("Blurred by %.1f px"), alteration->blur));
  if (alteration->equalise)
    g_ptr_array_add (parts, g_strdup (_ ("Equalised")));
  if (setting != NULL && setting->cascade != NULL &&
      lmp_setting_is_cut_by (setting, question->stop_after[side]))
    g_ptr_array_add (parts,
                     g_strdup_printf (_ ("Stopped after stage %d of %d"),
                                      question->stop_after[side], setting->cascade->n_stages));
  return parts->len > 0 ? g_strjoinv (" · ", (char **) parts->pdata) : NULL;
}

static void
on_picture_changed (LmpWhatIf *self)
{
  if (!lmp_tune_page_is_listening (self))
    return;

  LmpAlteration alteration = {
    .blur = round (10 * gtk_adjustment_get_value (self->blur)) / 10,
    .dimming = round (gtk_adjustment_get_value (self->dimming)) / 100,
    .equalise = gtk_check_button_get_active (self->equalise_check),
    .angle = round (gtk_adjustment_get_value (self->angle)),
  };
  lmp_workbench_set_alteration (lmp_tune_page_get_workbench (self), &alteration);
}

static void
on_stages_changed (LmpWhatIf *self)
{
  double stages = round (gtk_adjustment_get_value (self->stages));

  if (lmp_tune_page_is_listening (self))
    lmp_workbench_set_stop_after (lmp_tune_page_get_workbench (self),
                                  stages < gtk_adjustment_get_upper (self->stages) ? stages : 0);
}

static void
show_question (LmpTunePage *page, const LmpQuestion *question)
{
  LmpWhatIf *self = LMP_WHAT_IF (page);
  const LmpCascade *cascade = question->settings[0]->cascade;
  int all = cascade != NULL ? cascade->n_stages : 1;
  g_autofree char *now = lmp_what_if_describe (question, 0);
  g_autofree char *kept = lmp_what_if_describe (question, 1);

  gtk_adjustment_set_value (self->angle, question->alteration.angle);
  gtk_adjustment_set_value (self->dimming, 100 * question->alteration.dimming);
  gtk_adjustment_set_value (self->blur, question->alteration.blur);
  gtk_check_button_set_active (self->equalise_check, question->alteration.equalise);
  gtk_adjustment_set_upper (self->stages, all);
  gtk_adjustment_set_value (self->stages,
                            question->stop_after[0] > 0 ? question->stop_after[0] : all);
  gtk_widget_set_visible (self->stages_slider, all > 1);
  lmp_view_enable_action (lmp_tune_page_get_view (self), "back-to-normal",
                          now != NULL || kept != NULL);
}

/* Leaves a page on which a change could not be seen. */
static LmpWhatIf *
bring_into_force (gpointer page)
{
  if (!lmp_workbench_allows_what_if (lmp_tune_page_get_workbench (page)))
    g_action_activate (
        g_action_map_lookup_action (lmp_view_get_actions (lmp_tune_page_get_view (page)), "page"),
        g_variant_new_string ("adjust"));
  return page;
}

static void
turn (GSimpleAction *action, GVariant *degrees, gpointer page)
{
  gtk_adjustment_set_value (bring_into_force (page)->angle, g_variant_get_int32 (degrees));
}

static void
turn_by (GSimpleAction *action, GVariant *degrees, gpointer page)
{
  GtkAdjustment *angle = bring_into_force (page)->angle;

  gtk_adjustment_set_value (
      angle,
      remainder (gtk_adjustment_get_value (angle) + g_variant_get_int32 (degrees), FULL_TURN));
}

static void
dim (GSimpleAction *action, GVariant *percent, gpointer page)
{
  gtk_adjustment_set_value (bring_into_force (page)->dimming, g_variant_get_int32 (percent));
}

static void
blur (GSimpleAction *action, GVariant *pixels, gpointer page)
{
  gtk_adjustment_set_value (bring_into_force (page)->blur, g_variant_get_int32 (pixels));
}

static void
equalise (GSimpleAction *action, GVariant *wanted, gpointer page)
{
  gtk_check_button_set_active (bring_into_force (page)->equalise_check,
                               g_variant_get_boolean (wanted));
}

static void
stop_after (GSimpleAction *action, GVariant *count, gpointer page)
{
  GtkAdjustment *stages = bring_into_force (page)->stages;
  int wanted = g_variant_get_int32 (count);

  gtk_adjustment_set_value (stages, wanted > 0 ? wanted : gtk_adjustment_get_upper (stages));
}

/* The first stage follows the last. */
static void
stop_later (GSimpleAction *action, GVariant *steps, gpointer page)
{
  GtkAdjustment *stages = bring_into_force (page)->stages;
  double next = gtk_adjustment_get_value (stages) + g_variant_get_int32 (steps);
  double all = gtk_adjustment_get_upper (stages);

  gtk_adjustment_set_value (stages, next > all ? 1 : next < 1 ? all : next);
}

static void
back_to_normal (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  lmp_workbench_clear_what_if (lmp_tune_page_get_workbench (page));
}

static void
attached (LmpTunePage *page, LmpWorkbench *workbench)
{
  g_autoptr (GPropertyAction) unfold =
      g_property_action_new ("what-if", LMP_WHAT_IF (page)->what_if_expander, "expanded");

  g_action_map_add_action (lmp_view_get_actions (lmp_tune_page_get_view (page)), G_ACTION (unfold));
}

static void
lmp_what_if_class_init (LmpWhatIfClass *class)
{
  static const GActionEntry actions[] = {
    { "turn", turn, "i" },
    { "turn-by", turn_by, "i" },
    { "dim", dim, "i" },
    { "blur", blur, "i" },
    { "equalise", equalise, "b" },
    { "stop-after", stop_after, "i" },
    { "stop-later", stop_later, "i" },
    { "back-to-normal", back_to_normal },
    { NULL },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  LmpTunePageClass *page_class = LMP_TUNE_PAGE_CLASS (class);

  page_class->actions = actions;
  page_class->attached = attached;
  page_class->changed = show_question;

  g_type_ensure (LMP_TYPE_SLIDER);
  gtk_widget_class_set_template_from_resource (widget_class, LMP_TUNE_RESOURCE ("what-if.ui"));
  gtk_widget_class_bind_template_child (widget_class, LmpWhatIf, what_if_expander);
  gtk_widget_class_bind_template_child (widget_class, LmpWhatIf, stages_slider);
  gtk_widget_class_bind_template_child (widget_class, LmpWhatIf, angle);
  gtk_widget_class_bind_template_child (widget_class, LmpWhatIf, dimming);
  gtk_widget_class_bind_template_child (widget_class, LmpWhatIf, blur);
  gtk_widget_class_bind_template_child (widget_class, LmpWhatIf, stages);
  gtk_widget_class_bind_template_child (widget_class, LmpWhatIf, equalise_check);
  gtk_widget_class_bind_template_callback (widget_class, on_picture_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_stages_changed);
}

static void
lmp_what_if_init (LmpWhatIf *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
