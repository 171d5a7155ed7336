/* The base of Track, Annotate and Tune. The widget itself is the panel beside the picture.
 *
 * The window makes one of each view that ui/meson.build lists. Its accessors work from
 * GObject's constructed() on, not yet in init().
 *
 * Properties, which a template can set:
 *   bottom (GtkWidget)      a panel under the picture and the playback bar
 *   tools (GtkWidget)       a few flat buttons at the end of the playback bar
 *   companion (GtkWidget)   shares the picture's space equally while it is visible
 *   menu (GMenuModel)       the view's part of the main menu
 *   subtitle (string)       under the source's name in the header bar
 *   shows-picture (boolean) FALSE leaves all the picture's space to the companion
 *   manual-page (string)    what F1 opens; see manual.h
 * All count only while the view is the current one. */
#pragma once

#include <adwaita.h>

#include "core/detect/find-settings.h"
#include "ui/picture/picture.h"
#include "ui/shell/player.h"
#include "ui/shell/shortcuts.h"

#define LMP_TYPE_VIEW (lmp_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (LmpView, lmp_view, LMP, VIEW, AdwBin)

/* What the command line asks to have followed on the first source. Each field may be NULL. */
typedef struct {
  const char *const *targets; /* files */
  const LmpFindSettings *find;
  const char *find_choice; /* the same as one of find-menu.h, to show */
  LmpStockUse stock_use;
  LmpCascade *stock_cascade;
} LmpStartup;

/* Every function may be left NULL. */
struct _LmpViewClass {
  AdwBinClass parent_class;

  const char *name;  /* also the prefix of its actions */
  const char *title; /* marked with N_() */
  const char *icon_name;
  const LmpShortcut *shortcuts; /* ended by a zeroed entry; they come before the window's own */
  const char *file_pattern;     /* of the files that open_file() takes, such as "*.limpet" */

  /* Called on every view. */
  void (*source_changed) (LmpView *self);
  /* Before the source changes or the window closes. Takes over @answer, and returns a boolean on it
   * now or after a dialog: FALSE keeps things as they are. Another view may still refuse, so let go
   * of nothing before source_changed(), which also comes when the window closes. */
  void (*confirm_leave) (LmpView *self, GTask *answer);
  /* The user has opened a file that matches file_pattern. See lmp_window_open_video() and
   * lmp_recent_add(). */
  void (*open_file) (LmpView *self, const char *path);

  /* Called once, before anything is opened. @startup lasts as long as the window. */
  void (*start_up) (LmpView *self, const LmpStartup *startup);

  /* The view has become the current one, or has stopped being it. */
  void (*enter) (LmpView *self);
  void (*leave) (LmpView *self);

  /* Called on the current view only. The picture is redrawn after updated(). */
  void (*updated) (LmpView *self, LmpUpdate *update);
  void (*draw) (LmpView *self, const LmpCanvas *canvas);
  void (*pointer) (LmpView *self, const LmpPointer *pointer);
};

typedef struct _LmpWindow LmpWindow;

/* The window owns all three. */
LmpWindow *lmp_view_get_window (LmpView *self);
LmpPlayer *lmp_view_get_player (LmpView *self);
LmpPicture *lmp_view_get_picture (LmpView *self);

gboolean lmp_view_is_current (LmpView *self);
/* For the window. It calls enter() or leave(). */
void lmp_view_set_current (LmpView *self, gboolean current);
/* Has draw() called again. */
void lmp_view_redraw (LmpView *self);
/* The pointer's shape over the picture, by its CSS name. NULL, and enter(), restore the cross. */
void lmp_view_set_cursor (LmpView *self, const char *name);

/* Adds actions that the whole window knows as NAME.action. Their user data is the view. These
 * three also work in init(). */
void lmp_view_add_actions (LmpView *self, const GActionEntry *entries, int count);
GActionMap *lmp_view_get_actions (LmpView *self);
/* @name is without the prefix. */
void lmp_view_enable_action (LmpView *self, const char *name, gboolean enabled);
