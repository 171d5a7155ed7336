#include "core/jobs/fill/fill.h"

#include <glib/gi18n.h>

#include "app/cli/commands.h"
#include "app/cli/progress.h"
#include "app/cli/tracking/tracker-flags.h"
#include "app/cli/values.h"
#include "app/cli/video.h"
#include "core/annotation/interpolated.h"
#include "core/annotation/project/project.h"
#include "core/annotation/workspace.h"
#include "core/base/error.h"
#include "core/jobs/annotation/footage.h"

typedef struct {
  const char *path, *video_path;
  guint id;
  LmpFillRequest request;
  GCancellable *interrupt;
  GPtrArray *notes;
  LmpVideo *video;
  const LmpFill *found;
} Filling;

/* Why @stretch is not filled, or NULL if it is. Free it with g_free(). */
static char *
explain_exception (const Filling *self, const LmpAnnotation *annotation,
                   const LmpFillStretch *stretch)
{
  if (self->id == 0 && lmp_annotation_is_locked (annotation, stretch->id))
    return g_strdup_printf (_ ("Track %u is locked, and stays as it is"), stretch->id);
  if (lmp_track_keeps_interpolated (lmp_annotation_find_track (annotation, stretch->id),
                                    stretch->before, stretch->after))
    return g_strdup_printf (
        _ ("Track %u has frames that you chose to interpolate, and they stay as they are"),
        stretch->id);
  return NULL;
}

static GArray *
list_stretches (const Filling *self, const LmpAnnotation *annotation)
{
  GArray *stretches = lmp_fill_list_stretches (annotation, self->id, 0, LMP_LAST_FRAME);
  guint told = 0;

  for (guint i = stretches->len; i-- > 0;) {
    const LmpFillStretch *stretch = &g_array_index (stretches, LmpFillStretch, i);
    g_autofree char *exception = explain_exception (self, annotation, stretch);

    if (exception == NULL)
      continue;
    if (stretch->id != told)
      g_ptr_array_add (self->notes, g_steal_pointer (&exception));
    told = stretch->id;
    g_array_remove_index (stretches, i);
  }
  return stretches;
}

static void
add_suggestions (const Filling *self, const LmpAnnotation *annotation, const GArray *stretches)
{
  guint told = 0;

  for (guint i = 0; i < stretches->len; i++) {
    guint id = g_array_index (stretches, LmpFillStretch, i).id;
    gint64 frame =
        id != told ? lmp_fill_suggest_frame (lmp_annotation_find_track (annotation, id)) : -1;

    if (frame >= 0)
      g_ptr_array_add (self->notes,
                       g_strdup_printf (_ ("Track %u would gain most from a box on frame %lld"), id,
                                        (long long) frame));
    told = id;
  }
}

static gboolean
apply (LmpAnnotation *annotation, gpointer data, GError **error)
{
  const Filling *self = data;
  g_autoptr (LmpClip) clip = lmp_clip_match_video (lmp_annotation_get_clip (annotation),
                                                   self->video, self->interrupt, error);

  if (clip == NULL)
    return FALSE;
  lmp_annotation_set_clip (annotation, clip);
  guint filled = lmp_fill_apply (self->found, annotation);
  if (filled == 0) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("%s: The project was changed meanwhile, so nothing was filled"), self->path);
    return FALSE;
  }
  if (filled < self->request.stretches->len)
    g_ptr_array_add (self->notes,
                     g_strdup (_ ("Some stretches were changed meanwhile, and were not filled")));
  add_suggestions (self, annotation, self->request.stretches);
  return TRUE;
}

/* The project is not held while the tracker runs, so other commands need not wait for it. */
static gboolean
fill (Filling *self, LmpAnnotation *annotation, GError **error)
{
  if (self->id != 0 && lmp_annotation_find_track (annotation, self->id) == NULL) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("%s: There is no track %u"), self->path,
                 self->id);
    return FALSE;
  }

  g_autoptr (GArray) stretches = list_stretches (self, annotation);
  if (stretches->len == 0) {
    g_ptr_array_add (self->notes,
                     g_strdup (_ ("There is no stretch between two hand-placed boxes to fill")));
    return TRUE;
  }

  g_autoptr (LmpVideo) video =
      lmp_annotation_open_video (annotation, self->video_path, self->notes, self->interrupt, error);
  if (video == NULL)
    return FALSE;
  self->request.stretches = stretches;

  g_autoptr (LmpFill) found = lmp_fill_run (annotation, video, &self->request,
                                            lmp_cli_show_progress, NULL, self->interrupt, error);
  self->video = video;
  self->found = found;
  if (found == NULL || !lmp_project_change (self->path, lmp_annotation_get_clip (annotation), apply,
                                            self, self->interrupt, error))
    return FALSE;
  lmp_cli_warn_of_damage (video);
  return TRUE;
}

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  Filling self = { .interrupt = interrupt, .notes = notes };
  const char *track = NULL;
  LmpTrackerFlags tracker = { 0 };
  const GOptionEntry entries[] = {
    { "track", 0, 0, G_OPTION_ARG_FILENAME, &track, N_ ("Fill only this track (default: all)"),
      N_ ("ID") },
    lmp_tracker_flags_without_entry (&tracker),
    lmp_tracker_flags_set_entry (&tracker),
    lmp_cli_moved_video_entry (&self.video_path),
    lmp_cli_device_entry (&self.request.device),
    { NULL },
  };
  g_auto (GStrv) operands = lmp_cli_parse (argc, argv, _ ("PROJECT"), 1, 1, entries, error);

  if (operands == NULL || !lmp_cli_parse_count ("--track", track, &self.id, error) ||
      !lmp_tracker_flags_read (&tracker, &self.request.settings, error))
    return FALSE;

  self.path = operands[0];
  g_autoptr (LmpAnnotation) annotation = lmp_project_read (self.path, error);
  if (annotation == NULL ||
      !lmp_cli_check_output (self.path, LMP_WRITES_PROJECT, error, self.video_path) ||
      !fill (&self, annotation, error))
    return FALSE;
  lmp_cli_tell_all (notes);
  return TRUE;
}

const LmpCommand lmp_command_fill = {
  "fill", N_ ("Track every stretch between two hand-placed boxes, from both ends"), run,
  "walk.limpet --track 3"
};
