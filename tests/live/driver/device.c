/* An open camera: who it is, who has it, and whether it is still plugged in. */
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "tests/live/driver/driver.h"

#define CAPABILITIES (V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING)

gboolean
is_device_file (const char *path)
{
  const char *folder = getenv ("LIMPET_TEST_CAMERAS");

  if (folder == NULL || !g_str_has_prefix (path, folder))
    return FALSE;
  const char *name = path + strlen (folder);
  name += strspn (name, "/");
  return g_str_has_prefix (name, "video") && strchr (name, '.') == NULL;
}

GKeyFile *
read_settings (const char *path)
{
  g_autofree char *settings_path = g_strconcat (path, ".settings", NULL);
  GKeyFile *settings = g_key_file_new ();

  g_key_file_load_from_file (settings, settings_path, G_KEY_FILE_NONE, NULL);
  return settings;
}

Device *
device_new (const char *path, int file, int flags)
{
  Device *self = g_atomic_rc_box_new0 (Device);

  g_mutex_init (&self->lock);
  self->path = g_strdup (path);
  self->file = file;
  self->timer =
      timerfd_create (CLOCK_MONOTONIC, TFD_CLOEXEC | (flags & O_NONBLOCK ? TFD_NONBLOCK : 0));
  self->settings = read_settings (path);
  self->modes = read_modes (self->settings);
  if (self->modes->len > 0)
    self->mode = g_array_index (self->modes, Mode, 0);
  return self;
}

Device *
device_ref (Device *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  Device *self = data;

  release_buffers (self);
  close (self->timer);
  close (self->file);
  g_array_unref (self->modes);
  g_key_file_unref (self->settings);
  g_free (self->path);
  g_mutex_clear (&self->lock);
}

void
device_unref (Device *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

gboolean
device_claim (Device *self)
{
  return flock (self->file, LOCK_EX | LOCK_NB) == 0;
}

static int
describe (const Device *self, struct v4l2_capability *about)
{
  g_autofree char *name = g_key_file_get_string (self->settings, GROUP, "name", NULL);

  *about = (struct v4l2_capability){
    .driver = "uvcvideo",
    .bus_info = "usb-0000:00:14.0-1",
    .capabilities = CAPABILITIES | V4L2_CAP_DEVICE_CAPS,
    .device_caps = CAPABILITIES,
  };
  g_strlcpy ((char *) about->card, name != NULL ? name : "", sizeof about->card);
  return 0;
}

static int
answer_identity (Device *self, guint32 request, void *argument)
{
  struct v4l2_input *input = argument;

  switch (request) {
  case VIDIOC_QUERYCAP:
    return describe (self, argument);
  case VIDIOC_ENUMINPUT:
    if (input->index > 0)
      return EINVAL;
    *input = (struct v4l2_input){ .name = "Camera 1", .type = V4L2_INPUT_TYPE_CAMERA };
    return 0;
  case VIDIOC_G_INPUT:
    *(int *) argument = 0;
    return 0;
  default:
    return ENOTTY;
  }
}

int
device_answer (Device *self, guint32 request, void *argument)
{
  static int (*const parts[]) (Device *, guint32, void *) = { answer_identity, answer_formats,
                                                              answer_stream, answer_controls };
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  struct stat status;
  int result = ENOTTY;

  if (fstat (self->file, &status) != 0 || status.st_nlink == 0)
    return ENODEV;
  for (guint i = 0; i < G_N_ELEMENTS (parts) && result == ENOTTY; i++)
    result = parts[i](self, request, argument);
  return result;
}
