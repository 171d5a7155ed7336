#include <glib/gi18n.h>

#include "app/cli/commands.h"
#include "core/compute/choice.h"
#include "core/compute/trial.h"

static void
print_device (const LmpDevice *device, gboolean is_chosen)
{
  g_autofree char *memory = g_format_size (device->memory);

  g_print ("%u: %s%s\n", device->number, device->name, is_chosen ? _ (" (default)") : "");
  if (device->id != NULL)
    g_print (_ ("   %s, %u compute units, %s; %s, driver %s\n"), lmp_device_describe_kind (device),
             device->compute_units, memory, device->platform, device->driver);
  if (device->unusable != NULL)
    g_print (_ ("   cannot be used: %s\n"), device->unusable);
}

static void
print_log (char *log)
{
  g_auto (GStrv) lines = g_strsplit (g_strchomp (log), "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    g_print ("   | %s\n", *line);
}

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  gboolean check = FALSE;
  const GOptionEntry entries[] = {
    { "check", 0, 0, G_OPTION_ARG_NONE, &check,
      N_ ("Check every device anew, and show what its compiler says") },
    { NULL },
  };
  g_auto (GStrv) operands = lmp_cli_parse (argc, argv, NULL, 0, 0, entries, error);
  if (operands == NULL)
    return FALSE;
  if (check)
    lmp_trial_forget ();
  g_autoptr (GArray) devices = lmp_device_list (error);
  if (devices == NULL)
    return FALSE;

  g_autoptr (GPtrArray) logs = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; check && i < devices->len; i++) {
    g_ptr_array_add (logs, lmp_device_check_again (&g_array_index (devices, LmpDevice, i)));
    if (g_cancellable_set_error_if_cancelled (interrupt, error))
      return FALSE;
  }

  const LmpDevice *chosen = lmp_device_settle (devices, g_getenv ("LIMPET_DEVICE"), NULL);
  for (guint i = 0; i < devices->len; i++) {
    LmpDevice *device = &g_array_index (devices, LmpDevice, i);

    lmp_device_recall (device);
    print_device (device, device == chosen);
    if (check && logs->pdata[i] != NULL)
      print_log (logs->pdata[i]);
  }
  return TRUE;
}

const LmpCommand lmp_command_devices = { "devices", N_ ("List the OpenCL devices"), run };
