/* The one window: the picture, the playback bar, and the views that share them.
 *
 * Actions for any view to use: win.play (toggles), win.step(int frames), win.zoom-in, win.zoom-out,
 * win.zoom-fit, win.open, win.view('NAME'), win.show-folder(bytestring path), win.save-picture. */
#pragma once

#include "core/jobs/guard.h"
#include "ui/shell/view.h"

#define LMP_TYPE_WINDOW (lmp_window_get_type ())
G_DECLARE_FINAL_TYPE (LmpWindow, lmp_window, LMP, WINDOW, AdwApplicationWindow)

/* Puts the window together from its parts. */
LmpWindow *lmp_window_new (GtkApplication *application, GSettings *settings);

LmpPlayer *lmp_window_get_player (LmpWindow *self);
LmpPicture *lmp_window_get_picture (LmpWindow *self);
/* The keys are in data/app.limpet.Limpet.gschema.xml. */
GSettings *lmp_window_get_settings (LmpWindow *self);

/* NULL while the window is being put together, if that view comes later. */
LmpView *lmp_window_get_view (LmpWindow *self, const char *name);
LmpView *lmp_window_get_current_view (LmpWindow *self);
void lmp_window_show_view (LmpWindow *self, const char *name);

/* Tells the views. @startup must last as long as the window. */
void lmp_window_start_up (LmpWindow *self, const LmpStartup *startup);

/* Offers work to go on with, on the start page. A NULL @path takes the offer away. */
void lmp_window_offer_work (LmpWindow *self, const char *title, const char *path);

/* Shows @still in place of the source, which stays open, if there is one, but cannot be played.
 * NULL goes back to the source. Only the current view knows of it, and must end it when it leaves.
 */
void lmp_window_set_still (LmpWindow *self, LmpUpdate *still);
LmpUpdate *lmp_window_get_still (LmpWindow *self);

/* Opens whatever the user has chosen: a clip, or a file that a view takes. Errors are shown. */
void lmp_window_open_file (LmpWindow *self, const char *path);
void lmp_window_open_source (LmpWindow *self, LmpSource *source);

/* Opens a clip in the background, asks the views, makes it the source, and then calls @callback,
 * before any of its frames is shown. On an error, which is for the caller to show, the old source
 * stays. It is G_IO_ERROR_CANCELLED if a view refused, something else was opened meanwhile, or the
 * window has closed. With an @expected clip (nullable), any other video is an error. */
void lmp_window_open_video (LmpWindow *self, const char *path, const LmpClip *expected,
                            GAsyncReadyCallback callback, gpointer user_data);
gboolean lmp_window_open_video_finish (LmpWindow *self, GAsyncResult *result, GError **error);

/* Asks the guard whether @path may be written while the source is open. */
gboolean lmp_window_check_output (LmpWindow *self, const char *path, LmpOutputKind kind,
                                  GError **error);
/* The same, and a refusal is shown. */
gboolean lmp_window_allow_output (LmpWindow *self, const char *path, LmpOutputKind kind);

/* A banner that stays until it is dismissed or the source changes. Cancellations are not shown. */
void lmp_window_show_error (LmpWindow *self, const GError *error);
void lmp_window_clear_error (LmpWindow *self);
/* A passing message in plain text. */
void lmp_window_toast (LmpWindow *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Takes over @toast, whose title is markup. */
void lmp_window_add_toast (LmpWindow *self, AdwToast *toast);
