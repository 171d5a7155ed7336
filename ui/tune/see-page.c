#include "ui/tune/see-page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/tune/feature.h"
#include "ui/tune/slider.h"

#define BLANK_GREY 0.5

struct _LmpSeePage {
  LmpTunePage parent_instance;

  GtkCheckButton *grouped_check, *raw_check, *heat_check;
  GtkLabel *reason_label, *advice_label, *vote_label, *smoothed_label;
  GtkDrawingArea *feature_area;
  GtkAdjustment *stage, *tree, *spatial_radius, *colour_radius;
  GtkDropDown *smoothing;
  GtkWidget *radii, *feature_box, *heat_key;
};

G_DEFINE_FINAL_TYPE (LmpSeePage, lmp_see_page, LMP_TYPE_TUNE_PAGE)

LmpLayers
lmp_see_page_get_layers (LmpSeePage *self)
{
  return (gtk_check_button_get_active (self->grouped_check) ? LMP_LAYER_GROUPED : 0) |
         (gtk_check_button_get_active (self->raw_check) ? LMP_LAYER_RAW : 0) |
         (gtk_check_button_get_active (self->heat_check) ? LMP_LAYER_HEAT : 0) |
         (gtk_widget_get_mapped (GTK_WIDGET (self)) ? LMP_LAYER_FEATURE : 0);
}

static void
on_layer_toggled (LmpSeePage *self)
{
  if (lmp_tune_page_is_listening (self))
    lmp_workbench_set_heat (lmp_tune_page_get_workbench (self),
                            gtk_check_button_get_active (self->heat_check));
}

static void
on_tree_changed (LmpSeePage *self, GtkAdjustment *changed)
{
  if (lmp_tune_page_is_listening (self))
    lmp_workbench_set_tree (
        lmp_tune_page_get_workbench (self), lround (gtk_adjustment_get_value (self->stage)) - 1,
        changed == self->stage ? 0 : lround (gtk_adjustment_get_value (self->tree)) - 1);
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
paint_window (cairo_t *cr, const LmpUpdate *update, const LmpBox *window, const LmpBox *place)
{
  const LmpFrame *frame = update->frame;
  cairo_surface_t *surface = cairo_image_surface_create_for_data (
      (guchar *) g_bytes_get_data (update->picture, NULL), CAIRO_FORMAT_RGB24, frame->width,
      frame->height, 4 * frame->width);

  cairo_save (cr);
  cairo_translate (cr, place->x, place->y);
  cairo_scale (cr, place->w / window->w, place->h / window->h);
  cairo_set_source_surface (cr, surface, -window->x, -window->y);
  cairo_fill (cr);
  cairo_restore (cr);
  cairo_surface_destroy (surface);
}

static void
draw_feature_area (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer page)
{
  const LmpAnswer *answer = lmp_workbench_get_answer (lmp_tune_page_get_workbench (page));
  int n_nodes;

  if (answer == NULL || lmp_setting_is_network (answer->question.settings[0]))
    return;

  const LmpQuestion *question = &answer->question;
  const LmpCascade *cascade = question->settings[0]->cascade;
  double scale = fmin ((double) width / cascade->width, (double) height / cascade->height);
  LmpBox place =
      lmp_box_around (width / 2.0, height / 2.0, scale * cascade->width, scale * cascade->height);

  cairo_rectangle (cr, place.x, place.y, place.w, place.h);
  cairo_set_source_rgb (cr, BLANK_GREY, BLANK_GREY, BLANK_GREY);
  cairo_fill_preserve (cr);
  if (answer->diagnosis.verdict.fate >= LMP_FATE_SKIPPED)
    paint_window (cr, question->update, &answer->diagnosis.verdict.window, &place);
  lmp_draw_feature (
      cr, cascade, lmp_stage_get_tree (cascade, question->stage, question->tree, &n_nodes), &place);
}

static void
show_vote (LmpSeePage *self, const LmpAnswer *answer)
{
  const LmpQuestion *question = &answer->question;
  const LmpCascade *cascade = question->settings[0]->cascade;
  int n_nodes;
  const LmpTreeNode *root = lmp_stage_get_tree (cascade, question->stage, question->tree, &n_nodes);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_append (text, cascade->kind == LMP_CASCADE_LBP
                             ? _ ("Which white cells are brighter than the black one?")
                             : _ ("How much brighter is the white part than the black?"));
  g_string_append_c (text, ' ');
  if (n_nodes > 1)
    g_string_append_printf (
        text,
        ngettext ("It leads a tree of %d such test.", "It leads a tree of %d such tests.", n_nodes),
        n_nodes);
  else
    g_string_append_printf (text, _ ("It adds %+.3f or %+.3f."), root->leaves[LMP_LEFT],
                            root->leaves[LMP_RIGHT]);
  g_string_append_c (text, '\n');
  if (!isnan (answer->vote)) {
    g_string_append_printf (text, _ ("Here it adds %+.3f."), answer->vote);
    g_string_append_c (text, ' ');
  }
  g_string_append_printf (text, _ ("The stage asks for a sum of %.3f."),
                          cascade->stages[question->stage].threshold);
  gtk_label_set_text (self->vote_label, text->str);
}

/* The answer's choice, unless the user has moved on since. */
static void
show_tree (LmpSeePage *self, const LmpQuestion *answered, const LmpQuestion *asked)
{
  const LmpCascade *cascade = answered->settings[0]->cascade;
  int stage = asked->stage < 0 ? answered->stage : MIN (asked->stage, cascade->n_stages - 1);

  gtk_adjustment_set_upper (self->stage, cascade->n_stages);
  gtk_adjustment_set_upper (self->tree, lmp_stage_count_trees (cascade, stage));
  gtk_adjustment_set_value (self->stage, stage + 1);
  gtk_adjustment_set_value (self->tree, asked->tree + 1);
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
  const LmpQuestion *asked = lmp_workbench_get_question (lmp_tune_page_get_workbench (self));

  gtk_widget_queue_draw (GTK_WIDGET (self->feature_area));
  show_smoothed (self, answer);
  if (answer != NULL && !lmp_setting_is_network (answer->question.settings[0])) {
    show_tree (self, &answer->question, asked);
    show_vote (self, answer);
  }
  if (answer != NULL && answer->question.probe.w > 0) {
    g_autofree char *title = lmp_diagnosis_get_title (&answer->diagnosis);
    g_autofree char *advice =
        lmp_diagnosis_get_advice (&answer->diagnosis, answer->question.settings[0]);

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
                    _ ("What reaches the least score"));
    describe_layer (self->raw_check, _ ("Weak ones"),
                    _ ("What the network sees with a lower score"));
  } else {
    describe_layer (
        self->grouped_check, _ ("Objects, with hits and score"),
        _ ("Each group of raw hits: how many they are, and the best sum of the last stage"));
    describe_layer (self->raw_check, _ ("Raw hits"), _ ("Every window that passed all stages"));
  }
  gtk_widget_set_visible (self->feature_box, !is_network);
  gtk_widget_set_visible (GTK_WIDGET (self->heat_check), has_cascade);
  gtk_widget_set_visible (self->heat_key, has_cascade && question->heat);
}

static void
show_question (LmpTunePage *page, const LmpQuestion *question)
{
  LmpSeePage *self = LMP_SEE_PAGE (page);

  show_layers (self, question);
  gtk_adjustment_set_value (self->spatial_radius, question->smooth.spatial_radius);
  gtk_adjustment_set_value (self->colour_radius, question->smooth.colour_radius);
  gtk_widget_set_sensitive (self->radii, question->smoothing != LMP_SMOOTHING_OFF);
  lmp_view_enable_action (lmp_tune_page_get_view (self), "clear-probe", question->probe.w > 0);
}

static void
clear_probe (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  lmp_workbench_set_probe (lmp_tune_page_get_workbench (page), &(LmpBox){ 0 });
}

static void
step_feature (GSimpleAction *action, GVariant *steps, gpointer page)
{
  GtkAdjustment *tree = LMP_SEE_PAGE (page)->tree;

  gtk_adjustment_set_value (tree, gtk_adjustment_get_value (tree) + g_variant_get_int32 (steps));
}

static void
lmp_see_page_class_init (LmpSeePageClass *class)
{
  static const GActionEntry actions[] = {
    { "clear-probe", clear_probe },
    { "feature", step_feature, "i" },
    { NULL },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  LmpTunePageClass *page_class = LMP_TUNE_PAGE_CLASS (class);

  page_class->actions = actions;
  page_class->changed = show_question;
  page_class->answered = show_answer;

  g_type_ensure (LMP_TYPE_SLIDER);
  gtk_widget_class_set_template_from_resource (widget_class, LMP_TUNE_RESOURCE ("see-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, grouped_check);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, raw_check);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, heat_check);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, reason_label);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, advice_label);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, vote_label);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, smoothed_label);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, feature_area);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, stage);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, tree);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, spatial_radius);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, colour_radius);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, smoothing);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, radii);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, feature_box);
  gtk_widget_class_bind_template_child (widget_class, LmpSeePage, heat_key);
  gtk_widget_class_bind_template_callback (widget_class, on_layer_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_tree_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_smoothing_changed);
}

static void
lmp_see_page_init (LmpSeePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->feature_area, draw_feature_area, self, NULL);
}
