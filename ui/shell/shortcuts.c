#include "ui/shell/shortcuts.h"

#include <glib/gi18n.h>

/* So many fit a screen that is 600 pixels high. */
#define COLUMN_LINES 10
#define END "</object></child>"

typedef struct {
  GtkEventController *controller;
  GtkShortcutAction *action;
  LmpShortcutFilter filter;
  gpointer data;
} Binding;

static void
binding_free (gpointer binding)
{
  g_object_unref (((Binding *) binding)->action);
  g_free (binding);
}

static gboolean
activate (GtkWidget *widget, GVariant *target, gpointer binding)
{
  const Binding *self = binding;

  return (self->filter == NULL ||
          self->filter (self->data, gtk_event_controller_get_current_event (self->controller))) &&
         gtk_shortcut_action_activate (self->action, 0, widget, target);
}

static GtkShortcut *
make_shortcut (const LmpShortcut *entry, Binding binding)
{
  g_autofree char *alternatives = g_strdelimit (g_strdup (entry->keys), " ", '|');
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  g_action_parse_detailed_name (entry->action, &name, &target, NULL);
  binding.action = gtk_named_action_new (name);

  GtkShortcut *shortcut = gtk_shortcut_new (
      gtk_shortcut_trigger_parse_string (alternatives),
      gtk_callback_action_new (activate, g_memdup2 (&binding, sizeof binding), binding_free));
  gtk_shortcut_set_arguments (shortcut, target);
  return shortcut;
}

gboolean
lmp_shortcuts_no_popover (gpointer window, GdkEvent *event)
{
  GtkWidget *focus = gtk_window_get_focus (window);

  return focus == NULL || !gtk_widget_get_mapped (focus) || gtk_widget_get_native (focus) == window;
}

void
lmp_shortcuts_add (GtkWidget *widget, const LmpShortcut *shortcuts, LmpShortcutFilter filter,
                   gpointer data)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  for (const LmpShortcut *each = shortcuts; each->keys != NULL; each++)
    if (each->action != NULL)
      gtk_shortcut_controller_add_shortcut (
          GTK_SHORTCUT_CONTROLLER (controller),
          make_shortcut (each, (Binding){ controller, .filter = filter, .data = data }));
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (widget, controller);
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
