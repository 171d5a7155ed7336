/* Stands in for ioctl(), and answers for a mock camera's controls as a USB webcam's driver does. */
#include <errno.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "tests/live/mock/mock.h"

typedef struct {
  const char *name;
  guint32 id;
  int low, high, step, initial;
  int manual;
  const char *overruled_by; /* the automatic setting, which must first be @manual */
} Control;

static const Control controls[] = {
  { "exposure_auto", V4L2_CID_EXPOSURE_AUTO, 1, 3, 2, V4L2_EXPOSURE_APERTURE_PRIORITY },
  { "exposure", V4L2_CID_EXPOSURE_ABSOLUTE, 3, 2047, 1, 250, V4L2_EXPOSURE_MANUAL,
    "exposure_auto" },
  { "focus_auto", V4L2_CID_FOCUS_AUTO, 0, 1, 1, TRUE },
  { "focus", V4L2_CID_FOCUS_ABSOLUTE, 0, 250, 5, 0, FALSE, "focus_auto" },
};

/* Gives an errno, or 0. */
static int
answer (const char *path, guint32 request, void *argument)
{
  g_autofree char *values_path = g_strconcat (path, ".controls", NULL);
  g_autoptr (GKeyFile) settings = mock_read (path);
  g_autoptr (GKeyFile) values = g_key_file_new ();
  struct v4l2_control *setting = argument;
  const Control *control = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (controls); i++) {
    g_key_file_set_integer (values, MOCK_GROUP, controls[i].name, controls[i].initial);
    if (controls[i].id == setting->id)
      control = &controls[i];
  }
  g_key_file_load_from_file (values, values_path, G_KEY_FILE_NONE, NULL);
  if (control == NULL || settings == NULL ||
      !g_key_file_get_boolean (settings, MOCK_GROUP, "controls", NULL))
    return EINVAL;

  if (request == (guint32) VIDIOC_QUERYCTRL) {
    *(struct v4l2_queryctrl *) argument = (struct v4l2_queryctrl){
      control->id, .minimum = control->low, control->high, control->step, control->initial,
    };
  } else if (request == (guint32) VIDIOC_G_CTRL) {
    setting->value = g_key_file_get_integer (values, MOCK_GROUP, control->name, NULL);
  } else if (setting->value < control->low || setting->value > control->high) {
    return ERANGE;
  } else if (control->overruled_by != NULL &&
             g_key_file_get_integer (values, MOCK_GROUP, control->overruled_by, NULL) !=
                 control->manual) {
    return EACCES;
  } else {
    g_key_file_set_integer (values, MOCK_GROUP, control->name, setting->value);
    g_key_file_save_to_file (values, values_path, NULL);
  }
  return 0;
}

int
ioctl (int fd, unsigned long request, ...)
{
  va_list args;

  va_start (args, request);
  void *argument = va_arg (args, void *);
  va_end (args);

  if (request == VIDIOC_QUERYCTRL || request == VIDIOC_G_CTRL || request == VIDIOC_S_CTRL) {
    g_autofree char *link = g_strdup_printf ("/proc/self/fd/%d", fd);
    g_autofree char *path = g_file_read_link (link, NULL);

    if (path != NULL && g_str_has_suffix (path, ".camera")) {
      errno = answer (path, request, argument);
      return errno == 0 ? 0 : -1;
    }
  }
  return syscall (SYS_ioctl, fd, request, argument);
}
