#include <glib/gi18n.h>
#include <math.h>

#include "app/cli/tracking/video.h"
#include "core/annotation/output.h"
#include "core/annotation/project.h"
#include "core/jobs/annotation/footage.h"
#include "core/jobs/tracking/render/render.h"
#include "core/media/encoder.h"

#define MOST_PADDING 10
#define SMALLEST_CROP 16

static gboolean
parse_effect (const char *name, LmpRenderOptions *options, GError **error)
{
  for (LmpEffect effect = 0; name != NULL && effect < LMP_N_EFFECTS; effect++) {
    if (g_str_equal (name, lmp_effect_get_name (effect))) {
      options->effect = effect;
      return TRUE;
    }
  }
  return name == NULL ||
         lmp_cli_usage_error (error, _ ("--effect takes boxes, blur, pixelate or follow, not “%s”"),
                              name);
}

static gboolean
parse_size (const char *text, LmpRenderOptions *options, GError **error)
{
  if (text == NULL)
    return TRUE;
  if (options->effect != LMP_EFFECT_FOLLOW)
    return lmp_cli_usage_error (error, _ ("--size goes with --effect follow"));

  g_auto (GStrv) sides = g_strsplit_set (text, "xX", -1);
  gint64 width, height;
  if (g_strv_length (sides) != 2 ||
      !g_ascii_string_to_signed (sides[0], 10, SMALLEST_CROP, LMP_MAX_FRAME_SIDE, &width, NULL) ||
      !g_ascii_string_to_signed (sides[1], 10, SMALLEST_CROP, LMP_MAX_FRAME_SIDE, &height, NULL))
    return lmp_cli_usage_error (error, _ ("--size takes WxH, each at least %d, not “%s”"),
                                SMALLEST_CROP, text);
  options->width = width;
  options->height = height;
  return TRUE;
}

static gboolean
check_options (const LmpRenderOptions *options, GError **error)
{
  if (options->path == NULL)
    return lmp_cli_usage_error (error, _ ("Name the new video with -o"));
  if (!(options->padding >= 0 && options->padding <= MOST_PADDING))
    return lmp_cli_usage_error (error, _ ("--padding takes a share from 0 to %d"), MOST_PADDING);
  if (!(options->bridge >= 0 && isfinite (options->bridge)))
    return lmp_cli_usage_error (error, _ ("--bridge takes seconds from 0"));
  if (options->track > LMP_MAX_TRACK_ID)
    return lmp_cli_usage_error (error, _ ("--track takes an id from 1"));
  return lmp_encoder_check_path (options->path, error) || lmp_cli_blame_usage (error);
}

static void
print_uncovered (const LmpAnnotation *annotation, const LmpRenderOptions *options)
{
  g_autoptr (GArray) list = lmp_render_list_uncovered (annotation, options);

  lmp_cli_end_progress ();
  for (guint i = 0; i < list->len; i++) {
    const LmpUncovered *gap = &g_array_index (list, LmpUncovered, i);
    long long first = gap->first, last = gap->last;

    if (gap->id == 0)
      g_printerr (_ ("Uncovered: frames %lld-%lld, which no track reaches\n"), first, last);
    else
      g_printerr (_ ("Uncovered: frames %lld-%lld of track %u\n"), first, last, gap->id);
  }
}

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  LmpRenderOptions options = lmp_render_options_default ();
  g_autofree char *output = NULL, *effect = NULL, *size = NULL, *source = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_ ("Write to VIDEO, which ends in .mp4, .mov, .mkv or .webm"), N_ ("VIDEO") },
    { "effect", 0, 0, G_OPTION_ARG_FILENAME, &effect,
      N_ ("boxes (the default), blur, pixelate or follow"), N_ ("EFFECT") },
    { "track", 0, 0, G_OPTION_ARG_INT, &options.track,
      N_ ("Render only this track (default: all; follow takes the first)"), N_ ("ID") },
    { "padding", 0, 0, G_OPTION_ARG_DOUBLE, &options.padding,
      N_ ("Widen masks on each side by this share of the box (default: 0.15)"), N_ ("SHARE") },
    { "bridge", 0, 0, G_OPTION_ARG_DOUBLE, &options.bridge,
      N_ ("Keep masks over losses up to this long (default: 0.5)"), N_ ("SECONDS") },
    { "size", 0, 0, G_OPTION_ARG_FILENAME, &size,
      N_ ("The size of the crop that follows (default: to fit the target)"), N_ ("WxH") },
    { "video", 0, 0, G_OPTION_ARG_FILENAME, &source,
      N_ ("Where the project's video is, if it has moved"), N_ ("VIDEO") },
    { NULL },
  };

  g_auto (GStrv) operands = lmp_cli_parse (argc, argv, _ ("PROJECT"), 1, 1, entries, error);
  options.path = output;
  if (operands == NULL || !parse_effect (effect, &options, error) ||
      !parse_size (size, &options, error) || !check_options (&options, error) ||
      !lmp_output_check_distinct (output, operands[0], error))
    return FALSE;

  g_autoptr (LmpAnnotation) annotation = lmp_project_read (operands[0], error);
  if (annotation == NULL)
    return FALSE;
  g_autoptr (LmpVideo) video =
      lmp_clip_open_video (lmp_annotation_get_clip (annotation), source, interrupt, error);
  if (video == NULL ||
      !lmp_render_run (annotation, video, &options, lmp_cli_show_progress, NULL, interrupt, error))
    return FALSE;
  lmp_cli_warn_of_damage (video);
  print_uncovered (annotation, &options);
  return TRUE;
}

const LmpCommand lmp_command_render = {
  "render", N_ ("Make a video with the tracks drawn, hidden or followed"), run
};
