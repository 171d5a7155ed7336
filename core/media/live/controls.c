#include "core/media/live/controls.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "core/base/error.h"

static const struct {
  guint32 value_id, automatic_id;
  int manual;
  int automatic[2]; /* the first that the camera takes: most webcams have a fixed iris */
} ids[LMP_N_CONTROLS] = {
  [LMP_CONTROL_EXPOSURE] = { V4L2_CID_EXPOSURE_ABSOLUTE,
                             V4L2_CID_EXPOSURE_AUTO,
                             V4L2_EXPOSURE_MANUAL,
                             { V4L2_EXPOSURE_AUTO, V4L2_EXPOSURE_APERTURE_PRIORITY } },
  [LMP_CONTROL_FOCUS] = { V4L2_CID_FOCUS_ABSOLUTE, V4L2_CID_FOCUS_AUTO, FALSE, { TRUE, TRUE } },
};

static int
open_device (const char *device_file)
{
  return open (device_file, O_RDWR | O_NONBLOCK | O_CLOEXEC);
}

static gboolean
get_value (int fd, guint32 id, int *value)
{
  struct v4l2_control control = { .id = id };

  if (ioctl (fd, VIDIOC_G_CTRL, &control) != 0)
    return FALSE;
  *value = control.value;
  return TRUE;
}

static gboolean
set_value (int fd, guint32 id, int value)
{
  struct v4l2_control control = { .id = id, .value = value };

  return ioctl (fd, VIDIOC_S_CTRL, &control) == 0;
}

LmpControl
lmp_control_read (const char *device_file, LmpControlKind kind)
{
  struct v4l2_queryctrl range = { .id = ids[kind].value_id };
  LmpControl control = { 0 };
  int fd = open_device (device_file), setting = 0;

  if (fd < 0)
    return control;
  if (ioctl (fd, VIDIOC_QUERYCTRL, &range) == 0 &&
      !(range.flags & (V4L2_CTRL_FLAG_DISABLED | V4L2_CTRL_FLAG_READ_ONLY))) {
    control.available = TRUE;
    control.low = range.minimum;
    control.high = range.maximum;
    control.step = MAX (range.step, 1);
    if (!get_value (fd, range.id, &control.value))
      control.value = range.default_value;
    control.has_automatic = get_value (fd, ids[kind].automatic_id, &setting);
    control.automatic = control.has_automatic && setting != ids[kind].manual;
  }
  close (fd);
  return control;
}

static gboolean
write_control (int fd, LmpControlKind kind, gboolean automatic, int value)
{
  if (automatic)
    return set_value (fd, ids[kind].automatic_id, ids[kind].automatic[0]) ||
           set_value (fd, ids[kind].automatic_id, ids[kind].automatic[1]);

  /* This fails where there is no automatic setting, which does no harm. */
  set_value (fd, ids[kind].automatic_id, ids[kind].manual);
  return set_value (fd, ids[kind].value_id, value);
}

gboolean
lmp_control_write (const char *device_file, LmpControlKind kind, gboolean automatic, int value,
                   GError **error)
{
  int fd = open_device (device_file);
  gboolean done = fd >= 0 && write_control (fd, kind, automatic, value);
  const char *cause = g_strerror (errno);

  if (!done)
    g_set_error (error, LMP_ERROR, LMP_ERROR_FAILED,
                 kind == LMP_CONTROL_FOCUS ? _ ("%s: cannot set the focus: %s")
                                           : _ ("%s: cannot set the exposure: %s"),
                 device_file, cause);
  if (fd >= 0)
    close (fd);
  return done;
}
