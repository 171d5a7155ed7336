/* What the window's own files share. Each calls only those that are listed before it, and
 * window-setup.c puts them together. */
#pragma once

#include "ui/shell/playback-bar.h"
#include "ui/shell/start-page.h"
#include "ui/shell/window.h"

struct _LmpWindow {
  AdwApplicationWindow parent_instance;

  gboolean destroyed; /* jobs may hold the window, and report to it, after it has closed */
  GSettings *settings;
  LmpPlayer *player;
  GListModel *cameras;
  LmpCamera *camera; /* the source, even while it is unplugged; or NULL */
  GPtrArray *views;  /* borrowed from view_stack */
  LmpView *view;     /* the current one */
  GBindingGroup *view_bindings;

  GCancellable *opening; /* of the latest request to change the source, until it is done */
  AdwToast *toast;       /* on show, or NULL */

  LmpUpdate *still; /* on show in place of the source, or NULL */

  GtkCssProvider *presented_style;
  int presented_percent;   /* the size of text in that style */
  gboolean was_fullscreen; /* before the presentation */

  AdwSplitButton *open_button;
  GtkLabel *name_label, *subtitle_label;
  GtkSpinner *opening_spinner;
  GtkStack *title_stack, *pages;
  GtkWidget *panel_button;
  GMenu *main_menu;
  GtkMenuButton *menu_button;
  AdwToastOverlay *toasts;
  GtkInfoBar *error_bar, *status_bar;
  GtkLabel *error_label, *status_label;
  LmpStartPage *start_page;
  GtkWidget *waiting, *zoom_button;
  AdwStatusPage *failure_page;
  LmpPicture *picture;
  AdwBin *companion_bin, *bottom_bin;
  GBinding *companion_binding;
  LmpPlaybackBar *playback_bar;
  AdwViewStack *view_stack;
};

/* window.c: shows the page that suits the source and its state, and signals "page-updated". */
void lmp_window_update_page (LmpWindow *self);

/* window-messages.c */
void lmp_window_init_messages (LmpWindow *self);

/* window-views.c */
void lmp_window_add_views (LmpWindow *self, const GType *types, guint count);

/* window-open.c */
void lmp_window_init_opening (LmpWindow *self);
/* Asks the views, and then goes back to the start page. */
void lmp_window_close_source (LmpWindow *self);

/* window-keys.c: after the views have been added. */
void lmp_window_init_keys (LmpWindow *self);
void lmp_window_show_shortcuts (LmpWindow *self);

/* window-playback.c */
void lmp_window_init_playback (LmpWindow *self);

/* window-presenting.c */
void lmp_window_init_presenting (LmpWindow *self);

/* window-actions.c */
void lmp_window_init_actions (LmpWindow *self);
