/* A command on its way to a session's thread. To add one, write a struct that begins with an
 * LmpRequest and holds the arguments, a function that carries it out, and a public function that
 * sends it. All three stand together in a file of commands/. */
#pragma once

#include <gio/gio.h>

typedef struct LmpRunner LmpRunner;
typedef struct LmpRequest LmpRequest;

/* Gets the command's own struct, on the session's thread. A failure is signalled, or goes to the
 * task. */
typedef gboolean (*LmpRequestFunc) (gpointer request, LmpRunner *runner, GError **error);

struct LmpRequest {
  /* Either may be NULL. Each is called in the order in which the requests were sent. */
  LmpRequestFunc run;            /* at once */
  LmpRequestFunc run_on_tracker; /* then, once the kernels are ready */
  GDestroyNotify clear;          /* frees what else the struct holds; nullable */
  gboolean needs_frame;          /* run_on_tracker also waits for the first frame */
  gboolean is_work;              /* the user must hear if there is no tracker to carry it out */
  char *path;                    /* for the commands that name a file */
  GTask *task;                   /* for those that give an answer */
};

/* Makes a request of the struct @Type from its initialisers. */
#define LMP_REQUEST(Type, ...) ((LmpRequest *) g_memdup2 (&(Type){ __VA_ARGS__ }, sizeof (Type)))

/* A task that is still there is cancelled. */
void lmp_request_free (LmpRequest *self);
