#include "tests/detect/samples.h"

#define TREE_NODES 3

static LmpRect
random_rect (GRand *random, int width, int height, gboolean tilted, int cells)
{
  int w, h;

  if (tilted) {
    w = g_rand_int_range (random, 1, MIN (width, height));
    h = g_rand_int_range (random, 1, MIN (width, height) - w + 1);
    return (LmpRect){ g_rand_int_range (random, h, width - w + 1),
                      g_rand_int_range (random, 0, height - w - h + 1), w, h };
  }
  w = g_rand_int_range (random, 1, width / cells + 1);
  h = g_rand_int_range (random, 1, height / cells + 1);
  return (LmpRect){ g_rand_int_range (random, 0, width - cells * w + 1),
                    g_rand_int_range (random, 0, height - cells * h + 1), w, h };
}

static LmpTreeNode
random_node (GRand *random, SampleTraits traits, int width, int height)
{
  /* Leaves are multiples of 2^-20, and so add up exactly in any precision. */
  float leaf = g_rand_int_range (random, 1, 1 << 20) / (float) (1 << 20);
  LmpTreeNode node = { .leaves = { leaf, -leaf } };

  if (traits & SAMPLE_LBP) {
    node.rects[0] = random_rect (random, width, height, FALSE, 3);
    for (guint i = 0; i < G_N_ELEMENTS (node.codes); i++)
      node.codes[i] = g_rand_int (random);
    return node;
  }

  int count = g_rand_int_range (random, 2, 4);
  node.tilted = (traits & SAMPLE_TILTED) && g_rand_boolean (random);
  node.threshold = g_rand_double_range (random, -0.002, 0.002);
  for (int i = 0; i < count; i++) {
    LmpRect *rect = &node.rects[i];

    *rect = random_rect (random, width, height, node.tilted, 1);
    rect->weight = (i == 0 ? 1.0f - count : 1) * 8 / (rect->w * rect->h);
  }
  return node;
}

LmpCascade *
sample_cascade (SampleTraits traits, int width, int height)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (traits * 1000 + width);
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (LmpTreeNode));
  g_autoptr (GError) error = NULL;
  LmpStage stages[SAMPLE_STAGES];

  for (int n = 0; n < SAMPLE_STAGES; n++) {
    stages[n] = (LmpStage){ nodes->len, 0, -0.25f };
    for (int tree = 0; tree < 2 + 3 * n; tree++) {
      int size = traits & SAMPLE_TREES ? g_rand_int_range (random, 1, TREE_NODES + 1) : 1;

      for (int place = 0; place < size; place++) {
        LmpTreeNode node = random_node (random, traits, width, height);
        int side = g_rand_boolean (random);

        node.place = place;
        if (place + 1 < size) {
          node.children[side] = place + 1;
          node.leaves[side] = 0;
        }
        g_array_append_val (nodes, node);
      }
      stages[n].count += size;
    }
  }

  LmpCascade *cascade = lmp_cascade_new (
      &(LmpCascade){ traits & SAMPLE_LBP ? LMP_CASCADE_LBP : LMP_CASCADE_HAAR, width, height,
                     (traits & SAMPLE_CARRIED) != 0, LMP_STOCK_FLOOR, SAMPLE_STAGES, nodes->len,
                     stages, (const LmpTreeNode *) nodes->data },
      &error);
  g_assert_no_error (error);
  return cascade;
}

LmpCascade *
sample_open_cascade (int width, int height)
{
  const LmpTreeNode node = { .rects = { { 0, 0, 1, 1 } }, .leaves = { 1, 1 } };

  return lmp_cascade_new (&(LmpCascade){ LMP_CASCADE_LBP, width, height, .n_stages = 1,
                                         .n_nodes = 1, &(LmpStage){ 0, 1, 0 }, &node },
                          NULL);
}

LmpFrame *
sample_picture (int width, int height)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (width);
  LmpFrame *frame = lmp_frame_new (LMP_PIXELS_GREY, width, height);

  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++) {
      int block = (x / 5 * 73 + y / 4 * 151 + x / 5 * (y / 4) * 29) % 192;
      gboolean even = x < width / 2 && y < height / 2;

      frame->planes[0][y * frame->strides[0] + x] =
          even ? 255 - (x > width / 3) * g_rand_int_range (random, 0, 34)
               : block + g_rand_int_range (random, 0, 64);
    }
  }
  return frame;
}
