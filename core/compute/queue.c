#include "core/compute/queue.h"

#include "core/compute/context.h"

#define GPU_GROUP_SIZE 256
#define LEAST_STAGED (1 << 20) /* bytes: for fewer, waking the threads costs more than it saves */

struct LmpQueue {
  LmpDevice device;
  LmpContext *context;
  cl_command_queue commands;
  gboolean gpu_form;
  gsize group_size;
  GHashTable *kernels; /* program -> a table of name -> cl_kernel */
  LmpStaging *staging;
  gboolean staging_busy; /* the device may be reading it */
  LmpStopwatch *stopwatch;
  const char *stage;
  GError *failure;
  char *build_log;
};

static gint live_buffers;

static void
release_kernel (gpointer kernel)
{
  clReleaseKernel (kernel);
}

static gboolean
check (LmpQueue *self, const char *action, cl_int status)
{
  if (status != CL_SUCCESS && self->failure == NULL) {
    lmp_device_set_error (&self->device, action, status, &self->failure);
    lmp_context_retire (self->context);
  }
  return status == CL_SUCCESS;
}

static cl_event *
timed (LmpQueue *self, const char *name)
{
  return self->stopwatch != NULL ? lmp_stopwatch_expect (self->stopwatch, self->stage, name) : NULL;
}

LmpQueue *
lmp_queue_new (const LmpDevice *device, LmpQueueFlags flags, GError **error)
{
  g_autoptr (LmpQueue) self = g_new0 (LmpQueue, 1);
  cl_int status;

  /* An emulator makes its own vectors, out of the work-items of a group. */
  gboolean is_like_gpu = device->kind != LMP_DEVICE_CPU;

  self->device = *device;
  self->gpu_form = (flags & LMP_QUEUE_GPU_FORM) || (is_like_gpu && !(flags & LMP_QUEUE_CPU_FORM));
  self->group_size = self->gpu_form ? GPU_GROUP_SIZE : 1;
  while (self->group_size > MAX (device->max_group_size, 1))
    self->group_size /= 2;
  self->kernels =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_hash_table_unref);
  self->stopwatch = flags & LMP_QUEUE_TIMED ? lmp_stopwatch_new () : NULL;
  self->stage = "";

  self->context = lmp_context_acquire (device, &self->failure);
  if (self->context != NULL) {
    self->commands =
        clCreateCommandQueue (lmp_context_get_handle (self->context), device->id,
                              self->stopwatch != NULL ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
    check (self, "clCreateCommandQueue", status);
  }
  return lmp_queue_finish (self, error) ? g_steal_pointer (&self) : NULL;
}

typedef struct {
  LmpQueueFlags flags;
  LmpQueue *queue;
} Opening;

static gboolean
open_device (const LmpDevice *device, gpointer data, GError **error)
{
  Opening *opening = data;

  opening->queue = lmp_queue_new (device, opening->flags, error);
  return opening->queue != NULL;
}

LmpQueue *
lmp_queue_open (const char *wish, LmpQueueFlags flags, GError **error)
{
  Opening opening = { flags };

  lmp_device_open (wish, open_device, &opening, error);
  return opening.queue;
}

void
lmp_queue_free (LmpQueue *self)
{
  lmp_queue_finish (self, NULL);
  g_clear_pointer (&self->staging, lmp_staging_free);
  g_clear_pointer (&self->stopwatch, lmp_stopwatch_free);
  g_hash_table_unref (self->kernels);
  g_clear_pointer (&self->commands, clReleaseCommandQueue);
  g_clear_pointer (&self->context, lmp_context_release);
  g_clear_error (&self->failure);
  g_free (self->build_log);
  g_free (self);
}

const LmpDevice *
lmp_queue_get_device (const LmpQueue *self)
{
  return &self->device;
}

gboolean
lmp_queue_is_gpu_form (const LmpQueue *self)
{
  return self->gpu_form;
}

gboolean
lmp_queue_finish (LmpQueue *self, GError **error)
{
  /* Wait even after a failure: earlier commands may still use the caller's memory. */
  if (self->commands != NULL)
    check (self, "clFinish", clFinish (self->commands));
  self->staging_busy = FALSE;
  if (self->stopwatch != NULL)
    lmp_stopwatch_collect (self->stopwatch);
  if (self->failure != NULL)
    g_propagate_error (error, g_error_copy (self->failure));
  return self->failure == NULL;
}

void
lmp_queue_fail (LmpQueue *self, GError *error)
{
  if (self->failure == NULL)
    self->failure = error;
  else
    g_error_free (error);
}

void
lmp_queue_flush (LmpQueue *self)
{
  check (self, "clFlush", clFlush (self->commands));
}

void
lmp_queue_set_stage (LmpQueue *self, const char *stage)
{
  self->stage = stage;
}

GArray *
lmp_queue_take_timings (LmpQueue *self)
{
  if (self->stopwatch == NULL)
    return g_array_new (FALSE, FALSE, sizeof (LmpTiming));
  lmp_queue_finish (self, NULL);
  return lmp_stopwatch_take (self->stopwatch);
}

void
lmp_buffer_reserve (LmpQueue *queue, LmpBuffer *buffer, gsize size)
{
  cl_int status;

  if (queue->failure != NULL || (buffer->mem != NULL && size <= buffer->size))
    return;
  lmp_buffer_clear (buffer);
  buffer->mem = clCreateBuffer (lmp_context_get_handle (queue->context), CL_MEM_READ_WRITE,
                                MAX (size, 1), NULL, &status);
  if (check (queue, "clCreateBuffer", status)) {
    buffer->size = size;
    g_atomic_int_inc (&live_buffers);
  }
}

void
lmp_buffer_extend (LmpQueue *queue, LmpBuffer *buffer, gsize size)
{
  if (buffer->mem != NULL && size <= buffer->size)
    return;

  g_auto (LmpBuffer) old = *buffer;
  *buffer = (LmpBuffer){ 0 };
  lmp_buffer_reserve (queue, buffer, size);
  if (queue->failure == NULL && old.size > 0)
    check (queue, "clEnqueueCopyBuffer",
           clEnqueueCopyBuffer (queue->commands, old.mem, buffer->mem, 0, 0, old.size, 0, NULL,
                                timed (queue, "copy")));
}

void
lmp_buffer_clear (LmpBuffer *buffer)
{
  if (buffer->mem != NULL) {
    clReleaseMemObject (buffer->mem);
    g_atomic_int_add (&live_buffers, -1);
  }
  *buffer = (LmpBuffer){ 0 };
}

void
lmp_buffer_write (LmpQueue *queue, const LmpBuffer *buffer, gsize offset, const void *data,
                  gsize size)
{
  if (queue->failure == NULL && size > 0)
    check (queue, "clEnqueueWriteBuffer",
           clEnqueueWriteBuffer (queue->commands, buffer->mem, CL_FALSE, offset, size, data, 0,
                                 NULL, timed (queue, "write")));
}

static gboolean
reserve_staging (LmpQueue *self, gsize size)
{
  gboolean fits = self->staging != NULL && size <= lmp_staging_get_size (self->staging);
  cl_int status;

  if (self->staging_busy)
    lmp_queue_finish (self, NULL);
  if (self->failure == NULL && !fits) {
    g_clear_pointer (&self->staging, lmp_staging_free);
    self->staging =
        lmp_staging_new (lmp_context_get_handle (self->context), self->commands, size, &status);
    check (self, "clEnqueueMapBuffer", status);
  }
  return self->failure == NULL;
}

void
lmp_buffer_upload (LmpQueue *queue, const LmpBuffer *buffer, const LmpPiece *parts, guint n_parts)
{
  gsize size = parts[n_parts - 1].offset + parts[n_parts - 1].size;

  if (!queue->gpu_form || size < LEAST_STAGED) {
    for (guint i = 0; i < n_parts; i++)
      lmp_buffer_write (queue, buffer, parts[i].offset, parts[i].data, parts[i].size);
  } else if (reserve_staging (queue, size)) {
    const LmpPiece *piece;

    queue->staging_busy = TRUE;
    lmp_staging_begin (queue->staging, parts, n_parts);
    while ((piece = lmp_staging_next (queue->staging)) != NULL) {
      lmp_buffer_write (queue, buffer, piece->offset, piece->data, piece->size);
      lmp_queue_flush (queue);
    }
  }
}

void
lmp_buffer_read (LmpQueue *queue, const LmpBuffer *buffer, gsize offset, void *data, gsize size)
{
  if (queue->failure == NULL && size > 0)
    check (queue, "clEnqueueReadBuffer",
           clEnqueueReadBuffer (queue->commands, buffer->mem, CL_FALSE, offset, size, data, 0, NULL,
                                timed (queue, "read")));
}

void
lmp_buffer_load (LmpQueue *queue, LmpBuffer *buffer, const void *data, gsize size)
{
  lmp_buffer_reserve (queue, buffer, size);
  lmp_buffer_write (queue, buffer, 0, data, size);
  lmp_queue_finish (queue, NULL);
}

void
lmp_buffer_zero (LmpQueue *queue, const LmpBuffer *buffer, gsize offset, gsize size)
{
  const cl_uint zero = 0;
  gsize unit = (offset | size) % sizeof zero == 0 ? sizeof zero : 1;

  if (queue->failure == NULL && size > 0)
    check (queue, "clEnqueueFillBuffer",
           clEnqueueFillBuffer (queue->commands, buffer->mem, &zero, unit, offset, size, 0, NULL,
                                timed (queue, "fill")));
}

guint
lmp_buffer_count_live (void)
{
  return g_atomic_int_get (&live_buffers);
}

LmpRange
lmp_range_tasks (const LmpQueue *queue, gsize x, gsize y, gsize z)
{
  return (LmpRange){ { x, y, z }, { queue->group_size, 1, 1 } };
}

LmpRange
lmp_range_items (gsize x, gsize y, gsize group_x, gsize group_y)
{
  return (LmpRange){ { (x + group_x - 1) / group_x, (y + group_y - 1) / group_y, 1 },
                     { group_x, group_y, 1 } };
}

static cl_program
find_program (LmpQueue *self, const char *program)
{
  gsize length = strcspn (program, " ");
  g_autofree char *path = g_strndup (program, length);
  /* Drivers print their warnings on standard error, which belongs to our own messages. */
  g_autofree char *options =
      g_strdup_printf ("-cl-std=CL1.2 -w -DGROUP_SIZE=%zu -DFORM_%s%s", self->group_size,
                       self->gpu_form ? "GPU" : "CPU", program + length);

  return lmp_context_get_program (self->context, path, options, &self->build_log, &self->failure);
}

const char *
lmp_queue_build (LmpQueue *self, const char *program)
{
  if (self->failure == NULL)
    find_program (self, program);
  return self->build_log;
}

static cl_kernel
find_kernel (LmpQueue *self, const char *program_name, const char *name)
{
  GHashTable *kernels = g_hash_table_lookup (self->kernels, program_name);

  if (kernels == NULL) {
    kernels = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, release_kernel);
    g_hash_table_insert (self->kernels, (gpointer) program_name, kernels);
  }
  cl_kernel kernel = g_hash_table_lookup (kernels, name);
  if (kernel != NULL)
    return kernel;

  cl_program program = find_program (self, program_name);
  if (program == NULL)
    return NULL;

  cl_int status;
  kernel = clCreateKernel (program, name, &status);
  if (check (self, name, status))
    g_hash_table_insert (kernels, (gpointer) name, kernel);
  return kernel;
}

void
lmp_queue_launch (LmpQueue *self, const char *program, const char *kernel, LmpRange range,
                  const LmpArg *args)
{
  size_t items[3];

  for (int i = 0; i < 3; i++)
    items[i] = range.groups[i] * range.group_size[i];
  if (self->failure != NULL || items[0] * items[1] * items[2] == 0)
    return;

  cl_kernel handle = find_kernel (self, program, kernel);
  if (handle == NULL)
    return;
  for (cl_uint i = 0; args[i].size > 0; i++)
    if (!check (self, kernel, clSetKernelArg (handle, i, args[i].size, args[i].value)))
      return;
  check (self, kernel,
         clEnqueueNDRangeKernel (self->commands, handle, 3, NULL, items, range.group_size, 0, NULL,
                                 timed (self, kernel)));
}
