#include "ui/annotate/label-layout.h"

static const LmpBox bounds = { 0, 0, 640, 480 };

static LmpLabel
make_label (double x, double y, double w, double h)
{
  return (LmpLabel){ { x, y, w, h }, 70, 20, 16 };
}

static void
test_alone (void)
{
  LmpLabel labels[] = { make_label (100, 100, 50, 90), make_label (600, 0, 40, 90),
                        make_label (700, 100, 50, 90) };

  lmp_labels_place (labels, G_N_ELEMENTS (labels), &bounds);
  g_assert_true (lmp_box_equal (&labels[0].area, &(LmpBox){ 99, 81, 70, 16 }));
  g_assert_cmpint (labels[1].place.form, ==, LMP_LABEL_FULL);
  g_assert_cmpfloat (lmp_box_share_in (&labels[1].area, &bounds), ==, 1);
  g_assert_cmpfloat (lmp_box_overlap (&labels[1].area, &labels[1].box), ==, 0);
  g_assert_cmpint (labels[2].place.form, ==, LMP_LABEL_NONE);
}

static void
test_boxes_are_avoided (void)
{
  LmpLabel labels[] = { make_label (100, 200, 40, 90), make_label (90, 120, 60, 78),
                        make_label (145, 200, 40, 90) };

  lmp_labels_place (labels, G_N_ELEMENTS (labels), &bounds);
  for (guint i = 0; i < G_N_ELEMENTS (labels); i++) {
    g_assert_cmpint (labels[i].place.form, ==, LMP_LABEL_FULL);
    for (guint k = 0; k < G_N_ELEMENTS (labels); k++)
      g_assert_cmpfloat (lmp_box_overlap (&labels[i].area, &labels[k].box), ==, 0);
  }
}

/* No two labels meet, the urgent one is whole, and none moves while the boxes keep still. */
static void
test_crowd (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  LmpLabel labels[60], earlier[G_N_ELEMENTS (labels)];
  guint count = G_N_ELEMENTS (labels), forms[3] = { 0 };

  for (guint i = 0; i < count; i++)
    labels[i] = make_label (g_rand_int_range (random, -10, 620),
                            g_rand_int_range (random, -10, 420), 25, 60);
  labels[count - 1].is_urgent = TRUE;
  lmp_labels_place (labels, count, &bounds);
  memcpy (earlier, labels, sizeof labels);
  lmp_labels_place (labels, count, &bounds);

  for (guint i = 0; i < count; i++) {
    forms[labels[i].place.form]++;
    if (labels[i].place.form == LMP_LABEL_NONE)
      continue;
    g_assert_true (lmp_box_equal (&labels[i].area, &earlier[i].area));
    g_assert_cmpfloat (lmp_box_share_in (&labels[i].area, &bounds), ==, 1);
    for (guint k = 0; k < i; k++)
      g_assert_true (labels[k].place.form == LMP_LABEL_NONE ||
                     lmp_box_overlap (&labels[i].area, &labels[k].area) == 0);
  }
  g_assert_cmpint (labels[count - 1].place.form, ==, LMP_LABEL_FULL);
  g_assert_cmpuint (forms[LMP_LABEL_FULL], >, count / 2);
  g_assert_cmpuint (forms[LMP_LABEL_SHORT], >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/labels/alone", test_alone);
  g_test_add_func ("/labels/boxes-are-avoided", test_boxes_are_avoided);
  g_test_add_func ("/labels/crowd", test_crowd);
  return g_test_run ();
}
