/* Writes what happens to the targets into their tracks, in steps of undo. */
#include <glib/gi18n.h>

#include "ui/track/project-link-private.h"

/* One undo takes back a correction together with what was followed from it. */
static void
write_entry (LmpProjectLink *self, const LmpTraceEntry *entry, const LmpSpell *spell)
{
  guint id = entry->result.id;
  gboolean is_drawn = entry->kind == LMP_TRACE_DRAWN, is_new = find_track (self, id) == NULL;
  LmpStep step = { C_ ("step of undo", "Tracking"), entry->frame, id };
  LmpAnnotation *annotation;

  if (!is_drawn) {
    annotation = lmp_document_edit (lmp_editor_get_document (self->editor),
                                    self->step != NULL ? NULL : &step);
  } else if (is_new) {
    annotation = lmp_editor_edit (self->editor, _ ("New Track"), 0);
  } else {
    lmp_editor_select (self->editor, id);
    annotation = lmp_editor_edit (self->editor, lmp_correction_label (), id);
  }
  lmp_trace_write (entry, annotation, spell);
  lmp_editor_seal (self->editor);
  self->step = is_drawn && is_new ? NULL : get_last_step (self);
}

/* Playing in another view is for looking, and a box in Tune is a trial. */
static gboolean
is_wanted (LmpProjectLink *self, const LmpTraceEntry *entry)
{
  gboolean is_in_track = lmp_view_is_current (self->view);

  if (entry->kind == LMP_TRACE_DRAWN)
    return is_in_track || lmp_view_is_current (lmp_editor_get_view (self->editor));
  return (is_in_track || self->plays_on) && !self->skips_results;
}

/* The target shows as tracked, so the user must hear that its track does not get the boxes. */
static void
watch_absence (LmpProjectLink *self, Tie *tie, gint64 frame, gboolean admitted)
{
  gboolean is_absent =
      !admitted && lmp_track_get (find_track (self, tie->id), frame).kind == LMP_MARK_ABSENT;

  if (is_absent && !tie->was_absent && !tie->is_leaving) {
    g_autofree char *name = lmp_editor_describe (self->editor, tie->id);

    lmp_window_toast (lmp_view_get_window (self->view),
                      _ ("“%s” is marked absent here. To go on, hold Shift and drag around it."),
                      name);
  }
  tie->was_absent = is_absent;
}

/* Returns whether the project has changed. */
static gboolean
take_entry (LmpProjectLink *self, const LmpTraceEntry *entry)
{
  guint id = entry->result.id;
  Tie *tie = find_tie (self, id), fresh = { id, .is_own = TRUE };

  if (!is_wanted (self, entry) || id > LMP_MAX_TRACK_ID)
    return FALSE;
  if (tie != NULL ? tie->is_cut || (tie->is_leaving && !tie->is_own)
                  : find_track (self, id) != NULL)
    return FALSE;
  if (entry->kind == LMP_TRACE_DRAWN ? lmp_editor_refuse_locked (self->editor, id)
                                     : lmp_editor_is_locked (self->editor, id))
    return FALSE;
  LmpSpell *spell = tie != NULL ? &tie->spell : &fresh.spell;
  gboolean admitted = lmp_trace_admit (entry, get_annotation (self), spell);
  if (tie != NULL && entry->result.state == LMP_STATE_TRACKED)
    watch_absence (self, tie, entry->frame, admitted);
  if (!admitted)
    return FALSE;

  write_entry (self, entry, spell);
  if (tie == NULL)
    add_tie (self, fresh);
  return TRUE;
}

void
lmp_project_link_take_trace (LmpProjectLink *self, const GArray *trace)
{
  gboolean changed = FALSE;

  for (guint i = 0; i < trace->len; i++)
    changed |= take_entry (self, &g_array_index (trace, LmpTraceEntry, i));
  if (changed)
    lmp_editor_commit (self->editor);
}
