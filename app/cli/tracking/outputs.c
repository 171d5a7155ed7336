#include "app/cli/tracking/outputs.h"

#include <glib/gi18n.h>

#include "app/cli/cli.h"
#include "core/annotation/project/project.h"
#include "core/jobs/annotation/export.h"
#include "core/jobs/tracking/targets.h"

/* Targets that start by themselves can get any id, so every numbered file beside @path is at risk.
 */
static gboolean
check_further_targets (LmpGuard *guard, const char *path, guint known, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path), *name = g_path_get_basename (path);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);

  for (const char *entry; entries != NULL && (entry = g_dir_read_name (entries)) != NULL;) {
    const char *dash = strrchr (entry, '-');
    guint id = dash != NULL ? g_ascii_strtoull (dash + 1, NULL, 10) : 0;
    g_autofree char *expected = lmp_target_number_path (name, id);
    g_autofree char *numbered = lmp_target_number_path (path, id);

    if (id > known && g_str_equal (entry, expected) &&
        !lmp_guard_check (guard, numbered, LMP_WRITES_UNNAMED, error))
      return FALSE;
  }
  return TRUE;
}

/* A target may go back into the file that it came from, since it holds all that was there. */
static gboolean
check_targets (LmpGuard *guard, const LmpTrackRequest *request, GError **error)
{
  guint boxes = request->boxes->len, count = MAX (boxes + request->n_targets, 1);

  for (guint id = 1; id <= count; id++) {
    g_autofree char *path = id == 1 ? g_strdup (request->save_target)
                                    : lmp_target_number_path (request->save_target, id);
    g_autoptr (LmpGuard) alone = lmp_guard_new ();
    gboolean goes_back = id > boxes && request->n_targets > 0 &&
                         lmp_paths_meet (path, request->targets[id - boxes - 1]);

    if (!lmp_guard_check (goes_back ? alone : guard, path,
                          id == 1 || goes_back ? LMP_WRITES_TARGET : LMP_WRITES_UNNAMED, error))
      return FALSE;
  }
  return request->find == NULL || check_further_targets (guard, request->save_target, count, error);
}

static gboolean
check_recording (LmpGuard *guard, const char *recording, const LmpDestination *to, GError **error)
{
  g_autofree char *project = lmp_project_locate (recording);

  return lmp_guard_check (guard, recording, LMP_WRITES_RECORDING, error) &&
         (to->kind == LMP_TO_PROJECT ||
          lmp_guard_check (guard, project, LMP_WRITES_UNNAMED, error));
}

/* Whoever types a video's name wants pictures, and would get rows that no player opens. */
static gboolean
check_name (const LmpTrackRequest *request, GError **error)
{
  const char *path = request->output;

  return path == NULL || request->format != NULL ||
         !g_regex_match_simple ("\\.(mp4|m4v|mov|mkv|webm|avi)$", path,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0) ||
         lmp_cli_usage_error (
             error, _ ("%s: track writes no video; write NAME.limpet, and render that"), path);
}

gboolean
lmp_track_check_outputs (const LmpTrackRequest *request, const LmpDestination *to,
                         const char *video, const LmpSource *source, const char *recording,
                         GError **error)
{
  g_autoptr (LmpGuard) guard = lmp_guard_new ();
  LmpOutputKind kind = to->kind == LMP_TO_EXPORT    ? lmp_export_get_output_kind (&to->export)
                       : to->kind == LMP_TO_PROJECT ? LMP_WRITES_PROJECT
                                                    : LMP_WRITES_TEXT;

  lmp_guard_add_input (guard, video);
  lmp_guard_add_source (guard, source);
  lmp_find_flags_protect (request->detector, guard);
  for (guint i = 0; i < request->n_targets; i++)
    lmp_guard_add_input (guard, request->targets[i]);
  if (lmp_guard_check (guard, to->path, kind, error) &&
      (recording == NULL || check_recording (guard, recording, to, error)) &&
      (request->save_target == NULL || check_targets (guard, request, error)))
    return check_name (request, error);
  /* With a live source, the flags alone are at fault for a refusal. */
  if (g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT) ||
      (source != NULL && g_error_matches (*error, LMP_ERROR, LMP_ERROR_INVALID)))
    lmp_cli_blame_usage (error);
  return FALSE;
}
