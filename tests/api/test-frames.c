/* Frames from a caller's memory, and from videos. */
#include "tests/api/samples.h"

#define FORMATS (LIMPET_PIXEL_FORMAT_YUY2 + 1)
#define BT601 LIMPET_COLOR_MATRIX_BT601
/* Odd sizes, so that halves must be rounded up. */
#define WIDTH 5
#define HEIGHT 3

static const int plane_counts[FORMATS] = { 1, 1, 1, 1, 1, 1, 1, 3, 2, 1 };
static const int row_bytes[FORMATS][3] = {
  { 5 }, { 15 }, { 15 }, { 20 }, { 20 }, { 20 }, { 20 }, { 5, 3, 3 }, { 5, 6 }, { 12 },
};
/* What each byte of a pixel is; a pair of pixels for YUY2. */
static const char *const meanings[FORMATS][3] = {
  { "y" },    { "rgb" },  { "bgr" },         { "rgbx" },    { "bgrx" },
  { "xrgb" }, { "xbgr" }, { "y", "u", "v" }, { "y", "uv" }, { "yuyv" },
};

/* The red of pixel N, and its luma, grow by N; the rest is an orange in BT.601. */
static guint8
make_byte (char meaning, int pixel)
{
  static const guint8 values[] = {
    ['r'] = 200, ['g'] = 100, ['b'] = 50, ['x'] = 7, ['y'] = 122, ['u'] = 91, ['v'] = 175,
  };

  return values[(int) meaning] + (meaning == 'r' || meaning == 'y' ? pixel : 0);
}

/* It ends with its last pixel, so that the sanitizer sees any reading beyond. */
static GBytes *
make_plane (LimpetPixelFormat format, int plane, int padding)
{
  const char *meaning = meanings[format][plane];
  int rows = plane > 0 ? (HEIGHT + 1) / 2 : HEIGHT, row = row_bytes[format][plane];
  int period = strlen (meaning), pixel_bytes = format == LIMPET_PIXEL_FORMAT_YUY2 ? 2 : period;
  gsize size = rows * (row + padding) - padding;
  guint8 *bytes = g_malloc0 (size);

  for (int y = 0; y < rows; y++)
    for (int x = 0; x < row; x++)
      bytes[y * (row + padding) + x] = make_byte (meaning[x % period], y * WIDTH + x / pixel_bytes);
  return g_bytes_new_take (bytes, size);
}

static void
assert_colours (LimpetFrame *frame, LimpetPixelFormat format)
{
  g_autoptr (GBytes) bytes = limpet_frame_to_bgrx (frame);
  const guint8 *pixel = g_bytes_get_data (bytes, NULL);
  gboolean is_yuv = format >= LIMPET_PIXEL_FORMAT_I420;

  g_assert_cmpint (limpet_frame_get_width (frame), ==, WIDTH);
  g_assert_cmpint (limpet_frame_get_height (frame), ==, HEIGHT);
  g_assert_cmpuint (g_bytes_get_size (bytes), ==, 4 * WIDTH * HEIGHT);
  for (int i = 0; i < WIDTH * HEIGHT; i++, pixel += 4) {
    double lift = is_yuv ? i * 255.0 / 219 : 0,
           expected[] = { 50 + lift, 100 + lift, 200 + MAX (i, lift) };

    for (int c = 0; c < 3; c++)
      g_assert_cmpfloat_with_epsilon (pixel[c],
                                      format == LIMPET_PIXEL_FORMAT_GRAY8 ? 122 + i : expected[c],
                                      is_yuv ? 2.5 : 0.5);
  }
}

static void
test_planes (void)
{
  g_autoptr (GError) error = NULL;

  for (LimpetPixelFormat format = 0; format < FORMATS; format++) {
    g_autoptr (GPtrArray) held = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
    int count = plane_counts[format], strides[3];

    for (int i = 0; i < count; i++) {
      g_ptr_array_add (held, make_plane (format, i, 3 + i));
      strides[i] = row_bytes[format][i] + 3 + i;
    }

    GBytes **planes = (GBytes **) held->pdata;
    g_autoptr (LimpetFrame) frame = limpet_frame_new_from_planes (
        format, WIDTH, HEIGHT, planes, count, strides, count, BT601, FALSE, &error);
    g_assert_no_error (error);

    for (int i = 0; i < count; i++) {
      int good = strides[i];
      const struct {
        int stride;
        const char *words;
      } wrongs[] = { { good + 1, "and there are" },
                     { row_bytes[format][i] - 1, "too short" },
                     { 0, "too short" },
                     { -good, "too short" },
                     { G_MININT, "too short" },
                     { G_MAXINT, "too long" } };

      for (gsize j = 0; j < G_N_ELEMENTS (wrongs); j++) {
        strides[i] = wrongs[j].stride;
        assert_refused (limpet_frame_new_from_planes (format, WIDTH, HEIGHT, planes, count, strides,
                                                      count, BT601, FALSE, &error),
                        wrongs[j].words);
      }
      strides[i] = good;
    }
    assert_refused (limpet_frame_new_from_planes (format, WIDTH, HEIGHT, planes, count - 1, strides,
                                                  count - 1, BT601, FALSE, &error),
                    "number of planes");
    assert_refused (limpet_frame_new_from_planes (format, WIDTH, HEIGHT, planes, count, strides,
                                                  count - 1, BT601, FALSE, &error),
                    "number of planes");
    g_ptr_array_set_size (held, 0);
    assert_colours (frame, format);
  }
}

static void
test_copies (void)
{
  g_autoptr (GError) error = NULL;

  for (LimpetPixelFormat format = 0; format < FORMATS; format++) {
    g_autoptr (GByteArray) all = g_byte_array_new ();

    for (int i = 0; i < plane_counts[format]; i++) {
      g_autoptr (GBytes) plane = make_plane (format, i, 0);
      g_byte_array_append (all, g_bytes_get_data (plane, NULL), g_bytes_get_size (plane));
    }

    g_autofree guint8 *pixels = g_memdup2 (all->data, all->len);
    g_autoptr (LimpetFrame) tight =
        limpet_frame_new (format, WIDTH, HEIGHT, 0, pixels, all->len, NULL);
    g_autoptr (LimpetFrame) strided =
        limpet_frame_new (format, WIDTH, HEIGHT, row_bytes[format][0], pixels, all->len, NULL);

    memset (pixels, 0, all->len);
    assert_colours (tight, format);
    assert_colours (strided, format);
    assert_refused (limpet_frame_new (format, WIDTH, HEIGHT, 0, pixels, all->len - 1, &error),
                    "takes");
    assert_refused (limpet_frame_new (format, WIDTH, HEIGHT - 1, 0, pixels, all->len, &error),
                    "takes");
    assert_refused (limpet_frame_new (format, WIDTH, HEIGHT, 0, NULL, all->len, &error), "takes");
    assert_refused (limpet_frame_new (format, WIDTH, HEIGHT, 4, pixels, all->len, &error), "short");
    assert_refused (limpet_frame_new (format, WIDTH, HEIGHT, -20, pixels, all->len, &error),
                    "short");
    assert_refused (limpet_frame_new (format, WIDTH, HEIGHT, 21, pixels, all->len, &error),
                    "takes");
    assert_refused (limpet_frame_new (format, WIDTH, HEIGHT, G_MAXINT, pixels, all->len, &error),
                    "long");
  }
}

static void
test_wrong_descriptions (void)
{
  static const int sides[] = { 0, -1, G_MININT, 16385, G_MAXINT };
  g_autoptr (GError) error = NULL;
  GBytes *none = NULL;
  guint8 pixel = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++) {
    assert_refused (limpet_frame_new (0, sides[i], 1, 0, &pixel, 1, &error), "each side");
    assert_refused (limpet_frame_new (0, 1, sides[i], 0, &pixel, 1, &error), "each side");
  }
  assert_refused (limpet_frame_new (FORMATS, 1, 1, 0, &pixel, 1, &error), "no pixel format");
  assert_refused (limpet_frame_new (-1, 1, 1, 0, &pixel, 1, &error), "no pixel format");
  assert_refused (
      limpet_frame_new_from_planes (0, 1, 1, &none, 1, (int[]){ 1 }, 1, 3, FALSE, &error),
      "no colour matrix");
  assert_refused (
      limpet_frame_new_from_planes (0, 1, 1, &none, 1, (int[]){ 1 }, 1, 0, FALSE, &error),
      "there are 0");
  assert_refused (limpet_frame_new_from_planes (0, 1, 1, NULL, 1, NULL, 1, 0, FALSE, &error),
                  "number of planes");
  g_assert_null (limpet_frame_new (0, 0, 0, 0, NULL, 0, NULL));
}

static void
test_matrix_and_range (void)
{
  static const struct {
    LimpetColorMatrix matrix;
    gboolean full_range;
    guint8 yuyv[4];
  } reds[] = {
    { BT601, FALSE, { 81, 90, 81, 240 } },
    { BT601, TRUE, { 76, 85, 76, 255 } },
    { LIMPET_COLOR_MATRIX_BT709, FALSE, { 63, 102, 63, 240 } },
    { LIMPET_COLOR_MATRIX_BT2020, FALSE, { 74, 97, 74, 240 } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (reds); i++) {
    g_autoptr (GBytes) plane = g_bytes_new_static (reds[i].yuyv, 4);
    g_autoptr (LimpetFrame) frame =
        limpet_frame_new_from_planes (LIMPET_PIXEL_FORMAT_YUY2, 2, 1, &plane, 1, (int[]){ 4 }, 1,
                                      reds[i].matrix, reds[i].full_range, NULL);
    g_autoptr (GBytes) bytes = limpet_frame_to_bgrx (frame);
    const guint8 *pixel = g_bytes_get_data (bytes, NULL);

    g_assert_cmpint (pixel[0] + pixel[1] + (255 - pixel[2]), <=, 2);
  }
}

static void
test_shares_pixels (void)
{
  guint8 pixel = 1;
  g_autoptr (GBytes) plane = g_bytes_new_static (&pixel, 1);
  g_autoptr (LimpetFrame) frame = limpet_frame_new_from_planes (
      LIMPET_PIXEL_FORMAT_GRAY8, 1, 1, &plane, 1, (int[]){ 1 }, 1, BT601, FALSE, NULL);

  pixel = 2;
  g_autoptr (GBytes) bytes = limpet_frame_to_bgrx (frame);
  g_assert_cmpint (*(const guint8 *) g_bytes_get_data (bytes, NULL), ==, 2);
}

static void
test_video_in_any_order (void)
{
  static const int order[] = { 0, 1, 2, 3, 9, 4, 5, 5, 4, 10, 11, 0, 1 };
  g_autofree char *path = sample_video (12);
  g_autoptr (LimpetVideo) video = limpet_video_open (path, NULL, NULL);
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (limpet_video_get_n_frames (video), ==, 12);
  g_assert_cmpfloat_with_epsilon (limpet_video_get_rate (video), 25, 1e-6);
  g_cancellable_cancel (cancelled);
  for (gsize i = 0; i < G_N_ELEMENTS (order); i++) {
    g_assert_null (limpet_video_read (video, order[i], cancelled, &error));
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_clear_error (&error);

    g_autoptr (LimpetFrame) frame = limpet_video_read (video, order[i], NULL, NULL);
    g_autoptr (GBytes) bytes = limpet_frame_to_bgrx (frame);
    g_assert_cmpint (*(const guint8 *) g_bytes_get_data (bytes, NULL), ==, 10 * order[i]);
    g_assert_cmpfloat_with_epsilon (limpet_frame_get_time (frame), order[i] / 25.0, 1e-6);
    assert_refused (limpet_video_read (video, 12, NULL, &error), "12");
    assert_refused (limpet_video_read (video, -1, NULL, &error), "-1");
  }
  g_assert_null (limpet_video_describe_damage (video));
}

static void
test_no_video (void)
{
  g_autofree char *path = sample_path ("notes.mp4");
  g_autoptr (LimpetVideo) bare = g_object_new (LIMPET_TYPE_VIDEO, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_null (limpet_video_open (path, NULL, NULL));
  g_file_set_contents (path, "This is no video.", -1, NULL);
  g_assert_null (limpet_video_open (path, NULL, &error));
  g_assert_error (error, LIMPET_ERROR, LIMPET_ERROR_FORMAT);
  g_assert_nonnull (strstr (error->message, path));
  g_clear_error (&error);

  g_assert_cmpint (limpet_video_get_n_frames (bare), ==, 0);
  assert_refused (limpet_video_read (bare, 0, NULL, &error), "No video");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/api/frames/planes", test_planes);
  g_test_add_func ("/api/frames/copies", test_copies);
  g_test_add_func ("/api/frames/wrong-descriptions", test_wrong_descriptions);
  g_test_add_func ("/api/frames/matrix-and-range", test_matrix_and_range);
  g_test_add_func ("/api/frames/shares-pixels", test_shares_pixels);
  g_test_add_func ("/api/video/in-any-order", test_video_in_any_order);
  g_test_add_func ("/api/video/none", test_no_video);
  return g_test_run ();
}
