#include <glib/gi18n.h>

#include "app/cli/commands.h"
#include "app/cli/video.h"
#include "core/annotation/rows.h"

#define DECIMALS 6

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  g_auto (GStrv) operands = lmp_cli_parse (argc, argv, _ ("VIDEO"), 1, 1, NULL, error);
  if (operands == NULL)
    return FALSE;
  g_autoptr (LmpVideo) video = lmp_video_open (operands[0], interrupt, error);
  if (video == NULL)
    return FALSE;

  const LmpVideoInfo *info = lmp_video_get_info (video);
  const struct {
    const char *name;
    double value;
  } fields[] = {
    { "frames", info->frames },     { "width", info->width },
    { "height", info->height },     { "rate", info->rate },
    { "duration", info->duration }, { "pixel_aspect", info->pixel_aspect },
  };
  g_autoptr (GString) text = g_string_new ("{");

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++) {
    g_string_append_printf (text, "\"%s\": ", fields[i].name);
    lmp_append_number (text, fields[i].value, DECIMALS);
    g_string_append (text, ", ");
  }
  g_print ("%s\"damaged\": %s}\n", text->str, info->damage != NULL ? "true" : "false");
  lmp_cli_warn_of_damage (video);
  return TRUE;
}

const LmpCommand lmp_command_info = { "info", N_ ("Describe a video, as JSON"), run, "walk.mp4" };
