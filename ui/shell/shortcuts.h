/* One table of LmpShortcut both handles keys and fills the shortcuts window. */
#pragma once

#include <gtk/gtk.h>

/* A table ends with a zeroed entry. A key whose action is disabled goes on to the next entry. */
typedef struct {
  const char *keys;   /* accelerators with spaces between, such as "<Control>z F2" */
  const char *action; /* a detailed name; NULL for an entry that is only listed */
  const char *title;  /* marked with N_(); NULL leaves it out of the list */
} LmpShortcut;

/* Entries for the four arrows. The action gets the steps across and down, as "(ii)". */
/* clang-format off */
#define LMP_ARROW_SHORTCUTS(modifiers, action)                                                     \
  { modifiers "Left", action "((-1, 0))" }, { modifiers "Right", action "((1, 0))" },              \
  { modifiers "Up", action "((0, -1))" }, { modifiers "Down", action "((0, 1))" }
/* clang-format on */

/* Whether a table may take the key of @event. */
typedef gboolean (*LmpShortcutFilter) (gpointer data, GdkEvent *event);

/* A filter that leaves the keys to a menu or another popover, while one is open in @window. */
gboolean lmp_shortcuts_no_popover (gpointer window, GdkEvent *event);

/* Gives @widget a controller for @shortcuts, which sees keys before the widgets inside do, and
 * before the tables that were added earlier. @filter is nullable. */
void lmp_shortcuts_add (GtkWidget *widget, const LmpShortcut *shortcuts, LmpShortcutFilter filter,
                        gpointer data);

/* Adds a section with @count @tables to @sections. */
void lmp_shortcuts_describe (GString *sections, const char *name, const char *title,
                             const LmpShortcut *const *tables, guint count);
/* Opens on the section named "general". */
void lmp_shortcuts_present (GtkWindow *parent, const GString *sections);
