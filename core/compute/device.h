/* The OpenCL devices of all platforms. Safe to call from any thread. */
#pragma once

#include <CL/cl.h>
#include <glib.h>

/* Plain data, copied by assignment. The strings are interned. */
typedef struct {
  guint number; /* what --device takes; from 0 */
  cl_device_id id;
  const char *name;
  const char *platform;
  const char *driver;
  gboolean is_gpu;
  gboolean has_doubles;
  gboolean caches_programs; /* the driver keeps compiled programs itself */
  guint compute_units;
  guint64 memory;     /* bytes */
  guint64 max_buffer; /* bytes */
  gsize max_group_size;
  const char *unusable; /* why Limpet cannot run on it, or NULL */
} LmpDevice;

/* An array of LmpDevice, never empty: with no driver, the error names the package to install. */
GArray *lmp_device_list (GError **error);

/* The device that @wish names: a number, "gpu", "cpu", or part of its name. With NULL, the one
 * that $LIMPET_DEVICE names, or else the best: a GPU where there is one. */
gboolean lmp_device_pick (const char *wish, LmpDevice *device, GError **error);

/* As lmp_device_pick(), among @devices and with no look at the environment. NULL on error. */
const LmpDevice *lmp_device_choose (const GArray *devices, const char *wish, GError **error);

/* Sets @error for a failed OpenCL call; @action is the call or the kernel. */
void lmp_device_set_error (const LmpDevice *device, const char *action, cl_int status,
                           GError **error);
