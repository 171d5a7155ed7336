#include "core/network/download/fetch.h"

#include <glib/gi18n-lib.h>
#include <libsoup/soup.h>

#include "core/base/error.h"
#include "core/network/download/proxy.h"

#define PIECE_SIZE (64 << 10)

/* libsoup's own time-out does not cover looking up a name or a proxy. So each call is made
 * asynchronously, and waited for in a main context that also holds a timer. */
typedef struct {
  const LmpFetchRequest *request;
  GMainContext *context;
  GCancellable *stop; /* The caller and the timer both cancel this. */
  gboolean timed_out;
  GAsyncResult *result;
} Fetch;

static void
on_ready (GObject *source, GAsyncResult *result, gpointer data)
{
  ((Fetch *) data)->result = g_object_ref (result);
}

static gboolean
on_timeout (gpointer data)
{
  Fetch *self = data;

  self->timed_out = TRUE;
  g_cancellable_cancel (self->stop);
  return G_SOURCE_REMOVE;
}

static gboolean
on_cancelled (GCancellable *cancellable, gpointer data)
{
  g_cancellable_cancel (((Fetch *) data)->stop);
  return G_SOURCE_REMOVE;
}

/* Waits for the call that was given on_ready(). The caller owns its result. */
static GAsyncResult *
wait_for_result (Fetch *self)
{
  g_autoptr (GSource) timer =
      g_timeout_source_new (MIN (self->request->timeout, G_MAXUINT / 1000) * 1000);

  g_source_set_callback (timer, on_timeout, self, NULL);
  g_source_attach (timer, self->context);
  while (self->result == NULL)
    g_main_context_iteration (self->context, TRUE);
  g_source_destroy (timer);
  return g_steal_pointer (&self->result);
}

static GBytes *
read_body (Fetch *self, GInputStream *body, GError **error)
{
  const LmpFetchRequest *request = self->request;
  g_autoptr (GByteArray) contents = g_byte_array_new ();

  for (;;) {
    g_input_stream_read_bytes_async (body, PIECE_SIZE, G_PRIORITY_DEFAULT, self->stop, on_ready,
                                     self);
    g_autoptr (GAsyncResult) result = wait_for_result (self);
    g_autoptr (GBytes) piece = g_input_stream_read_bytes_finish (body, result, error);
    if (piece == NULL)
      return NULL;

    gsize size = g_bytes_get_size (piece);
    if (size == 0)
      return g_byte_array_free_to_bytes (g_steal_pointer (&contents));
    if (size > request->limit - contents->len) {
      g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
                   _ ("The server sent more than the file should hold"));
      return NULL;
    }
    g_byte_array_append (contents, g_bytes_get_data (piece, NULL), size);
    request->on_piece (size, request->user_data);
  }
}

static GBytes *
exchange (Fetch *self, SoupSession *session, SoupMessage *message, GError **error)
{
  soup_session_send_async (session, message, G_PRIORITY_DEFAULT, self->stop, on_ready, self);
  g_autoptr (GAsyncResult) result = wait_for_result (self);
  g_autoptr (GInputStream) body = soup_session_send_finish (session, result, error);
  if (body == NULL)
    return NULL;

  SoupStatus status = soup_message_get_status (message);
  GBytes *contents = NULL;
  if (status == SOUP_STATUS_OK)
    contents = read_body (self, body, error);
  else
    g_set_error (error, LMP_ERROR, LMP_ERROR_FAILED,
                 _ ("The server, or a proxy on the way, answered “%u %s”"), status,
                 soup_status_get_phrase (status));

  /* Closing would otherwise wait for whatever the server has yet to send. */
  g_cancellable_cancel (self->stop);
  g_input_stream_close (body, self->stop, NULL);
  return contents;
}

/* libsoup takes an address of any other kind for the caller's mistake. */
static SoupMessage *
make_message (const char *address)
{
  g_autoptr (GUri) uri = g_uri_parse (address, SOUP_HTTP_URI_FLAGS, NULL);

  if (uri == NULL || g_uri_get_host (uri) == NULL || *g_uri_get_host (uri) == '\0' ||
      !g_strv_contains ((const char *[]){ "http", "https", NULL }, g_uri_get_scheme (uri)))
    return NULL;
  return soup_message_new_from_uri (SOUP_METHOD_GET, uri);
}

static GBytes *
run_session (Fetch *self, GError **error)
{
  g_autoptr (SoupMessage) message = make_message (self->request->address);

  if (message == NULL) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("That is no http or https address"));
    return NULL;
  }

  g_autoptr (GProxyResolver) proxies = lmp_proxy_resolver_new ();
  g_autoptr (SoupSession) session = soup_session_new_with_options (
      "proxy-resolver", proxies, "timeout", 0, "user-agent", "Limpet/" LMP_VERSION, NULL);
  GBytes *contents = exchange (self, session, message, error);

  soup_session_abort (session);
  return contents;
}

GBytes *
lmp_fetch (const LmpFetchRequest *request, GCancellable *cancellable, GError **error)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  g_autoptr (GSource) cancelled = g_cancellable_source_new (cancellable);
  g_autoptr (GError) failure = NULL;
  Fetch self = { request, context, stop };

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  g_source_set_callback (cancelled, G_SOURCE_FUNC (on_cancelled), &self, NULL);
  g_source_attach (cancelled, context);
  g_main_context_push_thread_default (context);
  GBytes *contents = run_session (&self, &failure);
  g_source_destroy (cancelled);
  /* libsoup frees some things only when it is idle. */
  while (g_main_context_iteration (context, FALSE))
    continue;
  g_main_context_pop_thread_default (context);

  if (contents != NULL || g_cancellable_set_error_if_cancelled (cancellable, error))
    return contents;
  if (self.timed_out)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT,
                 ngettext ("Timed out after %u second without an answer",
                           "Timed out after %u seconds without an answer", request->timeout),
                 request->timeout);
  else
    g_propagate_error (error, g_steal_pointer (&failure));
  return NULL;
}
