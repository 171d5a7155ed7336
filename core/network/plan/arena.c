/* Each map without a parent gets a block of the arena, from the step that first writes to it until
 * the last that reads it. Blocks are placed in the order of their first steps, each as low as it
 * fits, which keeps reusing memory that is still in the cache. */
#include "core/network/plan/passes.h"

#define ALIASED_STRIDE 128 /* pixels that lie a multiple of this apart crowd a few cache sets */

typedef struct {
  int root;        /* the map that owns the block in which this one lies */
  int first, last; /* steps; the rest is for roots only */
  gboolean is_port;
  gint64 size;
} Block;

static void
touch (Block *blocks, int map, int step)
{
  if (map != LMP_NONE) {
    Block *block = &blocks[blocks[map].root];

    block->first = MIN (block->first, step);
    block->last = MAX (block->last, step);
  }
}

static void
find_lifetimes (const LmpPlan *plan, Block *blocks)
{
  for (int i = 0; i < (int) plan->maps->len; i++) {
    blocks[i] = (Block){ i, G_MAXINT, -1 };
    while (lmp_plan_get_map (plan, blocks[i].root)->parent != LMP_NONE)
      blocks[i].root = lmp_plan_get_map (plan, blocks[i].root)->parent;
  }
  for (guint i = 0; i < plan->inputs->len; i++) {
    touch (blocks, g_array_index (plan->inputs, int, i), 0);
    blocks[g_array_index (plan->inputs, int, i)].is_port = TRUE;
  }
  for (guint i = 0; i < plan->steps->len; i++) {
    const LmpStep *step = lmp_plan_get_step (plan, i);

    touch (blocks, step->input, i);
    touch (blocks, step->other, i);
    touch (blocks, step->packed, i);
    touch (blocks, step->output, i);
  }
  for (guint i = 0; i < plan->outputs->len; i++) {
    touch (blocks, g_array_index (plan->outputs, int, i), plan->steps->len);
    blocks[g_array_index (plan->outputs, int, i)].is_port = TRUE;
  }
}

/* Puts @root into the lowest gap between the blocks in @live, which is sorted by place. */
static gboolean
place_root (LmpPlan *plan, Block *blocks, int root, GArray *live)
{
  LmpMap *map = lmp_plan_get_map (plan, root);
  Block *block = &blocks[root];
  gboolean spaced = !block->is_port && map->channels % ALIASED_STRIDE == 0;
  gint64 place = 0;
  guint at = 0;

  map->pixel_stride = map->channels + (spaced ? LMP_CACHE_LINE : 0);
  map->item_stride = map->width * map->height * map->pixel_stride;
  /* Kernels may load whole vectors past the last channel. */
  block->size = lmp_round_up (map->item_stride + LMP_CACHE_LINE, LMP_CACHE_LINE);

  for (guint i = live->len; i-- > 0;)
    if (blocks[g_array_index (live, int, i)].last < block->first)
      g_array_remove_index (live, i);
  for (; at < live->len; at++) {
    int next = g_array_index (live, int, at);

    if (place + block->size <= lmp_plan_get_map (plan, next)->block)
      break;
    place = lmp_plan_get_map (plan, next)->block + blocks[next].size;
  }
  if (place + block->size > LMP_MAX_ARENA)
    return FALSE;
  g_array_insert_val (live, at, root);
  map->block = place;
  plan->arena = MAX (plan->arena, place + block->size);
  return TRUE;
}

static void
place_part (const LmpPlan *plan, LmpMap *map, const LmpMap *root)
{
  map->block = root->block;
  map->item_stride = root->item_stride;
  map->pixel_stride = root->pixel_stride;
  for (const LmpMap *part = map; part != root; part = lmp_plan_get_map (plan, part->parent))
    map->start += part->first_pixel * root->pixel_stride + part->first_channel;
}

static int
compare_first_steps (gconstpointer a, gconstpointer b, gpointer data)
{
  const Block *blocks = data;

  return blocks[*(const int *) a].first - blocks[*(const int *) b].first;
}

gboolean
lmp_plan_place (LmpPlan *plan)
{
  g_autofree Block *blocks = g_new0 (Block, plan->maps->len);
  g_autoptr (GArray) roots = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (GArray) live = g_array_new (FALSE, FALSE, sizeof (int));

  find_lifetimes (plan, blocks);
  for (int i = 0; i < (int) plan->maps->len; i++)
    if (blocks[i].last >= 0)
      g_array_append_val (roots, i);
  g_array_sort_with_data (roots, compare_first_steps, blocks);
  for (guint i = 0; i < roots->len; i++)
    if (!place_root (plan, blocks, g_array_index (roots, int, i), live))
      return FALSE;
  for (guint i = 0; i < plan->maps->len; i++)
    place_part (plan, lmp_plan_get_map (plan, i), lmp_plan_get_map (plan, blocks[i].root));
  return TRUE;
}
