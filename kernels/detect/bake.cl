/* Turns a cascade's rectangles into offsets in a tile, at the features' scale. */
#include "kernels/detect/judge.cl"
#include "kernels/group.cl"

int
offset_in (const LmpTileLayout *layout, int x, int y)
{
  return y * layout->stride + x % layout->phases * layout->phase_length + x / layout->phases;
}

/* As x, y, w and h. What rounding pushes over the window's edge is moved back inside. */
int4
scale_rect (const LmpRecipe *recipe, LmpRect rect, bool tilted)
{
  int4 r = convert_int4 (rint ((float4) (rect.x, rect.y, rect.w, rect.h) * recipe->scale));
  int2 window = (int2) (recipe->width, recipe->height);
  int cells = recipe->is_lbp ? 3 : 1;

  if (tilted) {
    r.w = min (r.w, min (window.x, window.y) - r.z);
    r.x = clamp (r.x, r.w, window.x - r.z);
    r.y = min (r.y, window.y - r.z - r.w);
    return r;
  }
  r.zw = min (r.zw, window / cells);
  r.xy = min (r.xy, window - cells * r.zw);
  return r;
}

int4
find_corners (const LmpTileLayout *layout, int4 rect, bool tilted)
{
  int x = rect.x, y = rect.y, w = rect.z, h = rect.w;

  if (tilted)
    return LMP_PLANE_TILTED * layout->plane +
           (int4) (offset_in (layout, x, y), offset_in (layout, x - h, y + h),
                   offset_in (layout, x + w, y + w), offset_in (layout, x + w - h, y + w + h));
  return (int4) (offset_in (layout, x, y), offset_in (layout, x + w, y),
                 offset_in (layout, x, y + h), offset_in (layout, x + w, y + h));
}

/* Devices round a division of floats differently, and one of integers alike. */
float
exact_ratio (int a, int b)
{
  return (float) (((long) a << 32) / b) * 0x1p-32f;
}

void
bake_haar (const LmpLevel *level, global const LmpTreeNode *node, global BakedNode *baked)
{
  float weights[3], bias = 0;
  int4 corners[3];
  int areas[3];

  for (int i = 0; i < 3; i++) {
    LmpRect rect = node->rects[i];
    int4 scaled = scale_rect (&level->recipe, rect, node->tilted);

    corners[i] = find_corners (&level->layout, scaled, node->tilted);
    weights[i] = rect.weight;
    areas[i] = scaled.z * scaled.w;
    bias += rect.weight * (rect.w * rect.h);
  }
  /* Rounding unbalances a feature. The first weight restores its answer to an even grey, which for
   * stock features is none. */
  if (level->recipe.scale != 1 && areas[0] > 0)
    weights[0] = bias * level->recipe.area_ratio * exact_ratio (1, areas[0]) -
                 weights[1] * exact_ratio (areas[1], areas[0]) -
                 weights[2] * exact_ratio (areas[2], areas[0]);
  baked->as.haar.head =
      (HaarHead){ corners[0], corners[1],
                  (float4) (weights[0], weights[1], weights[2], node->threshold) };
  baked->as.haar.third = corners[2];
  baked->rects = weights[2] != 0 ? 3 : 2;
}

void
bake_lbp (const LmpLevel *level, global const LmpTreeNode *node, global BakedNode *baked)
{
  const LmpTileLayout *layout = &level->layout;
  int4 cell = scale_rect (&level->recipe, node->rects[0], false);
  int4 x = cell.x + cell.z * (int4) (0, 1, 2, 3);

  baked->as.lbp.columns = x % layout->phases * layout->phase_length + x / layout->phases;
  baked->as.lbp.rows = (cell.y + cell.w * (int4) (0, 1, 2, 3)) * layout->stride;
  for (int i = 0; i < 8; i++)
    baked->as.lbp.codes[i] = node->codes[i];
}

/* A task for each level. */
GROUP_KERNEL void
bake_cascades (global const LmpLevel *levels, global const LmpTreeNode *bank,
               global BakedNode *baked)
{
  LmpLevel level = levels[TASK (0)];

  GROUP_FOR (i, level.bakes ? level.recipe.nodes : 0) {
    global const LmpTreeNode *node = &bank[level.recipe.first_node + i];
    global BakedNode *out = &baked[level.recipe.first_baked + i];

    if (level.recipe.is_lbp)
      bake_lbp (&level, node, out);
    else
      bake_haar (&level, node, out);
    for (int side = LMP_LEFT; side <= LMP_RIGHT; side++) {
      out->children[side] = node->children[side];
      out->leaves[side] = node->children[side] == 0 ? to_sum (node->leaves[side]) : 0;
    }
    out->place = node->place;
  }
}
