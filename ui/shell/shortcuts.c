#include "ui/shell/shortcuts.h"

#include <glib/gi18n.h>

/* So many fit a screen that is 600 pixels high. */
#define COLUMN_LINES 10
#define END "</object></child>"

static gboolean
matches (const char *keys, GdkEvent *event)
{
  g_autofree char *alternatives = g_strdelimit (g_strdup (keys), " ", '|');
  g_autoptr (GtkShortcutTrigger) trigger = gtk_shortcut_trigger_parse_string (alternatives);

  g_return_val_if_fail (trigger != NULL, FALSE);
  return gtk_shortcut_trigger_trigger (trigger, event, FALSE) != GDK_KEY_MATCH_NONE;
}

static gboolean
is_disabled_in_view (const char *action, LmpView *view)
{
  g_autofree char *prefix = g_strconcat (LMP_VIEW_GET_CLASS (view)->name, ".", NULL);

  return g_str_has_prefix (action, prefix) &&
         !g_action_group_get_action_enabled (G_ACTION_GROUP (lmp_view_get_actions (view)),
                                             action + strlen (prefix));
}

gboolean
lmp_shortcuts_activate (const LmpShortcut *shortcuts, GdkEvent *event, LmpView *view)
{
  for (const LmpShortcut *each = shortcuts; each != NULL && each->keys != NULL; each++) {
    g_autofree char *action = NULL;
    g_autoptr (GVariant) target = NULL;

    if (each->action != NULL && matches (each->keys, event) &&
        g_action_parse_detailed_name (each->action, &action, &target, NULL) &&
        !is_disabled_in_view (action, view))
      return gtk_widget_activate_action_variant (GTK_WIDGET (view), action, target);
  }
  return FALSE;
}

static void G_GNUC_PRINTF (2, 3) append_markup (GString *xml, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *markup = g_markup_vprintf_escaped (format, args);
  va_end (args);
  g_string_append (xml, markup);
}

/* GTK 4.8 never breaks a group that is too tall, so each column is a group. */
static void
describe_table (GString *xml, const LmpShortcut *shortcuts)
{
  static const char group[] = "<child><object class='GtkShortcutsGroup'>";
  guint lines = 0;

  g_string_append (xml, group);
  for (const LmpShortcut *each = shortcuts; each->keys != NULL; each++) {
    if (each->title == NULL)
      continue;
    if (lines > 0 && lines % COLUMN_LINES == 0)
      g_string_append_printf (xml, END "%s", group);
    lines++;
    append_markup (
        xml,
        "<child><object class='GtkShortcutsShortcut'><property name='title'>%s</property>"
        "<property name='accelerator'>%s</property>" END,
        _ (each->title), each->keys);
  }
  g_string_append (xml, END);
}

/* GTK 4.8 can fill a shortcuts window only from XML. */
void
lmp_shortcuts_describe (GString *sections, const char *name, const char *title,
                        const LmpShortcut *const *tables, guint count)
{
  append_markup (sections,
                 "<child><object class='GtkShortcutsSection'>"
                 "<property name='section-name'>%s</property><property name='title'>%s</property>"
                 "<property name='max-height'>%d</property>",
                 name, title, COLUMN_LINES);
  for (guint i = 0; i < count; i++)
    describe_table (sections, tables[i]);
  g_string_append (sections, END);
}

void
lmp_shortcuts_present (GtkWindow *parent, const GString *sections)
{
  g_autofree char *xml = g_strdup_printf (
      "<interface><object class='GtkShortcutsWindow' id='shortcuts'>%s</object></interface>",
      sections->str);
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_string (xml, -1);
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "shortcuts"));

  g_object_set (window, "transient-for", parent, "modal", TRUE, "destroy-with-parent", TRUE,
                "section-name", "general", NULL);
  gtk_window_present (window);
}
