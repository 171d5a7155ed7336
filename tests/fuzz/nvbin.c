/* Cascades in .nvbin. A file whose length and counts disagree is refused at once, so each input is
 * tried again with those made right. */
#include "tests/fuzz/cascades.h"

typedef struct __attribute__ ((packed)) {
  guint32 version, length, reserved[2], stages, roots, nodes, rects, width, height;
  guint8 tilted, stumps;
} Header;

#define STAGE_SIZE 8
#define NODE_SIZE 16
#define RECT_SIZE 8

void
fuzz_add_seeds (GPtrArray *seeds)
{
  fuzz_add_cascades (seeds, LMP_CASCADE_NVBIN);
}

/* NULL if the stages and nodes alone do not fit. */
static GBytes *
mend_lengths (GBytes *input)
{
  gsize size;
  g_autofree Header *header = g_bytes_unref_to_data (g_bytes_ref (input), &size);

  if (size < sizeof *header)
    return NULL;

  guint64 before_rects =
      sizeof *header + (guint64) header->stages * STAGE_SIZE + (guint64) header->nodes * NODE_SIZE;
  if (before_rects > size)
    return NULL;
  header->version = 1;
  header->rects = (size - before_rects) / RECT_SIZE;
  header->length = before_rects + header->rects * RECT_SIZE;
  return g_bytes_new (header, header->length);
}

gboolean
fuzz_run (GBytes *input)
{
  if (fuzz_cascade (input))
    return TRUE;

  g_autoptr (GBytes) mended = mend_lengths (input);
  return mended != NULL && fuzz_cascade (mended);
}
