#include "ui/annotate/label-layout.h"

#include <math.h>

/* Between a label and its box, which leaves room for the line, and between two labels. */
#define GAP 3
#define SPACING 1

/* Costs are in units of a label that lies wholly on another object's box. */
#define SHORT_COST 0.3
#define TOUCH_COST 0.12
#define STAYING_GAIN 0.25
#define MOST_COST 1.0
#define OWN_BOX_WEIGHT 0.35
/* A box so many times as large, around most of this one, cannot be avoided: a face's body. */
#define CONTAINER_RATIO 4

typedef struct {
  double across; /* 0 aligns the left sides and 1 the right; beyond those it is beside the box */
  int row;       /* -1 is just above the box, and 1 just below; 0 is level with its top */
  double cost;
} Slot;

static const Slot slots[] = {
  { 0, -1, 0 },    { 1, -1, 0.04 }, { 0.5, -1, 0.05 }, { 0, 1, 0.12 },  { 1, 1, 0.14 },
  { 2, 0, 0.2 },   { -1, 0, 0.22 }, { 0, -2, 0.24 },   { 1, -2, 0.26 }, { 0, 2, 0.34 },
  { 0, -3, 0.40 }, { 1, -3, 0.42 }, { 0, 0, 0.2 },
};

static LmpBox
locate (const LmpLabel *label, LmpLabelPlace place, const LmpBox *bounds)
{
  const Slot *slot = &slots[place.slot];
  LmpBox box = lmp_box_intersect (&label->box, bounds);
  LmpBox area = { .y = box.y,
                  .w = place.form == LMP_LABEL_FULL ? label->width : label->short_width,
                  .h = label->height };

  if (slot->across < 0)
    area.x = box.x - GAP - area.w;
  else if (slot->across > 1)
    area.x = box.x + box.w + GAP;
  else
    area.x = box.x - SPACING + slot->across * (box.w + 2 * SPACING - area.w);
  if (slot->row < 0)
    area.y = box.y - GAP + SPACING + slot->row * (area.h + SPACING);
  else if (slot->row > 0)
    area.y = box.y + box.h + GAP + (slot->row - 1) * (area.h + SPACING);
  area.x = round (fmax (bounds->x, fmin (area.x, bounds->x + bounds->w - area.w)));
  area.y = round (fmax (bounds->y, fmin (area.y, bounds->y + bounds->h - area.h)));
  return area;
}

static gboolean
meet (const LmpBox *a, const LmpBox *b)
{
  return a->x < b->x + b->w && b->x < a->x + a->w && a->y < b->y + b->h && b->y < a->y + a->h;
}

typedef struct {
  GArray *boxes, *labels; /* of LmpBox */
} Neighbours;

/* What any place of @label could touch. */
static void
list_neighbours (const LmpLabel *label, const LmpLabel *labels, guint count, const GArray *taken,
                 Neighbours *near)
{
  const LmpBox *own = &label->box;
  double across = fmax (label->width, label->short_width) + 2 * GAP;
  double down = 3 * (label->height + SPACING) + 2 * GAP;
  LmpBox reach = { own->x - across, own->y - down, own->w + 2 * across, own->h + 2 * down };

  g_array_set_size (near->boxes, 0);
  g_array_set_size (near->labels, 0);
  for (const LmpLabel *other = labels; other < labels + count; other++) {
    const LmpBox *box = &other->box;

    if (other != label && meet (box, &reach) &&
        (box->w * box->h < CONTAINER_RATIO * own->w * own->h || lmp_box_share_in (own, box) < 0.5))
      g_array_append_vals (near->boxes, box, 1);
  }
  for (guint i = 0; i < taken->len; i++) {
    if (meet (&g_array_index (taken, LmpBox, i), &reach))
      g_array_append_vals (near->labels, &g_array_index (taken, LmpBox, i), 1);
  }
}

static double
measure_cost (const LmpLabel *label, LmpLabelPlace place, const LmpBox *area,
              const Neighbours *near)
{
  double cost = slots[place.slot].cost + OWN_BOX_WEIGHT * lmp_box_share_in (area, &label->box) +
                (place.form == LMP_LABEL_SHORT ? SHORT_COST : 0);

  for (guint i = 0; i < near->labels->len; i++) {
    if (meet (area, &g_array_index (near->labels, LmpBox, i)))
      return INFINITY;
  }
  /* To hide a small box whole is as bad as to lie wholly on a large one. */
  for (guint i = 0; i < near->boxes->len; i++) {
    const LmpBox *box = &g_array_index (near->boxes, LmpBox, i);

    if (meet (area, box))
      cost += TOUCH_COST + fmax (lmp_box_share_in (area, box), lmp_box_share_in (box, area));
  }
  if (place.form == label->place.form && place.slot == label->place.slot)
    cost -= STAYING_GAIN;
  return cost;
}

static void
choose_place (LmpLabel *label, const Neighbours *near, const LmpBox *bounds)
{
  LmpLabelPlace best = { label->is_urgent ? LMP_LABEL_FULL : LMP_LABEL_NONE };
  LmpLabelForm last_form = label->is_urgent ? LMP_LABEL_FULL : LMP_LABEL_SHORT;
  double least = label->is_urgent ? INFINITY : MOST_COST;

  for (LmpLabelForm form = LMP_LABEL_FULL; form <= last_form; form++) {
    for (int slot = 0; slot < (int) G_N_ELEMENTS (slots); slot++) {
      LmpLabelPlace place = { form, slot };
      LmpBox area = locate (label, place, bounds);
      double cost = measure_cost (label, place, &area, near);

      if (cost < least) {
        least = cost;
        best = place;
      }
    }
  }
  label->place = best;
  label->area = locate (label, best, bounds);
}

void
lmp_labels_place (LmpLabel *labels, guint count, const LmpBox *bounds)
{
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (LmpBox));
  g_autoptr (GArray) near_boxes = g_array_new (FALSE, FALSE, sizeof (LmpBox));
  g_autoptr (GArray) near_labels = g_array_new (FALSE, FALSE, sizeof (LmpBox));
  Neighbours near = { near_boxes, near_labels };

  for (int urgent = 1; urgent >= 0; urgent--) {
    for (LmpLabel *label = labels; label < labels + count; label++) {
      if (label->is_urgent != urgent)
        continue;
      if (label->width == 0 || !meet (&label->box, bounds)) {
        label->place.form = LMP_LABEL_NONE;
        continue;
      }
      list_neighbours (label, labels, count, taken, &near);
      choose_place (label, &near, bounds);
      if (label->place.form != LMP_LABEL_NONE)
        g_array_append_val (taken, label->area);
    }
  }
}
