#include "core/media/live/starter.h"

#define NUDGE_INTERVAL (20 * G_TIME_SPAN_MILLISECOND)

struct LmpStarter {
  GstElement *pipeline, *source;
  GThread *thread;   /* NULL once it has been joined */
  GAsyncQueue *done; /* gets a token when the result is there */
  GstStateChangeReturn result;
};

static gpointer
run (gpointer data)
{
  LmpStarter *self = data;

  self->result = gst_element_set_state (self->pipeline, GST_STATE_PAUSED);
  if (self->result != GST_STATE_CHANGE_FAILURE)
    self->result = gst_element_set_state (self->pipeline, GST_STATE_PLAYING);
  g_async_queue_push (self->done, self);
  return NULL;
}

LmpStarter *
lmp_starter_new (GstElement *pipeline, GstElement *source)
{
  LmpStarter *self = g_new0 (LmpStarter, 1);

  self->pipeline = pipeline;
  self->source = source;
  self->done = g_async_queue_new ();
  self->thread = g_thread_new ("limpet-starter", run, self);
  return self;
}

GstStateChangeReturn
lmp_starter_wait (LmpStarter *self, gint64 timeout)
{
  if (self->thread != NULL && g_async_queue_timeout_pop (self->done, timeout) == NULL)
    return GST_STATE_CHANGE_ASYNC;
  g_clear_pointer (&self->thread, g_thread_join);
  return self->result == GST_STATE_CHANGE_FAILURE ? self->result : GST_STATE_CHANGE_SUCCESS;
}

void
lmp_starter_free (LmpStarter *self)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (self->source, "src");

  /* A flush ends the source's wait, but only once that has begun. It goes to the pad, since the
   * element is locked meanwhile. */
  while (lmp_starter_wait (self, NUDGE_INTERVAL) == GST_STATE_CHANGE_ASYNC)
    GST_PAD_EVENTFUNC (pad) (pad, GST_OBJECT (self->source), gst_event_new_flush_start ());
  g_async_queue_unref (self->done);
  g_free (self);
}
