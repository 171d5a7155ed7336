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

/* A control as it was before the first change. */
typedef struct {
  gboolean is_changed, has_value, has_setting;
  int value, setting; /* the second says whether it is automatic, and how */
} Original;

struct LmpControls {
  int fd; /* or -1. Unlike a path, it never comes to mean another camera */
  char *path;
  Original originals[LMP_N_CONTROLS];
};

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

LmpControls *
lmp_controls_open (const char *device_file)
{
  LmpControls *self = g_new0 (LmpControls, 1);

  self->path = g_strdup (device_file != NULL ? device_file : _ ("Camera"));
  self->fd = device_file != NULL ? open (device_file, O_RDWR | O_NONBLOCK | O_CLOEXEC) : -1;
  return self;
}

LmpControl
lmp_controls_read (const LmpControls *self, LmpControlKind kind)
{
  struct v4l2_queryctrl range = { .id = ids[kind].value_id };
  LmpControl control = { 0 };
  int fd = self->fd, setting = 0;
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
lmp_controls_write (LmpControls *self, LmpControlKind kind, gboolean automatic, int value,
                    GError **error)
{
  Original *original = &self->originals[kind];

  if (!original->is_changed) {
    original->is_changed = TRUE;
    original->has_value = get_value (self->fd, ids[kind].value_id, &original->value);
    original->has_setting = get_value (self->fd, ids[kind].automatic_id, &original->setting);
  }
  if (write_control (self->fd, kind, automatic, value))
    return TRUE;

  const char *cause = g_strerror (errno);
  g_set_error (error, LMP_ERROR, LMP_ERROR_FAILED,
               kind == LMP_CONTROL_FOCUS ? _ ("%s: cannot set the focus: %s")
                                         : _ ("%s: cannot set the exposure: %s"),
               self->path, cause);
  return FALSE;
}

void
lmp_controls_close (LmpControls *self)
{
  for (int kind = 0; kind < LMP_N_CONTROLS; kind++) {
    const Original *original = &self->originals[kind];

    /* A camera takes a value only while the control is manual. */
    if (original->has_value)
      write_control (self->fd, kind, FALSE, original->value);
    if (original->has_setting)
      set_value (self->fd, ids[kind].automatic_id, original->setting);
  }
  if (self->fd >= 0)
    close (self->fd);
  g_free (self->path);
  g_free (self);
}
