#include <glib/gi18n.h>
#include <unistd.h>

#include "app/cli/commands.h"
#include "app/cli/values.h"
#include "app/cli/video.h"
#include "core/media/picture.h"

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  const char *output = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_ ("Write to FILE: PNG, unless it ends in .jpg, .bmp or .tif"), N_ ("FILE") },
    { NULL },
  };
  gint64 number;

  g_auto (GStrv) operands = lmp_cli_parse (argc, argv, _ ("VIDEO N"), 2, 2, entries, error);
  if (operands == NULL || !lmp_cli_parse_frame ("N", operands[1], &number, error))
    return FALSE;
  if (output == NULL && isatty (STDOUT_FILENO))
    return lmp_cli_usage_error (error, _ ("Name the picture with -o"));
  if (!lmp_cli_check_output (output, LMP_WRITES_PICTURE, error, operands[0]))
    return FALSE;

  g_autoptr (LmpVideo) video = lmp_video_open (operands[0], interrupt, error);
  g_autoptr (LmpFrame) frame = video ? lmp_video_read (video, number, interrupt, error) : NULL;
  if (frame == NULL || !lmp_picture_save (frame, output, NULL, error))
    return FALSE;
  lmp_cli_warn_of_damage (video);
  return TRUE;
}

const LmpCommand lmp_command_frame = { "frame", N_ ("Save one frame as a picture"), run,
                                       "walk.mp4 61 -o 61.png" };
