#include <glib/gi18n.h>

#include "app/cli/commands.h"
#include "app/cli/progress.h"
#include "app/cli/tracking/mask-flags.h"
#include "app/cli/video.h"
#include "core/annotation/edit.h"
#include "core/annotation/project/project.h"
#include "core/base/output.h"
#include "core/jobs/annotation/footage.h"
#include "core/jobs/faces/doubts.h"
#include "core/jobs/faces/faces.h"

/* As typed. */
typedef struct {
  const char *project, *device;
  LmpMaskFlags masks;
} Flags;

static GStrv
parse_flags (Flags *flags, int argc, char **argv, GError **error)
{
  const GOptionEntry entries[] = {
    lmp_mask_flags_output_entry (&flags->masks),
    { "project", 0, 0, G_OPTION_ARG_FILENAME, &flags->project,
      N_ ("Save the faces as tracks in this project; tracks already in it are hidden too"),
      N_ ("FILE") },
    { "effect", 0, 0, G_OPTION_ARG_FILENAME, &flags->masks.effect,
      N_ ("blur (the default), pixelate or solid"), N_ ("EFFECT") },
    lmp_mask_flags_strength_entry (&flags->masks),
    lmp_mask_flags_ellipse_entry (&flags->masks),
    lmp_mask_flags_padding_entry (&flags->masks),
    lmp_cli_device_entry (&flags->device),
    { NULL },
  };

  return lmp_cli_parse (argc, argv, _ ("VIDEO"), 1, 1, entries, error);
}

static gboolean
read_options (const Flags *flags, LmpRenderOptions *masks, GError **error)
{
  if (flags->project != NULL && lmp_output_is_standard (flags->project))
    return lmp_cli_usage_error (error, _ ("--project takes the name of a file"));
  return lmp_mask_flags_read (&flags->masks, TRUE, masks, error);
}

static gboolean
check_outputs (const Flags *flags, const char *input, GError **error)
{
  g_autoptr (LmpGuard) guard = lmp_guard_new ();

  lmp_guard_add_input (guard, input);
  if (flags->project != NULL &&
      (!lmp_guard_check (guard, flags->project, LMP_WRITES_PROJECT, error) ||
       !lmp_project_check_free (flags->project, error)))
    return FALSE;
  lmp_guard_add_input (guard, flags->project);
  return lmp_guard_check (guard, flags->masks.output, LMP_WRITES_VIDEO, error);
}

/* What @project (nullable) holds, which must be about @video, or else no tracks. */
static LmpAnnotation *
read_known (const char *project, LmpVideo *video, GCancellable *interrupt, GError **error)
{
  if (project == NULL || !g_file_test (project, G_FILE_TEST_EXISTS)) {
    g_autoptr (LmpClip) clip = lmp_clip_describe_video (video, interrupt, error);
    return clip != NULL ? lmp_annotation_new (clip) : NULL;
  }

  g_autoptr (LmpAnnotation) known = lmp_project_read (project, error);
  g_autoptr (LmpClip) clip = known != NULL ? lmp_clip_match_video (lmp_annotation_get_clip (known),
                                                                   video, interrupt, error)
                                           : NULL;
  if (clip == NULL)
    return NULL;
  lmp_annotation_set_clip (known, clip);
  return g_steal_pointer (&known);
}

static void
show_step (gint64 done, gint64 total, gpointer step)
{
  g_autofree char *text =
      g_strdup_printf ("%s: %d%%", (const char *) step, (int) (100 * done / total));

  lmp_cli_show_status (text);
}

/* Adds each of the annotations, which end with NULL. */
static gboolean
add_tracks (LmpAnnotation *annotation, gpointer additions, GError **error)
{
  for (LmpAnnotation **each = additions; *each != NULL; each++)
    lmp_annotation_append (annotation, *each);
  return TRUE;
}

/* Adds the faces to @annotation, and then to the project if there is one. */
static gboolean
find_faces (LmpAnnotation *annotation, LmpVideo *video, const Flags *flags,
            const LmpRenderOptions *masks, GCancellable *interrupt, GError **error)
{
  LmpFaceJob job = { flags->device, show_step, _ ("Finding faces"), interrupt };
  g_autoptr (LmpAnnotation) found = lmp_faces_find (annotation, video, &job, error);
  if (found == NULL)
    return FALSE;
  lmp_annotation_append (annotation, found);

  job.progress_data = _ ("Scanning the result");
  g_autoptr (LmpAnnotation) missed = lmp_faces_rescan (annotation, video, masks, &job, error);
  if (missed == NULL)
    return FALSE;
  lmp_annotation_append (annotation, missed);
  return flags->project == NULL ||
         lmp_project_change (flags->project, lmp_annotation_get_clip (annotation), add_tracks,
                             (LmpAnnotation *[]){ found, missed, NULL }, interrupt, error);
}

static void
print_outcome (const LmpAnnotation *annotation)
{
  g_autoptr (GArray) doubts = lmp_faces_list_doubts (annotation);
  g_autofree char *summary = lmp_faces_summarize (annotation);

  lmp_cli_end_progress ();
  g_printerr ("%s\n", summary);
  for (guint i = 0; i < doubts->len; i++) {
    const LmpFaceDoubt *doubt = &g_array_index (doubts, LmpFaceDoubt, i);

    g_printerr (_ ("Check frames %lld-%lld of track %u: %s\n"), (long long) doubt->first,
                (long long) doubt->last, doubt->id, lmp_face_doubt_describe (doubt));
  }
}

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  LmpRenderOptions masks = lmp_faces_default_masks ();
  Flags flags = { 0 };
  g_auto (GStrv) operands = parse_flags (&flags, argc, argv, error);

  if (operands == NULL || !read_options (&flags, &masks, error) ||
      !check_outputs (&flags, operands[0], error) || !lmp_faces_check_model (error))
    return FALSE;

  g_autoptr (LmpVideo) video = lmp_video_open (operands[0], interrupt, error);
  g_autoptr (LmpAnnotation) annotation =
      video != NULL ? read_known (flags.project, video, interrupt, error) : NULL;
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  if (annotation == NULL || !find_faces (annotation, video, &flags, &masks, interrupt, error) ||
      !lmp_render_run (annotation, video, &masks, notes, show_step, _ ("Writing the video"),
                       interrupt, error))
    return FALSE;
  lmp_faces_note_lack (notes);
  lmp_cli_tell_all (notes);
  lmp_cli_warn_of_damage (video);
  print_outcome (annotation);
  return TRUE;
}

const LmpCommand lmp_command_anonymize = { "anonymize", N_ ("Hide every face in a video"), run,
                                           "street.mp4 -o hidden.mp4 --project street.limpet" };
