/* Cascade files: what is read, what is written, and what is refused. */
#include <math.h>

#include "core/detect/cascade-file.h"
#include "tests/detect/samples.h"
#include "tests/reference/scan.h"

static const char good_xml[] =
    "<?xml version=\"1.0\"?>\n"
    "<opencv_storage>\n"
    "<cascade type_id=\"opencv-cascade-classifier\">\n"
    "<stageType>BOOST</stageType><featureType>HAAR</featureType>\n"
    "<height>10</height><width>12</width>\n"
    "<featureParams><maxCatCount>0</maxCatCount></featureParams>\n"
    "<stages><_><stageThreshold>-1.</stageThreshold><weakClassifiers>\n"
    "<_><internalNodes>0 -1 0 .25</internalNodes><leafValues>-1 1</leafValues></_>\n"
    "<_><internalNodes>0 1 1 2e-1 -1 -2 0 0.</internalNodes><leafValues>.5 .75 "
    "-.5</leafValues></_>\n"
    "</weakClassifiers></_></stages>\n"
    "<features><_><rects><_>0 0 12 10 -1.</_><_>6 0 6 10 2.</_></rects></_>\n"
    "<_><rects><_>4 1 5 4 -1.</_><_>4 1 5 2 2.</_></rects><tilted>1</tilted></_></features>\n"
    "</cascade></opencv_storage>\n";

static LmpCascade *
parse (const void *data, gsize size, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);

  return lmp_cascade_parse (bytes, NULL, error);
}

static LmpCascade *
parse_edited (const char *from, const char *to, GError **error)
{
  g_autoptr (GString) xml = g_string_new (good_xml);

  g_assert_cmpuint (g_string_replace (xml, from, to, 0), >, 0);
  return parse (xml->str, xml->len, error);
}

static void
assert_same (const LmpCascade *a, const LmpCascade *b)
{
  g_assert_nonnull (a);
  g_assert_true (a->kind == b->kind && a->width == b->width && a->height == b->height);
  g_assert_cmpmem (a->stages, a->n_stages * sizeof (LmpStage), b->stages,
                   b->n_stages * sizeof (LmpStage));
  g_assert_cmpmem (a->nodes, a->n_nodes * sizeof (LmpTreeNode), b->nodes,
                   b->n_nodes * sizeof (LmpTreeNode));
}

static void
assert_refusal (LmpCascade *cascade, GError **error, const char *pattern)
{
  g_assert_null (cascade);
  g_assert_error (*error, LMP_ERROR, LMP_ERROR_FORMAT);
  if (!g_pattern_match_simple (pattern, (*error)->message))
    g_error ("“%s” does not match “%s”", (*error)->message, pattern);
  g_clear_error (error);
}

static LmpCascade *
round_trip (LmpCascade *cascade, LmpCascadeFormat format)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = lmp_cascade_serialize (cascade, format, &error);
  LmpCascadeFormat told;

  g_assert_no_error (error);
  LmpCascade *copy = lmp_cascade_parse (bytes, &told, &error);
  g_assert_no_error (error);
  g_assert_cmpint (told, ==, format);
  return copy;
}

static void
assert_round_trips (LmpCascade *cascade)
{
  g_autoptr (LmpCascade) xml = round_trip (cascade, LMP_CASCADE_XML);

  assert_same (xml, cascade);
  if (cascade->kind == LMP_CASCADE_HAAR) {
    g_autoptr (LmpCascade) binary = round_trip (cascade, LMP_CASCADE_NVBIN);
    assert_same (binary, cascade);
  }
}

static void
test_stock (void)
{
  g_auto (GStrv) names = lmp_cascade_list_stock ();
  int old = 0, tilted = 0, with_trees = 0, lbp = 0;

  for (char **name = names; *name != NULL; name++) {
    g_autoptr (GError) error = NULL;
    g_autofree char *path = lmp_cascade_find (*name, NULL);
    LmpCascadeFormat format;
    g_autoptr (LmpCascade) cascade = lmp_cascade_read (path, &format, &error);

    g_assert_no_error (error);
    old += format == LMP_CASCADE_OLD_XML;
    tilted += cascade->has_tilted;
    with_trees += cascade->n_trees < cascade->n_nodes;
    lbp += cascade->kind == LMP_CASCADE_LBP;

    assert_round_trips (cascade);
  }
  g_assert_cmpuint (g_strv_length (names), ==, 22);
  g_assert_true (old == 1 && tilted == 9 && with_trees == 4 && lbp == 5);
}

static void
test_random_round_trips (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 64; round++) {
    SampleTraits traits = round % SAMPLE_CARRIED;
    int width = g_rand_int_range (random, LMP_MIN_WINDOW_SIDE, LMP_MAX_WINDOW_SIDE + 1);
    int height = g_rand_int_range (random, LMP_MIN_WINDOW_SIDE, LMP_MAX_WINDOW_SIDE + 1);
    g_autoptr (LmpCascade) cascade = sample_cascade (traits, width, height);

    assert_round_trips (cascade);
  }
}

static void
test_carried_sum (void)
{
  g_autoptr (LmpCascade) carried = sample_cascade (SAMPLE_CARRIED, 10, 10);
  g_autoptr (LmpCascade) written = round_trip (carried, LMP_CASCADE_XML);
  g_autoptr (LmpFrame) frame = sample_picture (40, 40);
  const LmpScanArea area = { .width = frame->width };

  g_assert_false (written->carries_sum);
  for (int i = 0; i < 30 * 30; i++) {
    ReferenceVerdict a = reference_judge (carried, &area, frame->planes[0], i % 30, i / 30);
    ReferenceVerdict b = reference_judge (written, &area, frame->planes[0], i % 30, i / 30);
    g_assert_true (a.depth == b.depth && a.margin == b.margin);
  }
}

static void
test_xml_as_people_save_it (void)
{
  static const char *const edits[][2] = {
    { "\n", "\r\n" },
    { "<?xml", "\xef\xbb\xbf<?xml" },
    { "<?xml", "\n  <?xml" },
    { "<?xml version=\"1.0\"?>\n", "" },
    { "<opencv_storage>", "<!------\n (c) Castrill\xf3n -- & <co> ------->\n<opencv_storage>" },
    { "0 -1 0", "0\t<!-- tree 0 -->-1\n0" },
    { ">HAAR<", "> \"HAAR\"\n<" },
  };
  g_autoptr (LmpCascade) clean = parse (good_xml, strlen (good_xml), NULL);
  gsize size;
  g_autofree char *wide = g_convert (good_xml, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
  g_autoptr (LmpCascade) from_wide = parse (wide, size, NULL);

  g_assert_true (clean->n_trees == 2 && clean->n_nodes == 3 && clean->has_tilted);
  g_assert_cmpfloat (clean->nodes[2].leaves[LMP_LEFT], ==, 0.75);
  assert_same (from_wide, clean);
  for (guint i = 0; i < G_N_ELEMENTS (edits); i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (LmpCascade) edited = parse_edited (edits[i][0], edits[i][1], &error);

    g_assert_no_error (error);
    assert_same (edited, clean);
  }
}

static void
test_links_of_stumps_are_ignored (void)
{
  g_autoptr (LmpCascade) cascade =
      parse_edited ("0 1 1 2e-1 -1 -2 0 0.</internalNodes><leafValues>.5 ",
                    "-1 0 1 0.</internalNodes><leafValues>", NULL);

  g_assert_cmpfloat (cascade->nodes[1].leaves[LMP_LEFT], ==, 0.75);
}

static void
test_bad_xml (void)
{
  static const char *const edits[][3] = {
    { "HAAR", "HOG", "line 4: *“HOG”*" },
    { "BOOST", "SVM", "line 4: *“SVM”*" },
    { "stageType", "kind", "line 3: this OpenCV file is not a cascade*" },
    { "opencv_storage", "annotations", "line 2: *<annotations>*" },
    { "opencv_storage", "html", "this is a web page*" },
    { "<?xml version=\"1.0\"?>", "\n\n<!DOCTYPE html>", "this is a web page*" },
    { "<?xml version=\"1.0\"?>", "%YAML:1.0", "line 1: this is not a cascade*" },
    { "?>", "?><!DOCTYPE a [<!ENTITY e SYSTEM \"other.xml\">]>", "line 1: *DOCTYPE or entities" },
    { ".25", "&e;", "line 8: the XML is damaged*" },
    { "</height>", "</heigth>", "line 5: the XML is damaged*" },
    { "HAAR", "H\nA", "line 4: *“H A”*" },
    { "HAAR", "H\xe4R", "line 4: *not proper UTF-8, indicate encoding ! Bytes*" },
    { "<width>12</width>", "", "line 3: <width> is missing" },
    { "<width>12", "<width>256", "*side 256 *from 3 to 255" },
    { "<width>12", "<width>0", "*side 0 *" },
    { "<maxCatCount>0", "<maxCatCount>256", "line 6: maxCatCount 256*" },
    { "0 -1 0 ", "0 -1 2 ", "stage 0, tree 0: line 8: the feature index 2 *from 0 to 1" },
    { "0 -1 0 ", "0 -1 -1 ", "*the feature index -1 *" },
    { "0 -1 0 ", "0 -1 0.5 ", "*the feature index 0.5 *" },
    { "0 -1 0 ", "0 -2 0 ", "stage 0, tree 0: line 8: the link -2 *" },
    { "0 1 1 ", "0 2 1 ", "stage 0, tree 1: line 9: the link 2 *" },
    { "-1 -2 0 ", "-1 1 0 ", "stage 0, tree 1: line 9: the links loop*" },
    { ".5 .75", ".75", "stage 0, tree 1: line 9: *they hold 8 and 2" },
    { ".25", "0,25", "*line 8: “0,25” in <internalNodes> is not a finite number" },
    { ".75", ".Nan", "*line 9: “.Nan” *" },
    { ">-1.<", ">1e39<", "line 7: “1e39” *" },
    { ".75", "1e7", "the leaves are too large*" },
    { "6 0 6 10", "7 0 6 10", "feature 0: line 11: the rectangle 7 0 6 10 *12x10 window" },
    { "6 0 6 10", "-1 0 6 10", "feature 0: line 11: *coordinate -1 *" },
    { "6 0 6 10", "262 0 6 10", "feature 0: line 11: *coordinate 262 *" },
    { "4 1 5 4", "3 1 5 4", "feature 1: line 12: the rectangle 3 1 5 4 *" },
    { "4 1 5 4", "4 2 5 4", "feature 1: line 12: the rectangle 4 2 5 4 *" },
    { "10 2.<", "10<", "feature 0: line 11: *is 4, but must be 5" },
    { "<_>6 0 6 10 2.</_>", "<_/><_/><_/>", "*from one to three rectangles" },
    { "<weakClassifiers>",
      "<weakClassifiers/></_><_><stageThreshold>0</stageThreshold><weakClassifiers>",
      "stage 0: it is empty*" },
    { "<stages>", "<stages/><stages>", "the cascade has 0 stages*" },
  };
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    assert_refusal (parse_edited (edits[i][0], edits[i][1], &error), &error, edits[i][2]);
  assert_refusal (parse ("", 0, &error), &error, "the file is empty");
  for (gsize size = 1; size < strlen (good_xml) - 1; size++)
    assert_refusal (parse (good_xml, size, &error), &error, "line *cut short*");
}

/* One stage of one tree, whose root has a child on the right. */
typedef struct __attribute__ ((packed)) {
  guint32 version, length, reserved[2], stages, roots, nodes, rects, width, height;
  guint8 tilted, stumps;
  float threshold;
  guint16 trees, first_root;
  struct __attribute__ ((packed)) {
    guint32 descriptor;
    float threshold;
    guint32 left, right;
  } node[2];
  struct __attribute__ ((packed)) {
    guint8 x, y, w, h;
    float weight;
  } rect[3];
} Nvbin;

#define HALF 0x3f000000
#define MINUS_ONE 0xbf800000

static const Nvbin good_nvbin = {
  1,
  sizeof (Nvbin),
  { 0, 0 },
  1,
  1,
  2,
  3,
  12,
  10,
  0,
  0,
  0.25f,
  1,
  0,
  { { 0x42000000, 0.125f, HALF, 1 }, { 0xe1000002, 2, MINUS_ONE, HALF } },
  { { 0, 0, 12, 10, -1 }, { 6, 0, 6, 10, 2 }, { 4, 1, 5, 4, 3 } },
};

static void
test_nvbin_bytes (void)
{
  const LmpTreeNode nodes[] = {
    { { { 0, 0, 12, 10, -1 }, { 6, 0, 6, 10, 2 } }, 0.125f, { 0.5f, 0 }, { 0, 1 } },
    { { { 4, 1, 5, 4, 3 } }, 2, { -1, 0.5f }, .place = 1, .tilted = 1 },
  };
  const LmpCascade expected = { LMP_CASCADE_HAAR,           12,   10, .n_stages = 1, .n_nodes = 2,
                                &(LmpStage){ 0, 2, 0.25f }, nodes };
  Nvbin file = good_nvbin;

  g_autoptr (LmpCascade) current = parse (&file, sizeof file, NULL);
  assert_same (current, &expected);
  g_autoptr (GBytes) written = lmp_cascade_serialize (current, LMP_CASCADE_NVBIN, NULL);
  file.tilted = 1;
  g_assert_cmpmem (g_bytes_get_data (written, NULL), g_bytes_get_size (written), &file,
                   sizeof file);

  /* The older encoding marks links rather than leaves. */
  file.node[0].descriptor = 0x02000000;
  file.node[0].right = 0x40000001;
  file.node[1].descriptor = 0x81000002;
  g_autoptr (LmpCascade) older = parse (&file, sizeof file, NULL);
  assert_same (older, &expected);
}

#define ASSERT_NVBIN_REFUSED(field, value, pattern)                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    Nvbin file = good_nvbin;                                                                       \
    file.field = value;                                                                            \
    assert_refusal (parse (&file, sizeof file, &error), &error, pattern);                          \
  }                                                                                                \
  G_STMT_END

static void
test_bad_nvbin (void)
{
  g_autoptr (GError) error = NULL;

  ASSERT_NVBIN_REFUSED (version, 2, "byte 0: *version 2*");
  ASSERT_NVBIN_REFUSED (length, 50, "*counts do not fit*");
  ASSERT_NVBIN_REFUSED (nodes, 0x10000002, "*counts do not fit*");
  ASSERT_NVBIN_REFUSED (roots, 3, "*counts do not fit*");
  ASSERT_NVBIN_REFUSED (width, G_MAXUINT32, "the window is 4294967295x10*");
  ASSERT_NVBIN_REFUSED (first_root, 1, "stage 0: *out of range");
  ASSERT_NVBIN_REFUSED (node[0].right, 2, "stage 0, tree 0: the link to node 2 *");
  ASSERT_NVBIN_REFUSED (node[0].right, 0, "stage 0, tree 0: the links loop*");
  ASSERT_NVBIN_REFUSED (node[1].descriptor, 0xe2000002, "node 1: the rectangle index 3 *");
  ASSERT_NVBIN_REFUSED (node[1].descriptor, 0xe4000000, "node 1: *one to three rectangles");
  ASSERT_NVBIN_REFUSED (node[1].threshold, NAN, "stage 0, tree 0: *not a finite number");
  ASSERT_NVBIN_REFUSED (rect[1].w, 7, "stage 0, tree 0: the rectangle 6 0 7 10 *");
  for (gsize size = 1; size < sizeof good_nvbin; size++)
    assert_refusal (parse (&good_nvbin, size, &error), &error, "the file is cut short at byte *");
}

/* Fields from elsewhere, such as a saved target, get the same checks. */
static void
test_bad_fields (void)
{
  g_autoptr (GError) error = NULL;
  LmpTreeNode nodes[2] = { { .rects = { { 1, 1, 3, 3 } } }, { .place = 1 } };
  LmpStage stage = { 0, 2, 0 };
  LmpCascade fields = { LMP_CASCADE_LBP, 9, 10, .n_stages = 1, .n_nodes = 2, &stage, nodes };

  assert_refusal (lmp_cascade_new (&fields, &error), &error, "*rectangle 1 1 3 3 *");
  fields.width = 10;
  nodes[1].children[LMP_LEFT] = 1;
  assert_refusal (lmp_cascade_new (&fields, &error), &error, "*link to node 1 *");
  nodes[1].children[LMP_LEFT] = 2;
  assert_refusal (lmp_cascade_new (&fields, &error), &error, "*link to node 2 *");
  nodes[1] = (LmpTreeNode){ .place = 2 };
  assert_refusal (lmp_cascade_new (&fields, &error), &error, "*out of order");
  stage.count = 3;
  assert_refusal (lmp_cascade_new (&fields, &error), &error, "*out of range");
  stage.count = 1;
  assert_refusal (lmp_cascade_new (&fields, &error), &error, "*no stage");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/formats/stock", test_stock);
  g_test_add_func ("/formats/random-round-trips", test_random_round_trips);
  g_test_add_func ("/formats/carried-sum", test_carried_sum);
  g_test_add_func ("/formats/xml-as-people-save-it", test_xml_as_people_save_it);
  g_test_add_func ("/formats/links-of-stumps-are-ignored", test_links_of_stumps_are_ignored);
  g_test_add_func ("/formats/bad-xml", test_bad_xml);
  g_test_add_func ("/formats/nvbin-bytes", test_nvbin_bytes);
  g_test_add_func ("/formats/bad-nvbin", test_bad_nvbin);
  g_test_add_func ("/formats/bad-fields", test_bad_fields);
  return g_test_run ();
}
