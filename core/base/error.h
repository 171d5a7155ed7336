/* The errors of every part of Limpet. A message is one translated line that names the cause. */
#pragma once

#include <glib.h>

#define LMP_ERROR (lmp_error_quark ())

typedef enum {
  LMP_ERROR_INVALID,     /* an argument that cannot be right: a box, a setting, a name */
  LMP_ERROR_FORMAT,      /* a file that is damaged, of another kind, or past a limit */
  LMP_ERROR_UNAVAILABLE, /* something to install or plug in: a driver, a codec, a camera */
  LMP_ERROR_DEVICE,      /* an OpenCL call failed */
  LMP_ERROR_FAILED,
} LmpError;

GQuark lmp_error_quark (void);
