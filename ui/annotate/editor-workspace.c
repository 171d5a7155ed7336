/* The editor's sets of tracks, and how they are kept in the project. */
#include "ui/annotate/editor-private.h"

void
lmp_ids_put (GHashTable *ids, guint id, gboolean in)
{
  if (in && id != 0)
    g_hash_table_add (ids, GUINT_TO_POINTER (id));
  else
    g_hash_table_remove (ids, GUINT_TO_POINTER (id));
}

static int
compare_ids (gconstpointer first, gconstpointer second)
{
  guint a = *(const guint *) first, b = *(const guint *) second;

  return (a > b) - (a < b);
}

static void
append_id (gpointer id, gpointer unused, gpointer list)
{
  g_array_append_vals (list, &(guint){ GPOINTER_TO_UINT (id) }, 1);
}

GArray *
lmp_editor_list_ids (LmpEditor *self, GHashTable *ids)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (guint));

  if (ids != NULL) {
    g_hash_table_foreach (ids, append_id, list);
    g_array_sort (list, compare_ids);
  } else if (self->document != NULL) {
    const LmpAnnotation *annotation = lmp_document_get_annotation (self->document);

    for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++)
      g_array_append_vals (list, &lmp_annotation_get_track (annotation, i)->id, 1);
  }
  return list;
}

void
lmp_editor_pick (LmpEditor *self, guint id)
{
  GHashTable *solo = self->flagged[LMP_FLAG_SOLO];

  self->selected = id;
  g_hash_table_remove_all (self->selection);
  lmp_ids_put (self->selection, id, TRUE);
  if (id != 0 && g_hash_table_size (solo) > 0 && !lmp_ids_have (solo, id)) {
    g_hash_table_remove_all (solo);
    lmp_ids_put (solo, id, TRUE);
  }
}

void
lmp_editor_join_solo (LmpEditor *self, guint id)
{
  if (g_hash_table_size (self->flagged[LMP_FLAG_SOLO]) > 0)
    lmp_ids_put (self->flagged[LMP_FLAG_SOLO], id, TRUE);
}

static gboolean
is_gone (gpointer id, gpointer unused, gpointer document)
{
  return document == NULL || lmp_annotation_find_track (lmp_document_get_annotation (document),
                                                        GPOINTER_TO_UINT (id)) == NULL;
}

void
lmp_editor_prune (LmpEditor *self)
{
  g_hash_table_foreach_remove (self->selection, is_gone, self->document);
  for (int flag = 0; flag < LMP_N_FLAGS; flag++)
    g_hash_table_foreach_remove (self->flagged[flag], is_gone, self->document);
  if (!lmp_ids_have (self->selection, self->selected)) {
    g_autoptr (GArray) left = lmp_editor_list_ids (self, self->selection);

    self->selected = left->len > 0 ? g_array_index (left, guint, left->len - 1) : 0;
  }
}

static void
put_all (GHashTable *ids, const GArray *list)
{
  for (guint i = 0; i < list->len; i++)
    lmp_ids_put (ids, g_array_index (list, guint, i), TRUE);
}

void
lmp_editor_load_workspace (LmpEditor *self)
{
  for (int flag = 0; flag < LMP_N_FLAGS; flag++)
    g_hash_table_remove_all (self->flagged[flag]);
  lmp_editor_pick (self, 0);
  self->in = self->out = -1;
  if (self->document == NULL)
    return;

  const LmpWorkspace *workspace = lmp_document_get_workspace (self->document);
  put_all (self->flagged[LMP_FLAG_HIDDEN], workspace->hidden);
  put_all (self->flagged[LMP_FLAG_LOCKED], workspace->locked);
  lmp_editor_pick (self, workspace->selected);
  self->is_chosen = TRUE;
  self->in = workspace->in;
  self->out = workspace->out;
}

void
lmp_editor_store_workspace (LmpEditor *self, gint64 frame)
{
  if (self->document == NULL)
    return;

  const LmpWorkspace *stored = lmp_document_get_workspace (self->document);
  g_autoptr (GArray) hidden = lmp_editor_list_ids (self, self->flagged[LMP_FLAG_HIDDEN]);
  g_autoptr (GArray) locked = lmp_editor_list_ids (self, self->flagged[LMP_FLAG_LOCKED]);
  LmpWorkspace now = {
    frame >= 0 ? frame : stored->frame, self->selected, self->in, self->out, hidden, locked
  };

  if (!lmp_workspace_equal (&now, stored))
    lmp_document_set_workspace (self->document, &now);
}
