/* Asks for a local file or folder. */
#pragma once

#include <gtk/gtk.h>

/* Called with the widget that asked, unless the user cancels or the widget is gone. */
typedef void (*LmpChosenFunc) (gpointer widget, const char *path);

typedef struct {
  GtkFileChooserAction action;
  const char *title;
  const char *name;        /* suggested when saving */
  const char *filter_name; /* NULL offers every file */
  const char *patterns;    /* with spaces between, such as "*.xml *.nvbin video/mp4" */
  const char *folder;      /* where it starts; NULL leaves that to the desktop */
} LmpChoice;

void lmp_choose_file (gpointer widget, const LmpChoice *choice, LmpChosenFunc chosen);

/* @chosen with @suffix, which the user may have left out. The dialog has not asked about replacing
 * a file of that longer name, so it is an error if there is one. */
char *lmp_choice_complete (const char *chosen, const char *suffix, GError **error);
