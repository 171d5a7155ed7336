#include "ui/tune/tracker-page.h"

#include <glib/gi18n.h>

#include "ui/tune/slider.h"

#define STEPS_IN_A_PAGE 5

struct _LmpTrackerPage {
  LmpTunePage parent_instance;

  GtkBox *sliders;
  GtkLabel *flags_label;
  GPtrArray *adjustments; /* one for each of lmp_tracker_setting_list */
};

G_DEFINE_FINAL_TYPE (LmpTrackerPage, lmp_tracker_page, LMP_TYPE_TUNE_PAGE)

/* The flags of `limpet-cli track` for the numbers that differ from the defaults. */
static char *
format_flags (const LmpTrackerSettings *settings)
{
  const LmpTrackerSettings defaults = lmp_tracker_settings_default ();
  GString *text = g_string_new (NULL);

  for (const LmpTrackerSetting *each = lmp_tracker_setting_list; each->name != NULL; each++) {
    double value = G_STRUCT_MEMBER (double, settings, each->offset);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    if (!G_APPROX_VALUE (value, G_STRUCT_MEMBER (double, &defaults, each->offset), FLT_EPSILON))
      g_string_append_printf (text, "%s--set %s=%s", text->len > 0 ? " " : "", each->name,
                              g_ascii_formatd (digits, sizeof digits, "%g", value));
  }
  return g_string_free (text, FALSE);
}

static void
show_flags (LmpTrackerPage *self, const LmpTrackerSettings *settings)
{
  g_autofree char *flags = format_flags (settings);

  gtk_label_set_text (self->flags_label, flags);
  lmp_view_enable_action (lmp_tune_page_get_view (self), "tracker-reset", *flags != '\0');
  lmp_view_enable_action (lmp_tune_page_get_view (self), "tracker-copy", *flags != '\0');
}

static void
on_value_changed (LmpTrackerPage *self)
{
  LmpPlayer *player = lmp_view_get_player (lmp_tune_page_get_view (self));
  LmpTrackerSettings settings = *lmp_player_get_settings (player);

  for (guint i = 0; i < self->adjustments->len; i++)
    G_STRUCT_MEMBER (double, &settings, lmp_tracker_setting_list[i].offset) =
        gtk_adjustment_get_value (self->adjustments->pdata[i]);
  lmp_player_set_settings (player, &settings);
  show_flags (self, &settings);
}

static void
reset (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  const LmpTrackerSettings defaults = lmp_tracker_settings_default ();
  LmpTrackerPage *self = page;

  for (guint i = 0; i < self->adjustments->len; i++)
    gtk_adjustment_set_value (
        self->adjustments->pdata[i],
        G_STRUCT_MEMBER (double, &defaults, lmp_tracker_setting_list[i].offset));
}

static void
copy (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  lmp_tune_page_copy (page, gtk_label_get_text (LMP_TRACKER_PAGE (page)->flags_label));
}

static void
attached (LmpTunePage *page, LmpWorkbench *workbench)
{
  LmpTrackerPage *self = LMP_TRACKER_PAGE (page);
  const LmpTrackerSettings *settings =
      lmp_player_get_settings (lmp_view_get_player (lmp_tune_page_get_view (self)));

  for (const LmpTrackerSetting *each = lmp_tracker_setting_list; each->name != NULL; each++) {
    GtkAdjustment *adjustment =
        gtk_adjustment_new (G_STRUCT_MEMBER (double, settings, each->offset), each->low, each->high,
                            each->step, STEPS_IN_A_PAGE * each->step, 0);

    gtk_box_append (self->sliders, g_object_new (LMP_TYPE_SLIDER, "title", _ (each->label), "help",
                                                 _ (each->help), "digits", each->step < 1 ? 2 : 0,
                                                 "adjustment", adjustment, NULL));
    g_ptr_array_add (self->adjustments, adjustment);
    g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (on_value_changed), self,
                             G_CONNECT_SWAPPED);
  }
  show_flags (self, settings);
}

static void
lmp_tracker_page_finalize (GObject *object)
{
  g_ptr_array_unref (LMP_TRACKER_PAGE (object)->adjustments);
  G_OBJECT_CLASS (lmp_tracker_page_parent_class)->finalize (object);
}

static void
lmp_tracker_page_class_init (LmpTrackerPageClass *class)
{
  static const GActionEntry actions[] = {
    { "tracker-reset", reset },
    { "tracker-copy", copy },
    { NULL },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = lmp_tracker_page_finalize;
  LMP_TUNE_PAGE_CLASS (class)->actions = actions;
  LMP_TUNE_PAGE_CLASS (class)->attached = attached;

  gtk_widget_class_set_template_from_resource (widget_class, LMP_TUNE_RESOURCE ("tracker-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, LmpTrackerPage, sliders);
  gtk_widget_class_bind_template_child (widget_class, LmpTrackerPage, flags_label);
}

static void
lmp_tracker_page_init (LmpTrackerPage *self)
{
  self->adjustments = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
