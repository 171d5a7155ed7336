#include "core/detect/object.h"

/* Boxes that overlap by more than this show one object. Between classes it takes more: a rider
 * overlaps the bicycle, whereas a van that is called both car and truck has the same box twice. */
#define SAME_CLASS_OVERLAP 0.45
#define OTHER_CLASS_OVERLAP 0.8

static int
compare_objects (gconstpointer first, gconstpointer second)
{
  const LmpObject *a = first, *b = second;
  const double apart[] = { b->score - a->score, a->box.y - b->box.y, a->box.x - b->box.x,
                           a->box.w - b->box.w, a->box.h - b->box.h, a->class - b->class };

  for (guint i = 0; i < G_N_ELEMENTS (apart); i++)
    if (apart[i] != 0)
      return apart[i] > 0 ? 1 : -1;
  return 0;
}

void
lmp_objects_sort (GArray *objects)
{
  g_array_sort (objects, compare_objects);
}

void
lmp_objects_select (GArray *objects, double least_score, gboolean largest_only)
{
  LmpObject *all = (LmpObject *) objects->data;
  guint kept = 0;

  for (guint i = 0; i < objects->len; i++) {
    if (all[i].score < least_score)
      continue;
    if (!largest_only || kept == 0)
      all[kept++] = all[i];
    else if (all[i].box.w * all[i].box.h > all[0].box.w * all[0].box.h)
      all[0] = all[i];
  }
  g_array_set_size (objects, kept);
}

/* The first of @others that @object repeats, or NULL. */
static LmpObject *
find_original (const LmpObject *object, LmpObject *others, guint count)
{
  for (guint i = 0; i < count; i++)
    if (lmp_box_overlap (&object->box, &others[i].box) >
        (object->class == others[i].class ? SAME_CLASS_OVERLAP : OTHER_CLASS_OVERLAP))
      return &others[i];
  return NULL;
}

void
lmp_objects_suppress (GArray *objects)
{
  LmpObject *all = (LmpObject *) objects->data;
  guint kept = 0;

  lmp_objects_sort (objects);
  for (guint i = 0; i < objects->len; i++) {
    LmpObject *original = find_original (&all[i], all, kept);

    if (original != NULL)
      original->neighbors += all[i].neighbors;
    else
      all[kept++] = all[i];
  }
  g_array_set_size (objects, kept);
}
