#include <glib/gi18n.h>

#include "app/cli/commands.h"
#include "app/cli/progress.h"
#include "app/cli/tracking/mask-flags.h"
#include "app/cli/values.h"
#include "app/cli/video.h"
#include "core/annotation/project/project.h"
#include "core/jobs/annotation/footage.h"
#include "core/jobs/tracking/render/render.h"

#define SMALLEST_CROP 16

/* As typed. */
typedef struct {
  const char *track, *bridge, *size, *video, *from, *to;
  LmpMaskFlags masks;
} Flags;

static GStrv
parse_flags (Flags *flags, int argc, char **argv, GError **error)
{
  const GOptionEntry entries[] = {
    lmp_mask_flags_output_entry (&flags->masks),
    { "effect", 0, 0, G_OPTION_ARG_FILENAME, &flags->masks.effect,
      N_ ("boxes (the default), blur, pixelate, solid or follow"), N_ ("EFFECT") },
    { "track", 0, 0, G_OPTION_ARG_FILENAME, &flags->track,
      N_ ("Render only this track (default: all; follow takes the first)"), N_ ("ID") },
    { "from", 0, 0, G_OPTION_ARG_FILENAME, &flags->from, N_ ("The first frame (default: 0)"), "N" },
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &flags->to, N_ ("The last frame (default: the end)"),
      "N" },
    lmp_mask_flags_strength_entry (&flags->masks),
    lmp_mask_flags_ellipse_entry (&flags->masks),
    lmp_mask_flags_padding_entry (&flags->masks),
    { "bridge", 0, 0, G_OPTION_ARG_FILENAME, &flags->bridge,
      N_ ("Keep masks over losses up to this long (default: 0.5)"), N_ ("SECONDS") },
    { "size", 0, 0, G_OPTION_ARG_FILENAME, &flags->size,
      N_ ("The size of the crop that follows (default: to fit the target)"), N_ ("WxH") },
    lmp_cli_moved_video_entry (&flags->video),
    { NULL },
  };

  return lmp_cli_parse (argc, argv, _ ("PROJECT"), 1, 1, entries, error);
}

static gboolean
read_options (const Flags *flags, LmpRenderOptions *options, GError **error)
{
  if (!lmp_mask_flags_read (&flags->masks, FALSE, options, error) ||
      !lmp_cli_parse_count ("--track", flags->track, &options->track, error) ||
      !lmp_cli_parse_part (flags->from, flags->to, &options->part, error) ||
      !lmp_cli_parse_real ("--bridge", flags->bridge, &options->bridge, error) ||
      !lmp_cli_parse_picture_size ("--size", flags->size, SMALLEST_CROP, &options->width,
                                   &options->height, error))
    return FALSE;
  if (flags->size != NULL && options->effect != LMP_EFFECT_FOLLOW)
    return lmp_cli_usage_error (error, _ ("--size goes with --effect follow"));
  if (options->bridge < 0)
    return lmp_cli_usage_error (error, _ ("--bridge takes seconds from 0"));
  return TRUE;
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
  Flags flags = { 0 };
  g_auto (GStrv) operands = parse_flags (&flags, argc, argv, error);

  if (operands == NULL || !read_options (&flags, &options, error) ||
      !lmp_cli_check_output (options.path, LMP_WRITES_VIDEO, error, operands[0], flags.video))
    return FALSE;

  g_autoptr (LmpAnnotation) annotation = lmp_project_read (operands[0], error);
  if (annotation == NULL)
    return FALSE;
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (LmpVideo) video =
      lmp_annotation_open_video (annotation, flags.video, notes, interrupt, error);
  if (video == NULL || !lmp_render_run (annotation, video, &options, notes, lmp_cli_show_progress,
                                        NULL, interrupt, error))
    return FALSE;
  lmp_cli_tell_all (notes);
  lmp_cli_warn_of_damage (video);
  print_uncovered (annotation, &options);
  return TRUE;
}

const LmpCommand lmp_command_render = {
  "render", N_ ("Make a video with the tracks drawn, hidden or followed"), run,
  "walk.limpet --effect blur -o hidden.mp4"
};
