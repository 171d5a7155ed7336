#include <glib/gi18n.h>

#include "app/cli/commands.h"
#include "core/media/live/camera.h"

static void
print_modes (LmpCamera *camera)
{
  const GArray *modes = lmp_camera_get_modes (camera);
  LmpCameraMode best = { 0 };

  lmp_camera_choose_mode (camera, NULL, &best, NULL);
  for (guint i = 0; i < modes->len; i++) {
    const LmpCameraMode *mode = &g_array_index (modes, LmpCameraMode, i);
    g_autofree char *text = lmp_camera_mode_to_string (mode);
    gboolean is_best =
        mode->width == best.width && mode->height == best.height && mode->rate == best.rate;

    g_print ("   %s%s\n", text, is_best ? _ (" (default)") : "");
  }
}

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  g_auto (GStrv) operands = lmp_cli_parse (argc, argv, NULL, 0, 0, NULL, error);
  if (operands == NULL)
    return FALSE;
  g_autoptr (GPtrArray) cameras = lmp_camera_probe ();
  if (lmp_camera_choose (cameras, NULL, error) == NULL)
    return FALSE;

  for (guint i = 0; i < cameras->len; i++) {
    LmpCamera *camera = cameras->pdata[i];

    g_print ("%u: %s (%s)\n", i, lmp_camera_get_name (camera), lmp_camera_get_id (camera));
    print_modes (camera);
  }
  return TRUE;
}

const LmpCommand lmp_command_cameras = { "cameras", N_ ("List the cameras and their modes"), run };
