/* What the tests of sessions share. */
#pragma once

#include "core/jobs/live/session.h"

#define PATIENCE (300 * G_TIME_SPAN_SECOND)

/* Runs the main loop until @condition holds. */
#define WAIT_UNTIL(condition)                                                                      \
  for (gint64 deadline = g_get_monotonic_time () + PATIENCE; !(condition); iterate_briefly ())     \
  g_assert_cmpint (g_get_monotonic_time (), <, deadline)

void iterate_briefly (void);

/* A session, and all that it has signalled. */
typedef struct {
  LmpSession *session;
  const LmpSessionStatus *status;
  GPtrArray *updates;  /* LmpUpdate */
  LmpUpdate *last;     /* the last of them, or NULL */
  GPtrArray *failures; /* GError */
  GPtrArray *saved;    /* paths */
  guint placed;        /* how often */
  guint losses;
  LmpInputState input;
} Watcher;

/* Takes @session. */
Watcher *watcher_new (LmpSession *session);
/* Closes the session, which must succeed. */
void watcher_free (Watcher *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Watcher, watcher_free)

/* The last update's frame, or -1. */
gint64 watcher_get_number (const Watcher *self);
/* NULL if @update (nullable) has no such target. */
const LmpResult *find_target (const LmpUpdate *update, guint id);
gboolean is_tracked (const LmpUpdate *update, guint id);

/* A GAsyncReadyCallback that leaves a reference in the GAsyncResult * at @slot. */
void keep_result (GObject *source, GAsyncResult *result, gpointer slot);

/* Starts GLib's tests with a scratch folder, which finish_tests() removes after running them. */
void start_tests (int *argc, char ***argv);
int finish_tests (void);
/* An interned path in that folder. */
const char *scratch (const char *name);
