#include "ui/tune/adjust-page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/shell/chooser.h"
#include "ui/shell/text.h"
#include "ui/tune/detector-menu.h"
#include "ui/tune/presets.h"
#include "ui/tune/slider.h"
#include "ui/tune/what-if.h"

#define USUAL_WIDEST 640

struct _LmpAdjustPage {
  LmpTunePage parent_instance;

  GtkMenuButton *cascade_button, *presets_button;
  GtkLabel *cascade_label, *cascade_facts, *region_label, *mask_label, *largest_help;
  GtkWidget *network_box;
  GtkEditable *classes_entry;
  GtkAdjustment *score, *detail;
  GtkAdjustment *factor, *neighbors, *min_width, *max_width, *step, *tolerance;
  LmpSlider *min_width_slider, *max_width_slider;
  GtkDropDown *scaling;
  GtkSwitch *largest;
  GtkToggleButton *region_button, *compare_button;
  LmpTunePage *what_if;
};

G_DEFINE_FINAL_TYPE (LmpAdjustPage, lmp_adjust_page, LMP_TYPE_TUNE_PAGE)

static LmpSetting *
get_setting (gpointer page)
{
  return lmp_workbench_get_setting (lmp_tune_page_get_workbench (page));
}

/* Steps of a slider add up to numbers such as 1.2000000001, which a command could not repeat. */
static double
read_thousandths (GtkAdjustment *adjustment)
{
  return round (1000 * gtk_adjustment_get_value (adjustment)) / 1000;
}

static void
on_control_changed (LmpAdjustPage *self)
{
  if (!lmp_tune_page_is_listening (self))
    return;

  LmpDetectOptions options = get_setting (self)->options;
  options.scale_factor = read_thousandths (self->factor);
  options.tolerance = read_thousandths (self->tolerance);
  options.min_neighbors = lround (gtk_adjustment_get_value (self->neighbors));
  options.min_width = lround (gtk_adjustment_get_value (self->min_width));
  options.max_width = lround (gtk_adjustment_get_value (self->max_width));
  options.step = lround (gtk_adjustment_get_value (self->step));
  options.scaling = gtk_drop_down_get_selected (self->scaling);
  options.largest_only = gtk_switch_get_active (self->largest);
  lmp_workbench_set_options (lmp_tune_page_get_workbench (self), &options);
}

static void
on_network_changed (LmpAdjustPage *self)
{
  if (lmp_tune_page_is_listening (self))
    lmp_workbench_set_network_options (lmp_tune_page_get_workbench (self),
                                       read_thousandths (self->score),
                                       read_thousandths (self->detail));
}

static void
on_classes_entered (LmpAdjustPage *self)
{
  g_autofree char *classes = g_strstrip (g_strdup (gtk_editable_get_text (self->classes_entry)));

  lmp_workbench_load_network (lmp_tune_page_get_workbench (self), classes,
                              get_setting (self)->model_path);
}

static void
on_compare_toggled (LmpAdjustPage *self)
{
  if (lmp_tune_page_is_listening (self))
    lmp_workbench_set_comparing (lmp_tune_page_get_workbench (self),
                                 gtk_toggle_button_get_active (self->compare_button));
}

static void
show_width (GtkAdjustment *adjustment, int width, const LmpUpdate *update)
{
  int widest = update != NULL ? update->frame->width : USUAL_WIDEST;

  gtk_adjustment_set_upper (adjustment, MAX (widest, width));
  gtk_adjustment_set_value (adjustment, width);
}

static void
show_widths (LmpTunePage *page, const LmpAnswer *unused)
{
  LmpAdjustPage *self = LMP_ADJUST_PAGE (page);
  const LmpUpdate *update = lmp_workbench_get_update (lmp_tune_page_get_workbench (self));

  show_width (self->min_width, get_setting (self)->options.min_width, update);
  show_width (self->max_width, get_setting (self)->options.max_width, update);
}

static void
show_names (LmpAdjustPage *self, const LmpSetting *setting)
{
  const LmpCascade *cascade = setting->cascade;
  const LmpBox *region = &setting->options.region;
  g_autofree char *title = lmp_setting_get_title (setting);
  g_autofree char *mask = setting->mask_path != NULL ? lmp_text_for_file (setting->mask_path)
                                                     : g_strdup (_ ("No mask"));

  gtk_label_set_text (self->cascade_label, title);
  gtk_label_set_text (self->mask_label, mask);
  if (cascade != NULL)
    lmp_label_printf (self->cascade_facts, _ ("%s, a %d×%d window; stages: %d, features: %d"),
                      cascade->kind == LMP_CASCADE_LBP ? "LBP" : "Haar", cascade->width,
                      cascade->height, cascade->n_stages, cascade->n_trees);
  else
    gtk_label_set_text (self->cascade_facts,
                        lmp_setting_is_network (setting) ? _ ("A neural network") : "");
  if (region->w > 0)
    lmp_label_printf (self->region_label, _ ("Region %.0f×%.0f"), region->w, region->h);
  else
    gtk_label_set_text (self->region_label, _ ("Whole picture"));
}

static void
show_network (LmpAdjustPage *self, const LmpSetting *setting)
{
  g_autofree char *classes =
      g_utf8_make_valid (setting->classes != NULL ? setting->classes : "", -1);

  gtk_widget_set_visible (self->network_box, lmp_setting_is_network (setting));
  if (!g_str_equal (classes, gtk_editable_get_text (self->classes_entry)))
    gtk_editable_set_text (self->classes_entry, classes);
  gtk_adjustment_set_value (self->score, setting->least_score);
  gtk_adjustment_set_value (self->detail, setting->detail);
}

/* A cascade saves work by these options, whereas a network only reports less. */
static void
show_help (LmpAdjustPage *self, const LmpSetting *setting)
{
  const LmpDetectOptions *options = &setting->options;
  const char *least = _ ("Higher is much quicker, and misses small objects");
  const char *most = options->max_width > 0 && options->max_width < options->min_width
                         ? _ ("Below the smallest width: only that size is tried")
                         : _ ("No wider window is tried");
  const char *largest = _ ("Go from large to small, and stop at the first object");

  if (lmp_setting_is_network (setting)) {
    least = _ ("Narrower objects are left out");
    most = _ ("Wider objects are left out");
    largest = _ ("All other objects are left out");
  }
  g_object_set (self->min_width_slider, "help", least, NULL);
  g_object_set (self->max_width_slider, "help", most, NULL);
  gtk_label_set_text (self->largest_help, largest);
}

static void
show_question (LmpTunePage *page, const LmpQuestion *question)
{
  LmpAdjustPage *self = LMP_ADJUST_PAGE (page);
  LmpView *view = lmp_tune_page_get_view (self);
  const LmpSetting *setting = question->settings[0];
  const LmpDetectOptions *options = &setting->options;

  show_names (self, setting);
  show_widths (page, NULL);
  show_network (self, setting);
  show_help (self, setting);
  gtk_adjustment_set_value (self->factor, options->scale_factor);
  gtk_adjustment_set_value (self->neighbors, options->min_neighbors);
  gtk_adjustment_set_value (self->step, options->step);
  gtk_adjustment_set_value (self->tolerance, options->tolerance);
  gtk_drop_down_set_selected (self->scaling, options->scaling);
  gtk_switch_set_active (self->largest, options->largest_only);
  gtk_toggle_button_set_active (self->compare_button, question->settings[1] != NULL);

  lmp_view_enable_action (view, "swap", question->settings[1] != NULL);
  lmp_view_enable_action (view, "clear-region", options->region.w > 0);
  lmp_view_enable_action (view, "clear-mask", setting->mask_path != NULL);
  lmp_view_enable_action (view, "copy-command", lmp_setting_has_name (setting));
  lmp_view_enable_action (view, "copy-opencv", setting->name != NULL);
  lmp_view_enable_action (view, "preset-save", lmp_setting_has_name (setting));
}

gboolean
lmp_adjust_page_wants_region (LmpAdjustPage *self)
{
  return gtk_toggle_button_get_active (self->region_button);
}

void
lmp_adjust_page_set_region (LmpAdjustPage *self, const LmpBox *box)
{
  LmpDetectOptions options = get_setting (self)->options;

  options.region = lmp_box_from_corners (floor (box->x), floor (box->y), ceil (box->x + box->w),
                                         ceil (box->y + box->h));
  gtk_toggle_button_set_active (self->region_button, FALSE);
  lmp_workbench_set_options (lmp_tune_page_get_workbench (self), &options);
}

static void
clear_region (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  lmp_adjust_page_set_region (page, &(LmpBox){ 0 });
}

static void
set_mask (gpointer page, const char *path)
{
  LmpSetting *setting = lmp_setting_copy (get_setting (page));

  lmp_setting_set_mask (setting, path);
  lmp_workbench_load (lmp_tune_page_get_workbench (page), setting);
}

static void
choose_mask (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  lmp_choose_file (page,
                   &(LmpChoice){ GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Open Mask"), NULL,
                                 _ ("Pictures"), "image/*" },
                   set_mask);
}

static void
clear_mask (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  set_mask (page, NULL);
}

static void
swap (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  lmp_workbench_swap (lmp_tune_page_get_workbench (page));
}

/* As the terminal names it. A password stays off the clipboard. */
static char *
quote_source (LmpPlayer *player)
{
  const LmpSource *source = lmp_player_get_source (player);

  if (lmp_player_get_video (player) != NULL)
    return g_shell_quote (lmp_video_get_path (lmp_player_get_video (player)));
  if (source == NULL || source->kind == LMP_SOURCE_DEMO)
    return g_strdup ("--demo");
  if (source->location == NULL)
    return g_strdup ("--camera");

  g_autofree char *location = lmp_source_redact (source, source->location);
  g_autofree char *quoted = g_shell_quote (location);
  const char *flags[] = { [LMP_SOURCE_CAMERA] = "--camera=",
                          [LMP_SOURCE_STREAM] = "",
                          [LMP_SOURCE_PIPELINE] = "--pipeline " };
  return g_strconcat (flags[source->kind], quoted, NULL);
}

/* Neither a command nor OpenCV's call changes the picture or shortens the cascade. */
static void
copy (gpointer page, const char *text)
{
  LmpWorkbench *workbench = lmp_tune_page_get_workbench (page);
  g_autofree char *left_out = lmp_what_if_describe (lmp_workbench_get_question (workbench), 0);
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  if (left_out == NULL) {
    lmp_tune_page_copy (page, text);
    return;
  }
  gdk_clipboard_set_text (gtk_widget_get_clipboard (page), valid);
  /* Translators: %s is such as “Turned by 30° · Equalised”. */
  lmp_window_toast (lmp_workbench_get_window (workbench), _ ("Copied, but this is left out: %s"),
                    left_out);
}

static void
copy_command (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  g_autofree char *source = quote_source (lmp_view_get_player (lmp_tune_page_get_view (page)));
  g_autofree char *command = lmp_setting_format_command (get_setting (page), source);

  copy (page, command);
}

static void
copy_opencv (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *code = lmp_setting_format_opencv (get_setting (page), &error);

  if (code != NULL)
    copy (page, code);
  else
    lmp_window_show_error (lmp_view_get_window (lmp_tune_page_get_view (page)), error);
}

static void
attached (LmpTunePage *page, LmpWorkbench *workbench)
{
  lmp_detector_menu_attach (LMP_ADJUST_PAGE (page)->cascade_button, workbench);
  lmp_presets_attach (LMP_ADJUST_PAGE (page)->presets_button, workbench);
  lmp_tune_page_attach (LMP_ADJUST_PAGE (page)->what_if, workbench);
}

static void
lmp_adjust_page_class_init (LmpAdjustPageClass *class)
{
  static const GActionEntry actions[] = {
    { "clear-region", clear_region },
    { "mask", choose_mask },
    { "clear-mask", clear_mask },
    { "swap", swap },
    { "copy-command", copy_command },
    { "copy-opencv", copy_opencv },
    { NULL },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  LmpTunePageClass *page_class = LMP_TUNE_PAGE_CLASS (class);

  page_class->actions = actions;
  page_class->attached = attached;
  page_class->changed = show_question;
  page_class->answered = show_widths;

  g_type_ensure (LMP_TYPE_SLIDER);
  g_type_ensure (LMP_TYPE_WHAT_IF);
  gtk_widget_class_set_template_from_resource (widget_class, LMP_TUNE_RESOURCE ("adjust-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, cascade_button);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, presets_button);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, cascade_label);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, cascade_facts);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, region_label);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, mask_label);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, factor);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, neighbors);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, min_width);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, max_width);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, max_width_slider);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, step);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, tolerance);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, scaling);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, largest);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, region_button);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, compare_button);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, min_width_slider);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, largest_help);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, network_box);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, classes_entry);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, score);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, detail);
  gtk_widget_class_bind_template_child (widget_class, LmpAdjustPage, what_if);
  gtk_widget_class_bind_template_callback (widget_class, on_control_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_network_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_classes_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_compare_toggled);
}

static void
lmp_adjust_page_init (LmpAdjustPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
