#include "ui/shell/shortcuts.h"

#include <glib/gi18n.h>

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

/* GTK 4.8 can fill a shortcuts window only from XML. */
void
lmp_shortcuts_describe (GString *groups, const char *title, const LmpShortcut *shortcuts)
{
  if (shortcuts == NULL)
    return;

  g_autofree char *head = g_markup_printf_escaped (
      "<child><object class='GtkShortcutsGroup'><property name='title'>%s</property>", title);
  g_string_append (groups, head);
  for (const LmpShortcut *each = shortcuts; each->keys != NULL; each++) {
    if (each->title == NULL)
      continue;
    g_autofree char *line = g_markup_printf_escaped (
        "<child><object class='GtkShortcutsShortcut'><property name='title'>%s</property>"
        "<property name='accelerator'>%s</property></object></child>",
        _(each->title), each->keys);
    g_string_append (groups, line);
  }
  g_string_append (groups, "</object></child>");
}

void
lmp_shortcuts_present (GtkWindow *parent, const GString *groups)
{
  g_autofree char *xml = g_strdup_printf (
      "<interface><object class='GtkShortcutsWindow' id='shortcuts'><child>"
      "<object class='GtkShortcutsSection'><property name='max-height'>12</property>%s</object>"
      "</child></object></interface>",
      groups->str);
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_string (xml, -1);
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "shortcuts"));

  g_object_set (window, "transient-for", parent, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
  gtk_window_present (window);
}
