/* Exposure and focus, as a C920 has them. Their values outlive the program that set them. */
#include <errno.h>
#include <unistd.h>

#include "tests/live/driver/driver.h"

typedef struct {
  guint32 id;
  int low, high, step, initial;
  gboolean has_automatic; /* the control before it, which must first be @manual */
  int manual;
} Control;

/* In the order of their values in the device file. */
static const Control controls[] = {
  { V4L2_CID_EXPOSURE_AUTO, 1, 3, 2, V4L2_EXPOSURE_APERTURE_PRIORITY },
  { V4L2_CID_EXPOSURE_ABSOLUTE, 3, 2047, 1, 250, TRUE, V4L2_EXPOSURE_MANUAL },
  { V4L2_CID_FOCUS_AUTO, 0, 1, 1, TRUE },
  { V4L2_CID_FOCUS_ABSOLUTE, 0, 250, 5, 0, TRUE, FALSE },
};

static int
answer (const Device *device, guint index, guint32 request, void *argument)
{
  const Control *control = &controls[index];
  struct v4l2_control *setting = argument;
  gint32 values[G_N_ELEMENTS (controls)];

  if (pread (device->file, values, sizeof values, 0) != sizeof values)
    for (guint i = 0; i < G_N_ELEMENTS (controls); i++)
      values[i] = controls[i].initial;

  if (request == VIDIOC_QUERYCTRL) {
    *(struct v4l2_queryctrl *) argument = (struct v4l2_queryctrl){
      control->id,   V4L2_CTRL_TYPE_INTEGER, "Control",        control->low,
      control->high, control->step,          control->initial,
    };
    return 0;
  }
  if (request == VIDIOC_G_CTRL) {
    setting->value = values[index];
    return 0;
  }
  if (setting->value < control->low || setting->value > control->high)
    return ERANGE;
  if (index > 0 && control->has_automatic && values[index - 1] != control->manual)
    return EACCES;
  values[index] = setting->value;
  return pwrite (device->file, values, sizeof values, 0) == sizeof values ? 0 : EIO;
}

int
answer_controls (Device *device, guint32 request, void *argument)
{
  if (request != VIDIOC_QUERYCTRL && request != VIDIOC_G_CTRL && request != VIDIOC_S_CTRL)
    return ENOTTY;
  if (!g_key_file_get_boolean (device->settings, GROUP, "controls", NULL))
    return EINVAL;

  /* Each of these requests starts with the control's id. */
  guint32 wish = *(guint32 *) argument;
  guint32 id = wish & ~(V4L2_CTRL_FLAG_NEXT_CTRL | V4L2_CTRL_FLAG_NEXT_COMPOUND);
  for (guint i = 0; i < G_N_ELEMENTS (controls); i++)
    if (wish == id ? controls[i].id == id : controls[i].id > id)
      return answer (device, i, request, argument);
  return EINVAL;
}
