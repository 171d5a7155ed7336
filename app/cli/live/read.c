/* Hands the frames of a live source to a command that needs no tracker. */
#include "app/cli/live/options.h"

static void
wake_on_interrupt (GCancellable *interrupt, gpointer context)
{
  g_main_context_wakeup (context);
}

static gboolean
read_feed (LmpFeed *feed, GMainContext *context, LmpCliFrameFunc func, gpointer user_data,
           GCancellable *interrupt, GError **error)
{
  LmpInputState state = LMP_INPUT_OPENING;

  while (state != LMP_INPUT_ENDED && !g_cancellable_is_cancelled (interrupt)) {
    g_autoptr (LmpFeedStatus) status = lmp_feed_take_status (feed);
    g_autoptr (LmpFrame) frame = status == NULL ? lmp_feed_take_frame (feed, NULL) : NULL;

    if (status != NULL && status->state == LMP_INPUT_FAILED) {
      g_propagate_error (error, g_steal_pointer (&status->error));
      return FALSE;
    }
    if (status != NULL) {
      lmp_cli_live_tell (state, status->state, status->error);
      state = status->state;
    } else if (frame == NULL) {
      g_main_context_iteration (context, TRUE);
    } else if (!func (frame, user_data, error)) {
      return FALSE;
    }
  }
  return TRUE;
}

gboolean
lmp_cli_live_read (LmpSource *source, gint64 from, gint64 to, LmpCliFrameFunc func,
                   gpointer user_data, GCancellable *interrupt, GError **error)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  LmpFeedOptions options;

  if (!lmp_cli_live_get_feed_options (source, from, to, &options, error))
    return FALSE;

  g_autoptr (LmpFeed) feed =
      lmp_feed_new (source, &options, (GHookFunc) g_main_context_wakeup, context);
  gulong handler = g_cancellable_connect (interrupt, G_CALLBACK (wake_on_interrupt), context, NULL);
  lmp_feed_start (feed);
  gboolean done = read_feed (feed, context, func, user_data, interrupt, error);
  g_cancellable_disconnect (interrupt, handler);
  return done;
}
