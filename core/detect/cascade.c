#include "core/detect/cascade.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/detect/formats/refuse.h"

int
lmp_node_count_rects (const LmpTreeNode *node)
{
  int count = G_N_ELEMENTS (node->rects);

  while (count > 1 && node->rects[count - 1].weight == 0)
    count--;
  return count;
}

gboolean
lmp_cascade_check_window (gint64 width, gint64 height, GError **error)
{
  if (MIN (width, height) >= LMP_MIN_WINDOW_SIDE && MAX (width, height) <= LMP_MAX_WINDOW_SIDE)
    return TRUE;
  return lmp_refuse (error, _ ("the window is %lldx%lld, but each side must be from %d to %d"),
                     (long long) width, (long long) height, LMP_MIN_WINDOW_SIDE,
                     LMP_MAX_WINDOW_SIDE);
}

static gboolean
rect_fits (const LmpCascade *cascade, const LmpRect *rect, gboolean tilted)
{
  int cells = cascade->kind == LMP_CASCADE_LBP ? 3 : 1;

  if (tilted)
    return rect->x >= rect->h && rect->x + rect->w <= cascade->width &&
           rect->y + rect->w + rect->h <= cascade->height;
  return rect->x + cells * rect->w <= cascade->width &&
         rect->y + cells * rect->h <= cascade->height;
}

gboolean
lmp_cascade_check_feature (const LmpCascade *fields, const LmpTreeNode *node, GError **error)
{
  if (node->tilted && fields->kind == LMP_CASCADE_LBP)
    return lmp_refuse (error, _ ("an LBP feature cannot be tilted"));
  for (guint i = 0; i < G_N_ELEMENTS (node->rects); i++) {
    const LmpRect *rect = &node->rects[i];

    if (!rect_fits (fields, rect, node->tilted))
      return lmp_refuse (error, _ ("the rectangle %d %d %d %d reaches outside the %dx%d window"),
                         rect->x, rect->y, rect->w, rect->h, fields->width, fields->height);
    if (!isfinite (rect->weight))
      return lmp_refuse (error, _ ("a rectangle’s weight is not a finite number"));
  }
  return TRUE;
}

/* @following nodes come after @node in its stage. */
static gboolean
check_node (const LmpCascade *fields, const LmpTreeNode *node, int following, GError **error)
{
  if (!isfinite (node->threshold) || !isfinite (node->leaves[0]) || !isfinite (node->leaves[1]))
    return lmp_refuse (error, _ ("a threshold or a leaf is not a finite number"));
  for (int side = LMP_LEFT; side <= LMP_RIGHT; side++) {
    int child = node->children[side], ahead = child - node->place;

    if (child != 0 && (ahead <= 0 || ahead > following || node[ahead].place != child))
      return lmp_refuse (error, _ ("the link to node %d is out of range"), child);
  }
  return lmp_cascade_check_feature (fields, node, error);
}

static gboolean
check_stage (const LmpCascade *fields, int number, int first, GError **error)
{
  const LmpStage *stage = &fields->stages[number];
  int tree = -1;

  if (stage->first != first || stage->count < 1 || stage->count > fields->n_nodes - first)
    return lmp_refuse (error, _ ("stage %d: it is empty, or its nodes are out of range"), number);
  if (isnan (stage->threshold))
    return lmp_refuse (error, _ ("stage %d: its threshold is not a number"), number);
  for (int i = 0; i < stage->count; i++) {
    const LmpTreeNode *node = &fields->nodes[first + i];

    tree += node->place == 0;
    if (node->place != 0 && (i == 0 || node->place != node[-1].place + 1))
      return lmp_refuse (error, _ ("stage %d: its nodes are out of order"), number);
    if (!check_node (fields, node, stage->count - 1 - i, error))
      return lmp_refuse_in_tree (error, number, tree);
  }
  return TRUE;
}

static gboolean
check (const LmpCascade *fields, GError **error)
{
  int first = 0;
  double reach = 0;

  if (fields->kind != LMP_CASCADE_HAAR && fields->kind != LMP_CASCADE_LBP)
    return lmp_refuse (error, _ ("the cascade is neither Haar nor LBP"));
  if (!lmp_cascade_check_window (fields->width, fields->height, error))
    return FALSE;
  if (!isfinite (fields->floor) || fields->floor < 0)
    return lmp_refuse (error, _ ("the cascade’s floor of contrast is out of range"));
  if (fields->n_stages < 1 || fields->n_stages > LMP_MAX_STAGES)
    return lmp_refuse (error, _ ("the cascade has %d stages, but must have from 1 to %d"),
                       fields->n_stages, LMP_MAX_STAGES);
  if (fields->n_nodes > LMP_MAX_NODES)
    return lmp_refuse (error, _ ("the cascade has more than %d nodes"), LMP_MAX_NODES);

  for (int i = 0; i < fields->n_stages; first += fields->stages[i++].count)
    if (!check_stage (fields, i, first, error))
      return FALSE;
  if (first != fields->n_nodes)
    return lmp_refuse (error, _ ("some nodes belong to no stage"));

  for (int i = 0; i < fields->n_nodes; i++)
    reach += fmaxf (fabsf (fields->nodes[i].leaves[0]), fabsf (fields->nodes[i].leaves[1]));
  if (reach >= LMP_MAX_SUM)
    return lmp_refuse (error, _ ("the leaves are too large: together they must stay under %d"),
                       (int) LMP_MAX_SUM);
  return TRUE;
}

LmpCascade *
lmp_cascade_new (const LmpCascade *fields, GError **error)
{
  if (!check (fields, error))
    return NULL;

  LmpCascade *self = g_atomic_rc_box_new (LmpCascade);
  *self = *fields;
  self->stages = g_memdup2 (fields->stages, fields->n_stages * sizeof (LmpStage));
  self->nodes = g_memdup2 (fields->nodes, fields->n_nodes * sizeof (LmpTreeNode));
  self->n_trees = 0;
  self->has_tilted = FALSE;
  for (int i = 0; i < self->n_nodes; i++) {
    self->n_trees += self->nodes[i].place == 0;
    self->has_tilted |= self->nodes[i].tilted != 0;
  }
  return self;
}

LmpCascade *
lmp_cascade_ref (LmpCascade *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
free_arrays (gpointer data)
{
  LmpCascade *self = data;

  g_free ((gpointer) self->stages);
  g_free ((gpointer) self->nodes);
}

void
lmp_cascade_unref (LmpCascade *self)
{
  g_atomic_rc_box_release_full (self, free_arrays);
}

LmpCascade *
lmp_cascade_restart_sums (LmpCascade *self, GError **error)
{
  if (!self->carries_sum)
    return lmp_cascade_ref (self);

  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (LmpTreeNode));
  LmpStage stages[LMP_MAX_STAGES] = { 0 };
  LmpCascade fields = *self;

  for (int i = 0; i < self->n_stages && nodes->len <= LMP_MAX_NODES; i++) {
    const LmpStage *stage = &self->stages[i];

    stages[i] = (LmpStage){ nodes->len, stage->first + stage->count, stage->threshold };
    g_array_append_vals (nodes, self->nodes, stages[i].count);
  }
  fields.carries_sum = FALSE;
  fields.stages = stages;
  fields.nodes = (const LmpTreeNode *) nodes->data;
  fields.n_nodes = nodes->len;
  return lmp_cascade_new (&fields, error);
}
