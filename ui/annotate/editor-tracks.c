/* The editor's selection, its flags for tracks, and the in and out points. */
#include "ui/annotate/editor-private.h"

static gint64
get_last_frame (LmpEditor *self)
{
  const LmpAnnotation *annotation = lmp_editor_get_annotation (self);

  return annotation != NULL ? MAX (lmp_annotation_get_clip (annotation)->frames - 1, 0) : 0;
}

gboolean
lmp_editor_get_range (LmpEditor *self, gint64 *first, gint64 *last)
{
  gint64 end = get_last_frame (self);

  *last = self->out >= 0 ? MIN (self->out, end) : end;
  *first = CLAMP (self->in, 0, *last);
  return *first > 0 || *last < end;
}

void
lmp_editor_set_range (LmpEditor *self, gint64 first, gint64 last)
{
  self->in = first > 0 ? first : -1;
  self->out = last < get_last_frame (self) ? MAX (last, 0) : -1;
  lmp_editor_refresh (self);
}

gboolean
lmp_editor_has_flag (LmpEditor *self, LmpTrackFlag flag, guint id)
{
  return lmp_ids_have (self->flagged[flag], id);
}

guint
lmp_editor_count_flagged (LmpEditor *self, LmpTrackFlag flag)
{
  return g_hash_table_size (self->flagged[flag]);
}

void
lmp_editor_set_flag (LmpEditor *self, LmpTrackFlag flag, const GArray *ids, gboolean on)
{
  for (guint i = 0; i < ids->len; i++) {
    guint id = g_array_index (ids, guint, i);

    lmp_ids_put (self->flagged[flag], id, on);
    if (flag == LMP_FLAG_HIDDEN && on)
      lmp_ids_put (self->flagged[LMP_FLAG_SOLO], id, FALSE);
    if (flag == LMP_FLAG_LOCKED && on)
      g_signal_emit_by_name (self, "editing", id);
  }
  lmp_editor_refresh (self);
}

gboolean
lmp_editor_is_hidden (LmpEditor *self, guint id)
{
  return lmp_editor_count_flagged (self, LMP_FLAG_SOLO) > 0
             ? !lmp_editor_has_flag (self, LMP_FLAG_SOLO, id)
             : lmp_editor_has_flag (self, LMP_FLAG_HIDDEN, id);
}

gboolean
lmp_editor_is_locked (LmpEditor *self, guint id)
{
  return lmp_editor_has_flag (self, LMP_FLAG_LOCKED, id);
}

void
lmp_editor_select (LmpEditor *self, guint id)
{
  lmp_editor_pick (self, id);
  self->is_chosen = TRUE;
  lmp_editor_refresh (self);
}

void
lmp_editor_suggest (LmpEditor *self, guint id)
{
  lmp_editor_pick (self, id);
  self->is_chosen = FALSE;
  lmp_editor_refresh (self);
}

void
lmp_editor_select_many (LmpEditor *self, const GArray *ids, guint id)
{
  g_hash_table_remove_all (self->selection);
  for (guint i = 0; i < ids->len; i++) {
    lmp_ids_put (self->selection, g_array_index (ids, guint, i), TRUE);
    lmp_editor_join_solo (self, g_array_index (ids, guint, i));
  }
  self->selected = id;
  self->is_chosen = TRUE;
  lmp_editor_refresh (self);
}

void
lmp_editor_toggle_selected (LmpEditor *self, guint id)
{
  gboolean adds = id != 0 && !lmp_editor_is_selected (self, id);

  lmp_ids_put (self->selection, id, adds);
  if (adds) {
    self->selected = id;
    lmp_editor_join_solo (self, id);
  }
  self->is_chosen = TRUE;
  lmp_editor_refresh (self);
}

gboolean
lmp_editor_is_selected (LmpEditor *self, guint id)
{
  return lmp_ids_have (self->selection, id);
}

guint
lmp_editor_count_selected (LmpEditor *self)
{
  return g_hash_table_size (self->selection);
}

GArray *
lmp_editor_list_selected (LmpEditor *self)
{
  return lmp_editor_list_ids (self, self->selection);
}

GArray *
lmp_editor_list_tracks (LmpEditor *self)
{
  return lmp_editor_list_ids (self, NULL);
}
