#include <glib/gi18n.h>

#include "app/cli/commands.h"
#include "core/compute/device.h"

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  g_auto (GStrv) operands = lmp_cli_parse (argc, argv, NULL, 0, 0, NULL, error);
  if (operands == NULL)
    return FALSE;
  g_autoptr (GArray) devices = lmp_device_list (error);
  if (devices == NULL)
    return FALSE;

  const LmpDevice *chosen = lmp_device_choose (devices, g_getenv ("LIMPET_DEVICE"), NULL);
  for (guint i = 0; i < devices->len; i++) {
    const LmpDevice *device = &g_array_index (devices, LmpDevice, i);
    g_autofree char *memory = g_format_size (device->memory);

    g_print ("%u: %s%s\n", device->number, device->name, device == chosen ? _ (" (default)") : "");
    g_print (_ ("   %s, %u compute units, %s; %s, driver %s\n"), device->is_gpu ? "GPU" : "CPU",
             device->compute_units, memory, device->platform, device->driver);
    if (device->unusable != NULL)
      g_print (_ ("   cannot be used: %s\n"), device->unusable);
  }
  return TRUE;
}

const LmpCommand lmp_command_devices = { "devices", N_ ("List the OpenCL devices"), run };
