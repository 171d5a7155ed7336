#include "core/jobs/live/trace.h"

#include "core/annotation/reviewed.h"
#include "core/annotation/second-pass.h"

gboolean
lmp_spell_corrects (const LmpSpell *self, gint64 frame)
{
  return self->corrects && frame >= self->first && frame < self->first + self->count;
}

/* Takes in @frame if it lies next to the others. */
static gboolean
extend (LmpSpell *self, gint64 frame)
{
  if (self->count == 0 || (frame != self->first - 1 && frame != self->first + self->count))
    return FALSE;
  self->first = MIN (self->first, frame);
  self->count++;
  return TRUE;
}

static LmpMarkKind
get_kind (const LmpAnnotation *annotation, guint id, gint64 frame)
{
  const LmpTrack *track = lmp_annotation_find_track (annotation, id);

  return track != NULL && frame >= 0 ? lmp_track_get (track, frame).kind : LMP_MARK_NONE;
}

/* After a seek every target is lost, which says nothing of its object. */
static gboolean
is_beside_a_mark (const LmpAnnotation *annotation, guint id, gint64 frame)
{
  return get_kind (annotation, id, frame - 1) != LMP_MARK_NONE ||
         get_kind (annotation, id, frame + 1) != LMP_MARK_NONE;
}

gboolean
lmp_trace_admit (const LmpTraceEntry *entry, const LmpAnnotation *annotation, LmpSpell *spell)
{
  guint id = entry->result.id;
  LmpMarkKind old = get_kind (annotation, id, entry->frame);

  if (entry->kind == LMP_TRACE_LEARNED)
    *spell = (LmpSpell){ entry->frame, 1, .corrects = TRUE };
  if (entry->kind != LMP_TRACE_RESULT)
    return entry->kind == LMP_TRACE_DRAWN;
  if (old == LMP_MARK_PLACED)
    return FALSE;
  if (old == LMP_MARK_ABSENT)
    return !spell->is_under_way && extend (spell, entry->frame) &&
           entry->result.state != LMP_STATE_LOST;

  gboolean goes_on = extend (spell, entry->frame), corrects = goes_on && spell->corrects;
  const LmpTrack *track = lmp_annotation_find_track (annotation, id);

  spell->is_under_way |= goes_on;
  if (track != NULL && lmp_track_is_reviewed (track, entry->frame))
    return FALSE;
  if (entry->result.state == LMP_STATE_TRACKED)
    return corrects || old != LMP_MARK_TRACKED;
  if (entry->result.state == LMP_STATE_DOUBTFUL)
    return old == LMP_MARK_NONE || old == LMP_MARK_LOST || (corrects && old == LMP_MARK_DOUBTFUL);
  return old == LMP_MARK_NONE && is_beside_a_mark (annotation, id, entry->frame);
}

void
lmp_trace_write (const LmpTraceEntry *entry, LmpAnnotation *annotation, const LmpSpell *spell)
{
  guint id = entry->result.id;
  const gint64 beside[] = { entry->frame - 1, entry->frame + 1 };
  const LmpMarkKind before[] = { get_kind (annotation, id, beside[0]),
                                 get_kind (annotation, id, beside[1]) };

  if (entry->kind == LMP_TRACE_DRAWN)
    lmp_annotation_place (annotation, id, entry->frame, &entry->result.box);
  else if (lmp_spell_corrects (spell, entry->frame))
    lmp_annotation_record_better (annotation, entry->frame, entry->frame == spell->first ? -1 : 1,
                                  &entry->result);
  else
    lmp_annotation_record (annotation, entry->frame, &entry->result);

  for (guint i = 0; i < G_N_ELEMENTS (beside); i++) {
    if (before[i] == LMP_MARK_NONE && get_kind (annotation, id, beside[i]) != LMP_MARK_NONE)
      lmp_annotation_set_mark (annotation, id, &(LmpMark){ beside[i], LMP_MARK_LOST });
  }
}
