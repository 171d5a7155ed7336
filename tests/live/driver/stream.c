/* A camera's buffers, and the frames that fill them. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "tests/live/driver/driver.h"

#define BUFFER_SPACING (1 << 26) /* between the offsets at which buffers are mapped */
#define NANOSECONDS G_GINT64_CONSTANT (1000000000)

/* An @interval of 0 stops the frames. */
static void
set_timer (const Device *device, gint64 interval)
{
  struct timespec time = { interval / NANOSECONDS, interval % NANOSECONDS };

  timerfd_settime (device->timer, 0, &(struct itimerspec){ time, time }, NULL);
}

static int
start (Device *device)
{
  const struct v4l2_fract *interval = &device->mode.interval;

  if (device->n_buffers == 0)
    return EINVAL;
  if (device->scene == NULL)
    device->scene = scene_new (device->settings, &device->mode);
  if (!g_key_file_get_boolean (device->settings, GROUP, "stalled", NULL))
    set_timer (device, NANOSECONDS * interval->numerator / interval->denominator);
  return 0;
}

static int
stop (Device *device)
{
  set_timer (device, 0);
  g_clear_pointer (&device->scene, scene_free);
  g_queue_clear (&device->queue);
  for (guint i = 0; i < device->n_buffers; i++)
    device->buffers[i].queued = FALSE;
  device->sequence = 0;
  return 0;
}

void
release_buffers (Device *device)
{
  stop (device);
  while (device->n_buffers > 0)
    close (device->buffers[--device->n_buffers].memory);
  flock (device->file, LOCK_UN);
}

static int
request_buffers (Device *device, struct v4l2_requestbuffers *wish)
{
  if (wish->memory != V4L2_MEMORY_MMAP)
    return EINVAL;
  if (device->scene != NULL)
    return EBUSY;
  release_buffers (device);
  if (wish->count > 0 && !device_claim (device))
    return EBUSY;

  wish->count = MIN (wish->count, MAX_BUFFERS);
  wish->capabilities = V4L2_BUF_CAP_SUPPORTS_MMAP | V4L2_BUF_CAP_SUPPORTS_ORPHANED_BUFS;
  while (device->n_buffers < wish->count) {
    int memory = memfd_create ("camera", MFD_CLOEXEC);

    device->buffers[device->n_buffers++] = (Buffer){ memory };
    if (ftruncate (memory, get_image_size (&device->mode)) != 0)
      return ENOMEM;
  }
  return 0;
}

int
find_buffer (const Device *device, gint64 offset)
{
  gint64 index = offset / BUFFER_SPACING;

  return index < device->n_buffers ? device->buffers[index].memory : -1;
}

static int
describe_buffer (const Device *device, guint index, struct v4l2_buffer *buffer)
{
  if (index >= device->n_buffers)
    return EINVAL;
  *buffer = (struct v4l2_buffer){
    .index = index,
    .type = V4L2_BUF_TYPE_VIDEO_CAPTURE,
    .flags = V4L2_BUF_FLAG_TIMESTAMP_MONOTONIC |
             (device->buffers[index].queued ? V4L2_BUF_FLAG_QUEUED : 0),
    .field = V4L2_FIELD_NONE,
    .memory = V4L2_MEMORY_MMAP,
    .m.offset = index * BUFFER_SPACING,
    .length = get_image_size (&device->mode),
  };
  return 0;
}

static int
export_buffer (const Device *device, struct v4l2_exportbuffer *wish)
{
  if (wish->index >= device->n_buffers)
    return EINVAL;
  wish->fd = fcntl (device->buffers[wish->index].memory, F_DUPFD_CLOEXEC, 0);
  return 0;
}

static int
enqueue (Device *device, struct v4l2_buffer *buffer)
{
  if (buffer->index >= device->n_buffers || device->buffers[buffer->index].queued)
    return EINVAL;
  device->buffers[buffer->index].queued = TRUE;
  g_queue_push_tail (&device->queue, GUINT_TO_POINTER (buffer->index));
  return describe_buffer (device, buffer->index, buffer);
}

static void
stamp (const Device *device, struct v4l2_buffer *buffer)
{
  g_autofree char *path = g_key_file_get_string (device->settings, GROUP, "stamps", NULL);
  gint64 now = g_get_monotonic_time ();
  FILE *stamps = path != NULL ? fopen (path, "ae") : NULL;

  buffer->timestamp = (struct timeval){ now / G_USEC_PER_SEC, now % G_USEC_PER_SEC };
  if (stamps != NULL) {
    fprintf (stamps, "%" G_GINT64_FORMAT "\n", now);
    fclose (stamps);
  }
}

/* Like a sensor, it does not make up for time that it has lost. */
static int
dequeue (Device *device, struct v4l2_buffer *buffer)
{
  g_autoptr (GKeyFile) settings = read_settings (device->path);
  guint64 ticks;

  if (device->scene == NULL)
    return EINVAL;
  if (read (device->timer, &ticks, sizeof ticks) < 0 || g_queue_is_empty (&device->queue))
    return EAGAIN;
  if (g_key_file_get_boolean (settings, GROUP, "stalled", NULL))
    set_timer (device, 0);

  guint index = GPOINTER_TO_UINT (g_queue_pop_head (&device->queue));
  device->buffers[index].queued = FALSE;
  describe_buffer (device, index, buffer);
  buffer->bytesused = scene_write (device->scene, device->buffers[index].memory);
  buffer->sequence = device->sequence++;
  stamp (device, buffer);
  return 0;
}

int
answer_stream (Device *device, guint32 request, void *argument)
{
  switch (request) {
  case VIDIOC_REQBUFS:
    return request_buffers (device, argument);
  case VIDIOC_QUERYBUF:
    return describe_buffer (device, ((struct v4l2_buffer *) argument)->index, argument);
  case VIDIOC_EXPBUF:
    return export_buffer (device, argument);
  case VIDIOC_QBUF:
    return enqueue (device, argument);
  case VIDIOC_DQBUF:
    return dequeue (device, argument);
  case VIDIOC_STREAMON:
    return start (device);
  case VIDIOC_STREAMOFF:
    return stop (device);
  default:
    return ENOTTY;
  }
}
