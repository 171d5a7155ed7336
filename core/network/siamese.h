/* A Siamese tracking network, such as FEAR: one graph embeds a crop of the target as a template,
 * and the other searches a larger crop for it. It belongs to its queue's thread. */
#pragma once

#include "core/network/network.h"

#define LMP_SIAMESE_STRIDE 16              /* pixels of the search crop from cell to cell */
#define LMP_SIAMESE_TEMPLATE (8 * 8 * 256) /* floats: rows, columns, channels, on any device */

typedef struct LmpSiamese LmpSiamese;

typedef struct {
  LmpCrop crop;
  int template_index;
} LmpSiameseSearch;

/* What the cell in row i and column j says. */
typedef struct {
  float score;                    /* a logit */
  float left, top, right, bottom; /* from the point (16 j, 16 i) to the box, in the crop's pixels */
} LmpSiameseCell;

/* @search_side is in pixels, and a multiple of LMP_SIAMESE_STRIDE. It waits for @queue. */
LmpSiamese *lmp_siamese_new (LmpQueue *queue, LmpGraph *embedder, LmpGraph *searcher,
                             int search_side, GError **error);
void lmp_siamese_free (LmpSiamese *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpSiamese, lmp_siamese_free)

/* Both of these only enqueue. @image needs LMP_IMAGE_COLOUR and LMP_IMAGE_OCTAVES. Beyond the
 * frame, a crop has the frame's mean colour. @templates is the caller's array of templates. */

/* Writes template number @index. */
void lmp_siamese_embed (LmpSiamese *self, const LmpImage *image, const LmpCrop *crop,
                        const LmpBuffer *templates, int index);
/* After lmp_queue_finish(), @cells holds (search_side / 16)^2 cells for each of the @count
 * searches, row by row. @searches is free at once. Memory does not grow with @count. */
void lmp_siamese_search (LmpSiamese *self, const LmpImage *image, const LmpBuffer *templates,
                         const LmpSiameseSearch *searches, guint count, LmpSiameseCell *cells);
