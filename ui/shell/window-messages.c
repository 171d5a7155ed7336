/* The window's messages: a banner for a lasting fault, one for the last error, and toasts. */
#include <glib/gi18n.h>

#include "ui/shell/text.h"
#include "ui/shell/window-private.h"

static void
show_message (GtkInfoBar *bar, GtkLabel *label, const char *message)
{
  if (message != NULL) {
    g_autofree char *text = lmp_input_fit (message, LMP_MESSAGE_LENGTH);
    gtk_label_set_text (label, text);
  }
  gtk_info_bar_set_revealed (bar, message != NULL);
}

/* What lasts for as long as its cause, or NULL. */
static char *
describe_trouble (const LmpSessionStatus *status)
{
  if (status == NULL || status->input == LMP_INPUT_FAILED)
    return NULL;
  if (status->input == LMP_INPUT_LOST)
    return g_strdup_printf (_ ("%s. Tracking will go on when the picture is back."),
                            status->input_error->message);
  if (status->engine == LMP_ENGINE_FAILED)
    return g_strdup_printf (_ ("Nothing can be tracked. %s"), status->engine_error->message);
  if (status->input == LMP_INPUT_ENDED)
    return g_strdup (_ ("The source has sent its last picture."));
  return NULL;
}

static void
on_status_changed (LmpWindow *self)
{
  g_autofree char *trouble = describe_trouble (lmp_player_get_status (self->player));

  show_message (self->status_bar, self->status_label, trouble);
}

static void
on_source_changed (LmpWindow *self)
{
  LmpVideo *video = lmp_player_get_video (self->player);

  show_message (self->error_bar, self->error_label,
                video != NULL ? lmp_video_get_info (video)->damage : NULL);
}

/* Each box that is drawn fails for the reason that the status bar gives already. */
static void
on_failed (LmpWindow *self, const GError *error)
{
  const LmpSessionStatus *status = lmp_player_get_status (self->player);

  if (status != NULL && status->engine == LMP_ENGINE_FAILED &&
      g_str_equal (error->message, status->engine_error->message))
    lmp_window_toast (self, "%s", _ ("Nothing can be tracked"));
  else
    lmp_window_show_error (self, error);
}

void
lmp_window_init_messages (LmpWindow *self)
{
  g_signal_connect_swapped (self->player, "source-changed", G_CALLBACK (on_source_changed), self);
  g_signal_connect_swapped (self->player, "status-changed", G_CALLBACK (on_status_changed), self);
  g_signal_connect_swapped (self->player, "failed", G_CALLBACK (on_failed), self);
}

void
lmp_window_show_error (LmpWindow *self, const GError *error)
{
  if (!self->destroyed && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    show_message (self->error_bar, self->error_label, error->message);
}

void
lmp_window_clear_error (LmpWindow *self)
{
  if (!self->destroyed)
    show_message (self->error_bar, self->error_label, NULL);
}

void
lmp_window_toast (LmpWindow *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *text = g_strdup_vprintf (format, args);
  va_end (args);
  g_autofree char *line = lmp_input_fit (text, LMP_MESSAGE_LENGTH);
  g_autofree char *markup = g_markup_escape_text (line, -1);
  lmp_window_add_toast (self, adw_toast_new (markup));
}

static void
on_toast_dismissed (LmpWindow *self, AdwToast *toast)
{
  if (self->toast == toast)
    g_clear_object (&self->toast);
}

/* A new message replaces the last, so that none is shown late. */
void
lmp_window_add_toast (LmpWindow *self, AdwToast *toast)
{
  if (self->destroyed) {
    g_object_unref (toast);
    return;
  }
  if (self->toast != NULL)
    adw_toast_dismiss (self->toast);
  g_set_object (&self->toast, toast);
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (on_toast_dismissed), self,
                           G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (self->toasts, toast);
}
