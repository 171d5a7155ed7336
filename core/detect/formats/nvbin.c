/* NVIDIA's .nvbin: a header, stages, nodes with all roots first, and rectangles. Little-endian, and
 * not aligned. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/detect/formats/builder.h"
#include "core/detect/formats/formats.h"
#include "core/detect/formats/refuse.h"

#define VERSION 1
#define HEADER_SIZE 42
#define STAGE_SIZE 8
#define NODE_SIZE 16
#define RECT_SIZE 8

/* The header's 32-bit words. Two bytes follow: whether any node is tilted, and all are stumps. */
enum {
  AT_VERSION,
  AT_LENGTH,
  AT_STAGES = 4,
  AT_ROOTS,
  AT_NODES,
  AT_RECTS,
  AT_WIDTH,
  AT_HEIGHT,
  HEADER_WORDS,
};

/* A node's descriptor. */
#define TILTED (1u << 31)
#define IS_LEAF(side) (1u << (30 - (side)))
#define COUNT_SHIFT 24
#define COUNT_MASK 0x1f
#define FIRST_RECT_MASK 0xffffff
/* In the older encoding no descriptor has IS_LEAF, and a child that is a link marks itself. */
#define OLD_LINK (1u << 30)

typedef union {
  guint32 word;
  float real;
} Bits;

typedef struct {
  guint32 header[HEADER_WORDS];
  const guint8 *stages, *nodes, *rects;
  gboolean is_old;
} File;

static Bits
get (const guint8 *record, int index)
{
  guint32 word;

  memcpy (&word, record + index * sizeof word, sizeof word);
  return (Bits){ GUINT32_FROM_LE (word) };
}

static void
put (GByteArray *out, Bits bits)
{
  guint32 word = GUINT32_TO_LE (bits.word);

  g_byte_array_append (out, (const guint8 *) &word, sizeof word);
}

gboolean
lmp_nvbin_recognise (GBytes *bytes)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);

  /* A small version number, which no text starts with. */
  return size < sizeof (guint32) ? data[0] == VERSION : get (data, AT_VERSION).word - 1 < '\t' - 1;
}

static gboolean
open_file (File *file, GBytes *bytes, GError **error)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  const guint32 *header = file->header;

  file->stages = file->nodes = file->rects = data;
  if (size < HEADER_SIZE)
    return lmp_refuse (error, _ ("the file is cut short at byte %zu, inside the .nvbin header"),
                       size);
  for (int i = 0; i < HEADER_WORDS; i++)
    file->header[i] = get (data, i).word;
  if (header[AT_VERSION] != VERSION)
    return lmp_refuse (error, _ ("byte 0: this is version %u of .nvbin, but only 1 is supported"),
                       header[AT_VERSION]);
  if (size < header[AT_LENGTH])
    return lmp_refuse (error, _ ("the file is cut short at byte %zu of %u"), size,
                       header[AT_LENGTH]);

  guint64 nodes = HEADER_SIZE + (guint64) header[AT_STAGES] * STAGE_SIZE;
  guint64 rects = nodes + (guint64) header[AT_NODES] * NODE_SIZE;
  if (size != header[AT_LENGTH] || size != rects + (guint64) header[AT_RECTS] * RECT_SIZE ||
      header[AT_ROOTS] > header[AT_NODES])
    return lmp_refuse (error, _ ("the header’s length and counts do not fit the file’s %zu bytes"),
                       size);
  if (header[AT_NODES] > LMP_MAX_NODES)
    return lmp_refuse (error, _ ("the cascade has more than %d nodes"), LMP_MAX_NODES);

  file->stages += HEADER_SIZE;
  file->nodes += nodes;
  file->rects += rects;
  file->is_old = TRUE;
  for (guint i = 0; i < header[AT_NODES]; i++)
    if (get (file->nodes + i * NODE_SIZE, 0).word & (IS_LEAF (LMP_LEFT) | IS_LEAF (LMP_RIGHT)))
      file->is_old = FALSE;
  return lmp_cascade_check_window (header[AT_WIDTH], header[AT_HEIGHT], error);
}

static gboolean
read_node (const File *file, const guint8 *record, LmpLinkedNode *linked, GError **error)
{
  guint32 descriptor = get (record, 0).word;
  guint first = descriptor & FIRST_RECT_MASK, count = descriptor >> COUNT_SHIFT & COUNT_MASK;
  LmpTreeNode *node = &linked->node;

  if (count < 1 || count > G_N_ELEMENTS (node->rects))
    return lmp_refuse (error, _ ("a feature must have from one to three rectangles"));
  if (first + count > file->header[AT_RECTS])
    return lmp_refuse (error, _ ("the rectangle index %u is out of range"), first + count - 1);
  for (guint i = 0; i < count; i++) {
    const guint8 *rect = file->rects + (first + i) * RECT_SIZE;
    node->rects[i] = (LmpRect){ rect[0], rect[1], rect[2], rect[3], get (rect, 1).real };
  }
  node->tilted = (descriptor & TILTED) != 0;
  node->threshold = get (record, 1).real;

  for (int side = LMP_LEFT; side <= LMP_RIGHT; side++) {
    Bits child = get (record, 2 + side);

    if (file->is_old ? !(child.word & OLD_LINK) : descriptor & IS_LEAF (side)) {
      linked->links[side] = LMP_NO_LINK;
      node->leaves[side] = child.real;
    } else {
      linked->links[side] = file->is_old ? child.word & ~OLD_LINK : child.word;
    }
  }
  return TRUE;
}

static gboolean
read_stage (const File *file, int number, GArray *pool, LmpCascadeBuilder *builder, GError **error)
{
  const guint8 *record = file->stages + number * STAGE_SIZE;
  guint trees = get (record, 1).word & G_MAXUINT16, first = get (record, 1).word >> 16;

  if (!isfinite (get (record, 0).real))
    return lmp_refuse (error, _ ("stage %d: its threshold is not a number"), number);
  if (first + trees > file->header[AT_ROOTS])
    return lmp_refuse (error, _ ("stage %d: it is empty, or its nodes are out of range"), number);
  lmp_cascade_builder_add_stage (builder, get (record, 0).real);
  for (guint i = 0; i < trees; i++)
    if (!lmp_cascade_builder_add_tree (builder, pool, first + i, error))
      return lmp_refuse_in_tree (error, number, i);
  return TRUE;
}

LmpCascade *
lmp_nvbin_read (GBytes *bytes, GError **error)
{
  g_autoptr (GArray) pool = g_array_new (FALSE, TRUE, sizeof (LmpLinkedNode));
  g_auto (LmpCascadeBuilder) builder = { 0 };
  File file = { 0 };

  if (!open_file (&file, bytes, error))
    return NULL;
  g_array_set_size (pool, file.header[AT_NODES]);
  for (guint i = 0; i < pool->len; i++) {
    if (!read_node (&file, file.nodes + i * NODE_SIZE, &g_array_index (pool, LmpLinkedNode, i),
                    error)) {
      g_prefix_error (error, _ ("node %u: "), i);
      return NULL;
    }
  }

  lmp_cascade_builder_init (&builder);
  builder.fields.width = file.header[AT_WIDTH];
  builder.fields.height = file.header[AT_HEIGHT];
  for (guint i = 0; i < file.header[AT_STAGES]; i++)
    if (!read_stage (&file, i, pool, &builder, error))
      return NULL;
  return lmp_cascade_builder_end (&builder, error);
}

/* In the file, place p > 0 of this node's tree is node @branches + p. */
static void
write_node (GByteArray *nodes, GByteArray *rects, const LmpTreeNode *node, guint branches)
{
  guint count = lmp_node_count_rects (node);
  guint32 descriptor = (node->tilted ? TILTED : 0) | count << COUNT_SHIFT | rects->len / RECT_SIZE;

  for (int side = LMP_LEFT; side <= LMP_RIGHT; side++)
    descriptor |= node->children[side] == 0 ? IS_LEAF (side) : 0;
  put (nodes, (Bits){ descriptor });
  put (nodes, (Bits){ .real = node->threshold });
  for (int side = LMP_LEFT; side <= LMP_RIGHT; side++)
    put (nodes, node->children[side] == 0 ? (Bits){ .real = node->leaves[side] }
                                          : (Bits){ branches + node->children[side] });

  for (const LmpRect *rect = node->rects; rect < node->rects + count; rect++) {
    g_byte_array_append (rects, (const guint8[]){ rect->x, rect->y, rect->w, rect->h }, 4);
    put (rects, (Bits){ .real = rect->weight });
  }
}

GBytes *
lmp_nvbin_write (const LmpCascade *cascade, GError **error)
{
  if (cascade->kind != LMP_CASCADE_HAAR || cascade->n_trees > G_MAXUINT16) {
    lmp_refuse (error, _ (".nvbin holds only Haar cascades, not LBP, and at most %d trees"),
                G_MAXUINT16);
    return NULL;
  }

  g_autoptr (GByteArray) stages = g_byte_array_new (), roots = g_byte_array_new ();
  g_autoptr (GByteArray) others = g_byte_array_new (), rects = g_byte_array_new ();
  guint branches = 0;

  for (const LmpStage *stage = cascade->stages; stage < cascade->stages + cascade->n_stages;
       stage++) {
    guint first = roots->len / NODE_SIZE;

    for (int i = stage->first; i < stage->first + stage->count; i++) {
      const LmpTreeNode *node = &cascade->nodes[i];

      if (node->place == 0)
        branches = cascade->n_trees + others->len / NODE_SIZE - 1;
      write_node (node->place == 0 ? roots : others, rects, node, branches);
    }
    put (stages, (Bits){ .real = CLAMP (stage->threshold, -G_MAXFLOAT, G_MAXFLOAT) });
    put (stages, (Bits){ first << 16 | (roots->len / NODE_SIZE - first) });
  }

  const GByteArray *parts[] = { stages, roots, others, rects };
  const guint32 header[HEADER_WORDS] = {
    [AT_VERSION] = VERSION,
    [AT_LENGTH] = HEADER_SIZE + stages->len + roots->len + others->len + rects->len,
    [AT_STAGES] = cascade->n_stages,
    [AT_ROOTS] = cascade->n_trees,
    [AT_NODES] = cascade->n_nodes,
    [AT_RECTS] = rects->len / RECT_SIZE,
    [AT_WIDTH] = cascade->width,
    [AT_HEIGHT] = cascade->height,
  };
  GByteArray *out = g_byte_array_new ();
  for (int i = 0; i < HEADER_WORDS; i++)
    put (out, (Bits){ header[i] });
  g_byte_array_append (out, (const guint8[]){ cascade->has_tilted, others->len == 0 }, 2);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    g_byte_array_append (out, parts[i]->data, parts[i]->len);
  return g_byte_array_free_to_bytes (out);
}
