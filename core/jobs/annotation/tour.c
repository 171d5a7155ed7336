#include "core/jobs/annotation/tour.h"

struct LmpTour {
  GArray *items;   /* as last ranked */
  GArray *visited; /* in the order of the visits */
  guint position;  /* in @visited, from 1 */
  guint ahead;     /* how many of @items are not visited */
};

#define ITEM(array, index) (&g_array_index (array, LmpReviewItem, index))

LmpTour *
lmp_tour_new (void)
{
  LmpTour *self = g_new0 (LmpTour, 1);

  self->items = g_array_new (FALSE, FALSE, sizeof (LmpReviewItem));
  self->visited = g_array_new (FALSE, FALSE, sizeof (LmpReviewItem));
  return self;
}

void
lmp_tour_free (LmpTour *self)
{
  g_array_unref (self->items);
  g_array_unref (self->visited);
  g_free (self);
}

static gboolean
holds (const LmpReviewItem *item, guint id, gint64 frame)
{
  return item->id == id && item->from <= frame && frame <= item->to;
}

static const LmpReviewItem *
find (const GArray *items, guint id, gint64 frame)
{
  for (guint i = 0; i < items->len; i++) {
    if (holds (ITEM (items, i), id, frame))
      return ITEM (items, i);
  }
  return NULL;
}

/* Edits move the ends of a place, so it is known by its worst frame. */
static gboolean
is_visited (const LmpTour *self, const LmpReviewItem *item)
{
  return find (self->visited, item->id, item->worst) != NULL;
}

static void
count_ahead (LmpTour *self)
{
  self->ahead = 0;
  for (guint i = 0; i < self->items->len; i++)
    self->ahead += !is_visited (self, ITEM (self->items, i));
}

void
lmp_tour_set_items (LmpTour *self, GArray *items)
{
  g_array_unref (self->items);
  self->items = items;
  count_ahead (self);
}

const GArray *
lmp_tour_get_items (const LmpTour *self)
{
  return self->items;
}

static gboolean
exists (const LmpAnnotation *annotation, const LmpReviewItem *item)
{
  return lmp_annotation_find_track (annotation, item->id) != NULL;
}

static void
go_further (LmpTour *self, const LmpAnnotation *annotation)
{
  for (guint i = 0; i < self->items->len; i++) {
    const LmpReviewItem *item = ITEM (self->items, i);

    if (exists (annotation, item) && !is_visited (self, item)) {
      g_array_append_vals (self->visited, item, 1);
      return;
    }
  }
  g_array_set_size (self->visited, 0);
}

const LmpReviewItem *
lmp_tour_step (LmpTour *self, const LmpAnnotation *annotation, int direction)
{
  for (gint64 next = (gint64) self->position + direction; next >= 1 && next <= self->visited->len;
       next += direction) {
    if (exists (annotation, ITEM (self->visited, next - 1))) {
      self->position = next;
      return lmp_tour_get_place (self);
    }
  }
  if (direction < 0)
    return NULL;
  go_further (self, annotation);
  self->position = self->visited->len;
  count_ahead (self);
  return lmp_tour_get_place (self);
}

const LmpReviewItem *
lmp_tour_get_place (const LmpTour *self)
{
  return self->position > 0 ? ITEM (self->visited, self->position - 1) : NULL;
}

guint
lmp_tour_get_position (const LmpTour *self)
{
  return self->position;
}

guint
lmp_tour_count (const LmpTour *self)
{
  return self->visited->len + self->ahead;
}

const LmpReviewItem *
lmp_tour_find (const LmpTour *self, guint id, gint64 frame)
{
  const LmpReviewItem *place = lmp_tour_get_place (self);

  return place != NULL && holds (place, id, frame) ? place : find (self->items, id, frame);
}
