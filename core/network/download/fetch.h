/* Reads one file from a web server into memory. */
#pragma once

#include <gio/gio.h>

typedef struct {
  const char *address;
  gsize limit;   /* A server that sends more bytes than this is cut off. */
  guint timeout; /* It is given up after so many seconds in which none of the file came. */
  /* This is called with the size of each piece, on the caller's thread. */
  void (*on_piece) (gsize size, gpointer user_data);
  gpointer user_data;
} LmpFetchRequest;

/* Blocks, on any thread. It follows redirections, and uses the user's proxy.
 *
 * The error is in LMP_ERROR if the address or the server's answer is at fault, and in another
 * domain if the connection is. Its message gives the cause, without the address. */
GBytes *lmp_fetch (const LmpFetchRequest *request, GCancellable *cancellable, GError **error);
