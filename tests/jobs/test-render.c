/* Where masks and the following crop go. */
#include <math.h>

#include "core/jobs/tracking/render/follow.h"
#include "core/jobs/tracking/render/mask.h"
#include "core/jobs/tracking/render/palette.h"

#define WIDTH 1280
#define HEIGHT 720
#define FRAME(n) (&(LmpFrame){ .width = WIDTH, .height = HEIGHT, .number = (n) })

static LmpAnnotation *
new_annotation (gint64 frames)
{
  g_autoptr (LmpClip) clip = lmp_clip_new (NULL, frames, WIDTH, HEIGHT, 6);

  return lmp_annotation_new (clip);
}

/* A letter a frame: b for a box, l for lost, a for absent, and a point for no mark. */
static LmpAnnotation *
spell (const char *marks)
{
  LmpAnnotation *annotation = new_annotation (strlen (marks));

  for (int i = 0; marks[i] != '\0'; i++) {
    LmpMarkKind kind = marks[i] == 'b'   ? LMP_MARK_TRACKED
                       : marks[i] == 'l' ? LMP_MARK_LOST
                                         : LMP_MARK_ABSENT;

    if (marks[i] != '.')
      lmp_annotation_set_mark (annotation, 1,
                               &(LmpMark){ i, kind, FALSE, { 100 * i, 50, 40, 40 }, 1 });
  }
  return annotation;
}

static void
test_covered_or_listed (void)
{
  /* # is covered; a digit is the id that a frame is listed under. Three frames are bridged. */
  static const char *const cases[][2] = {
    { "blllb", "#####" },   { "bllllb", "#1111#" },   { "b....b", "######" },
    { "ba.b", "####" },     { "ba....b", "#11111#" }, { "..bb..", "00##00" },
    { "bll..", "###00" },   { "bllll.", "#11110" },   { ".llb", "0###" },
    { "llllbb", "1111##" }, { "bba..", "##000" },     { "b.lllb", "#1111#" },
  };
  LmpRenderOptions options = lmp_render_options_default ();

  options.effect = LMP_EFFECT_BLUR;
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (LmpAnnotation) annotation = spell (cases[i][0]);
    g_autoptr (GArray) list = lmp_render_list_uncovered (annotation, &options);
    g_autofree char *got = g_strdup (cases[i][0]);
    LmpBox area;

    for (int frame = 0; got[frame] != '\0'; frame++) {
      if (lmp_mask_find (lmp_annotation_get_track (annotation, 0),
                         lmp_annotation_get_clip (annotation), &options, FRAME (frame), &area))
        got[frame] = '#';
    }
    for (guint k = 0; k < list->len; k++) {
      const LmpUncovered *gap = &g_array_index (list, LmpUncovered, k);
      memset (got + gap->first, '0' + gap->id, gap->last - gap->first + 1);
    }
    g_assert_cmpstr (got, ==, cases[i][1]);
  }
}

static guint8
grey_at (const LmpFrame *frame, int x, int y)
{
  return frame->planes[0][y * frame->strides[0] + 4 * x + 1];
}

static void
test_ellipse_holds_the_box (void)
{
  g_autoptr (LmpAnnotation) annotation = new_annotation (1);
  g_autoptr (LmpFrame) frame = lmp_frame_new (LMP_PIXELS_BGRX, WIDTH, HEIGHT);
  const LmpRenderOptions options = { .effect = LMP_EFFECT_SOLID, .padding = 0.15, .ellipse = TRUE };

  memset (frame->planes[0], 255, lmp_frame_get_plane_size (frame, 0));
  lmp_annotation_place (annotation, 1, 0, &(LmpBox){ 200, 200, 100, 200 });
  lmp_annotation_place (annotation, 2, 0, &(LmpBox){ 600, 200, 100, 100 });
  lmp_annotation_leave_visible (annotation, 2, TRUE);
  lmp_masks_draw (frame, annotation, &options);
  g_assert_cmpint (grey_at (frame, 200, 200), ==, 0);
  g_assert_cmpint (grey_at (frame, 299, 399), ==, 0);
  g_assert_cmpint (grey_at (frame, 180, 160), ==, 255);
  g_assert_cmpint (grey_at (frame, 650, 250), ==, 255);
}

static void
test_frames_between_tracks_are_listed (void)
{
  static const int spans[][2] = { { 30, 39 }, { 0, 9 }, { 2, 5 }, { 40, 44 } };
  g_autoptr (LmpAnnotation) annotation = new_annotation (50);
  const LmpRenderOptions options = { .effect = LMP_EFFECT_BLUR };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (spans); i++) {
    LmpMark mark = { spans[i / 2][i % 2], LMP_MARK_PLACED, FALSE, { 10, 10, 40, 40 }, 1 };
    lmp_annotation_set_mark (annotation, 1 + i / 2, &mark);
  }

  g_autoptr (GArray) list = lmp_render_list_uncovered (annotation, &options);
  const LmpUncovered *gaps = &g_array_index (list, LmpUncovered, 0);
  static const LmpUncovered expected[] = {
    { 0, 10, 29 }, { 0, 45, 49 }, { 1, 0, 29 }, { 1, 40, 49 }, { 2, 10, 49 },
    { 3, 0, 1 },   { 3, 6, 49 },  { 4, 0, 39 }, { 4, 45, 49 },
  };
  g_assert_cmpuint (list->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < list->len; i++)
    g_assert_true (gaps[i].id == expected[i].id && gaps[i].first == expected[i].first &&
                   gaps[i].last == expected[i].last);
}

static void
test_bridge_covers_the_way_between (void)
{
  g_autoptr (LmpAnnotation) annotation = spell (".bllb");
  const LmpRenderOptions options = { .padding = 0.25, .bridge = 0.1 };
  const LmpBox expected = { 90, 40, 360, 60 };
  LmpBox area;

  g_assert_true (lmp_mask_find (lmp_annotation_get_track (annotation, 0),
                                lmp_annotation_get_clip (annotation), &options, FRAME (2), &area));
  g_assert_cmpmem (&area, sizeof area, &expected, sizeof expected);
}

static void
test_mask_stays_inside_the_frame (void)
{
  static const LmpBox areas[] = {
    { -5, -5, 100, 100 },
    { 19.9, 9.9, 5, 5 },
    { -50, 0, 10, 10 },
    { 3.2, 3.2, 0.1, 0.1 },
  };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (areas); i++) {
    g_autoptr (LmpFrame) frame = lmp_frame_new (LMP_PIXELS_BGRX, 20, 10);

    memset (frame->planes[0], 90, 4 * 20 * 10);
    lmp_mask_apply (frame, &areas[i / 2],
                    &(LmpRenderOptions){ .effect = i % 2 ? LMP_EFFECT_BLUR : LMP_EFFECT_PIXELATE,
                                         .strength = 3 });
    for (int k = 0; k < 20 * 10; k++)
      g_assert_cmpint (frame->planes[0][4 * k], ==, 90);
  }
}

static void
test_crop_is_smooth_and_holds_the_target (void)
{
  g_autoptr (LmpAnnotation) annotation = new_annotation (300);
  g_autoptr (LmpClip) clip = lmp_clip_new (NULL, 300, WIDTH, HEIGHT, 30);

  /* It shakes by 8 pixels, swings to the picture's edge, and is lost for a while. */
  for (int i = 10; i < 290; i++) {
    LmpResult result = { 1,
                         i / 20 == 7 ? LMP_STATE_LOST : LMP_STATE_TRACKED,
                         { 590 + 580 * sin (i / 40.0) + i % 2 * 8, 300 + i % 2 * 8, 80, 80 },
                         1 };
    lmp_annotation_record (annotation, i, &result);
  }

  const LmpTrack *track = lmp_annotation_get_track (annotation, 0);
  g_autoptr (GArray) plan = lmp_follow_plan (track, clip, 0, 0);
  const LmpBox *crops = &g_array_index (plan, LmpBox, 0);
  g_assert_true (plan->len == 300 && crops[0].w == 356 && crops[0].h == 200);
  for (int i = 1; i < 299; i++) {
    LmpMark mark = lmp_track_get (track, i);
    LmpBox seen = lmp_box_intersect (&mark.box, &crops[i]);

    g_assert_true (crops[i].x >= 0 && crops[i].x + crops[i].w <= WIDTH);
    g_assert_cmpfloat (fabs (crops[i - 1].x - 2 * crops[i].x + crops[i + 1].x), <, 1);
    g_assert_cmpfloat (fabs (crops[i].y - crops[i + 1].y), <, 0.5);
    if (lmp_mark_has_box (&mark))
      g_assert_cmpfloat_with_epsilon (seen.w * seen.h, 80 * 80, 1e-6);
  }
}

static void
test_mask_holds_a_turned_box (void)
{
  g_autoptr (LmpAnnotation) annotation = new_annotation (1);
  LmpRenderOptions options = lmp_render_options_default ();
  LmpBox area;

  options.padding = 0;
  lmp_annotation_place_turned (annotation, 1, 0, &(LmpBox){ 300, 300, 200, 20 }, 90);
  g_assert_true (lmp_mask_find (lmp_annotation_get_track (annotation, 0),
                                lmp_annotation_get_clip (annotation), &options, FRAME (0), &area));
  g_assert_cmpfloat_with_epsilon (lmp_box_overlap (&area, &(LmpBox){ 390, 210, 20, 200 }), 1, 1e-6);
}

static void
test_a_crowd_has_distinct_colours (void)
{
  for (guint id = 1; id <= 16; id++) {
    LmpColour a = lmp_palette_get (id);
    g_assert_cmpfloat (0.299 * a.red + 0.587 * a.green + 0.114 * a.blue, >, 0.5);
    for (guint other = 1; other < id; other++) {
      LmpColour b = lmp_palette_get (other);
      g_assert_cmpfloat (hypotf (hypotf (a.red - b.red, a.green - b.green), a.blue - b.blue), >,
                         0.15);
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/render/covered-or-listed", test_covered_or_listed);
  g_test_add_func ("/render/frames-between-tracks-are-listed",
                   test_frames_between_tracks_are_listed);
  g_test_add_func ("/render/bridge-covers-the-way-between", test_bridge_covers_the_way_between);
  g_test_add_func ("/render/mask-stays-inside-the-frame", test_mask_stays_inside_the_frame);
  g_test_add_func ("/render/crop-is-smooth-and-holds-the-target",
                   test_crop_is_smooth_and_holds_the_target);
  g_test_add_func ("/render/ellipse-holds-the-box", test_ellipse_holds_the_box);
  g_test_add_func ("/render/mask-holds-a-turned-box", test_mask_holds_a_turned_box);
  g_test_add_func ("/render/a-crowd-has-distinct-colours", test_a_crowd_has_distinct_colours);
  return g_test_run ();
}
