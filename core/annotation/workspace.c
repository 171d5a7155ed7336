#include <string.h>

#include "core/annotation/annotation-private.h"

static GArray *
copy_ids (GArray *ids)
{
  return ids != NULL ? g_array_copy (ids) : g_array_new (FALSE, FALSE, sizeof (guint));
}

static void
clear_workspace (gpointer data)
{
  LmpWorkspace *self = data;

  g_array_unref (self->hidden);
  g_array_unref (self->locked);
}

void
lmp_workspace_release (LmpWorkspace *self)
{
  g_atomic_rc_box_release_full (self, clear_workspace);
}

const LmpWorkspace *
lmp_annotation_get_workspace (const LmpAnnotation *self)
{
  return self->workspace;
}

LmpWorkspace *
lmp_workspace_new (const LmpWorkspace *model)
{
  LmpWorkspace copy = { CLAMP (model->frame, 0, LMP_LAST_FRAME),
                        model->selected,
                        CLAMP (model->in, -1, LMP_LAST_FRAME),
                        CLAMP (model->out, -1, LMP_LAST_FRAME),
                        copy_ids (model->hidden),
                        copy_ids (model->locked) };

  return g_atomic_rc_box_dup (sizeof copy, &copy);
}

void
lmp_annotation_set_workspace (LmpAnnotation *self, const LmpWorkspace *workspace)
{
  LmpWorkspace *earlier = self->workspace;

  self->workspace = lmp_workspace_new (workspace);
  lmp_workspace_release (earlier);
}

static gboolean
are_same_ids (const GArray *a, const GArray *b)
{
  return a->len == b->len &&
         (a->len == 0 || memcmp (a->data, b->data, a->len * sizeof (guint)) == 0);
}

gboolean
lmp_workspace_equal (const LmpWorkspace *a, const LmpWorkspace *b)
{
  return a->frame == b->frame && a->selected == b->selected && a->in == b->in && a->out == b->out &&
         are_same_ids (a->hidden, b->hidden) && are_same_ids (a->locked, b->locked);
}

gboolean
lmp_annotation_is_locked (const LmpAnnotation *self, guint id)
{
  const GArray *locked = lmp_annotation_get_workspace (self)->locked;

  for (guint i = 0; i < locked->len; i++) {
    if (g_array_index (locked, guint, i) == id)
      return TRUE;
  }
  return FALSE;
}
