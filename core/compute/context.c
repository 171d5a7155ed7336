#include "core/compute/context.h"

#include "core/compute/program.h"

/* Each has its own lock, so that nobody waits for the compiler on account of another program. */
typedef struct {
  GMutex lock;
  cl_program handle;
} Program;

struct LmpContext {
  LmpDevice device;
  cl_context handle;
  guint users;
  GHashTable *programs; /* "path options" -> Program */
};

/* Guards this list, and each context's users and table. */
static GMutex lock;
static GSList *current;

static void
free_program (gpointer data)
{
  Program *program = data;

  g_clear_pointer (&program->handle, clReleaseProgram);
  g_mutex_clear (&program->lock);
  g_free (program);
}

LmpContext *
lmp_context_acquire (const LmpDevice *device, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  cl_int status;

  for (GSList *link = current; link != NULL; link = link->next) {
    LmpContext *known = link->data;

    if (known->device.id == device->id) {
      known->users++;
      return known;
    }
  }
  cl_context handle = clCreateContext (NULL, 1, &device->id, NULL, NULL, &status);
  if (status != CL_SUCCESS) {
    lmp_device_set_error (device, "clCreateContext", status, error);
    return NULL;
  }

  LmpContext *self = g_new (LmpContext, 1);
  *self = (LmpContext){ *device, handle, 1,
                        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_program) };
  current = g_slist_prepend (current, self);
  return self;
}

void
lmp_context_release (LmpContext *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (--self->users > 0)
    return;
  current = g_slist_remove (current, self);
  g_hash_table_unref (self->programs);
  clReleaseContext (self->handle);
  g_free (self);
}

void
lmp_context_retire (LmpContext *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  current = g_slist_remove (current, self);
}

cl_context
lmp_context_get_handle (const LmpContext *self)
{
  return self->handle;
}

static Program *
find_program (LmpContext *self, const char *path, const char *options)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  g_autofree char *key = g_strjoin (" ", path, options, NULL);
  Program *program = g_hash_table_lookup (self->programs, key);

  if (program == NULL) {
    program = g_new0 (Program, 1);
    g_mutex_init (&program->lock);
    g_hash_table_insert (self->programs, g_steal_pointer (&key), program);
  }
  return program;
}

cl_program
lmp_context_get_program (LmpContext *self, const char *path, const char *options, char **log,
                         GError **error)
{
  Program *program = find_program (self, path, options);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&program->lock);

  if (program->handle == NULL)
    program->handle = lmp_program_build (self->handle, &self->device, path, options, log, error);
  return program->handle;
}
