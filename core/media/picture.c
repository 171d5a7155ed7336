#include "core/media/picture.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/base/output.h"
#include "core/media/convert.h"

#define PICTURE_NAME "\\.(jpe?g|jpe|jfif|png|bmp|tiff?|webp|p[bgpn]m|tga)$"
#define JPEG_QUALITY "95"
#define PNG_COMPRESSION "3"

static gboolean
name_matches (const char *path, const char *pattern)
{
  return g_regex_match_simple (pattern, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

gboolean
lmp_picture_probe (const char *path)
{
  /* These two begin as a picture does, and go on. */
  if (name_matches (path, "\\.(mjpe?g|gif)$"))
    return FALSE;

  GdkPixbufFormat *format = gdk_pixbuf_get_file_info (path, NULL, NULL);
  if (format == NULL)
    return name_matches (path, PICTURE_NAME);
  return !gdk_pixbuf_format_is_scalable (format);
}

static gboolean
is_grey (const GdkPixbuf *pixbuf)
{
  int width = gdk_pixbuf_get_width (pixbuf), channels = gdk_pixbuf_get_n_channels (pixbuf);

  for (int y = 0; y < gdk_pixbuf_get_height (pixbuf); y++) {
    const guint8 *p = gdk_pixbuf_read_pixels (pixbuf) + y * gdk_pixbuf_get_rowstride (pixbuf);

    for (int x = 0; x < width; x++, p += channels) {
      if (p[0] != p[1] || p[0] != p[2])
        return FALSE;
    }
  }
  return TRUE;
}

static LmpFrame *
frame_from_pixbuf (const GdkPixbuf *pixbuf)
{
  int channels = gdk_pixbuf_get_n_channels (pixbuf), kept = is_grey (pixbuf) ? 1 : 3;
  LmpFrame *frame = lmp_frame_new (kept == 1 ? LMP_PIXELS_GREY : LMP_PIXELS_RGB,
                                   gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf));

  for (int y = 0; y < frame->height; y++) {
    const guint8 *in = gdk_pixbuf_read_pixels (pixbuf) + y * gdk_pixbuf_get_rowstride (pixbuf);
    guint8 *out = frame->planes[0] + y * frame->strides[0];

    for (int c = 0; c < kept; c++) {
      for (int x = 0; x < frame->width; x++)
        out[x * kept + c] = in[x * channels + c];
    }
  }
  return frame;
}

LmpFrame *
lmp_picture_load (const char *path, GError **error)
{
  g_autoptr (GError) cause = NULL;
  int width = 0, height = 0;

  gdk_pixbuf_get_file_info (path, &width, &height);
  if (!lmp_frame_check_size (path, width, height, error))
    return NULL;

  g_autoptr (GdkPixbuf) stored = gdk_pixbuf_new_from_file (path, &cause);
  if (g_error_matches (cause, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_UNKNOWN_TYPE) &&
      name_matches (path, "\\.webp$")) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
                 _ ("%s: to read WebP pictures, install the package webp-pixbuf-loader"), path);
    return NULL;
  }
  if (stored == NULL) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT, _ ("%s: the picture cannot be read: %s"), path,
                 cause->message);
    return NULL;
  }

  g_autoptr (GdkPixbuf) upright = gdk_pixbuf_apply_embedded_orientation (stored);
  return frame_from_pixbuf (upright);
}

/* Runs of digits count as numbers, and the case of ASCII letters is ignored. Unlike GLib's
 * collation, this gives the same frame numbers in every locale. */
static int
compare_naturally (const char *a, const char *b)
{
  while (*a != '\0' || *b != '\0') {
    if (g_ascii_isdigit (*a) && g_ascii_isdigit (*b)) {
      a += strspn (a, "0");
      b += strspn (b, "0");
      int a_digits = strspn (a, G_CSET_DIGITS), b_digits = strspn (b, G_CSET_DIGITS);
      int order = a_digits != b_digits ? a_digits - b_digits : strncmp (a, b, a_digits);
      if (order != 0)
        return order;
      a += a_digits;
      b += b_digits;
    } else {
      /* A point sorts first, so that "a.jpg" precedes "a (2).jpg". */
      int a_rank = *a == '.' ? 1 : (guchar) g_ascii_tolower (*a);
      int b_rank = *b == '.' ? 1 : (guchar) g_ascii_tolower (*b);
      if (a_rank != b_rank || *a == '\0')
        return a_rank - b_rank;
      a++;
      b++;
    }
  }
  return 0;
}

static int
compare_paths (gconstpointer first, gconstpointer second)
{
  const char *a = *(char *const *) first, *b = *(char *const *) second;
  int order = compare_naturally (a, b);

  return order != 0 ? order : strcmp (a, b);
}

GStrv
lmp_picture_list (const char *folder, GError **error)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GRegex) pattern = g_regex_new (PICTURE_NAME, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);
  if (dir == NULL)
    return NULL;

  for (const char *name; (name = g_dir_read_name (dir)) != NULL;) {
    g_autofree char *path = g_build_filename (folder, name, NULL);

    if (name[0] != '.' && g_regex_match (pattern, name, 0, NULL) &&
        g_file_test (path, G_FILE_TEST_IS_REGULAR))
      g_ptr_array_add (paths, g_steal_pointer (&path));
  }
  if (paths->len == 0) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT, _ ("%s: the folder has no pictures"), folder);
    return NULL;
  }
  g_ptr_array_sort (paths, compare_paths);
  g_ptr_array_add (paths, NULL);
  return (GStrv) g_ptr_array_free (g_steal_pointer (&paths), FALSE);
}

static GdkPixbuf *
pixbuf_from_frame (LmpFrame *frame)
{
  g_autoptr (LmpFrame) bgrx = lmp_frame_to_bgrx (frame);
  GdkPixbuf *pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, frame->width, frame->height);

  for (int y = 0; y < frame->height; y++) {
    const guint8 *in = bgrx->planes[0] + y * bgrx->strides[0];
    guint8 *out = gdk_pixbuf_get_pixels (pixbuf) + y * gdk_pixbuf_get_rowstride (pixbuf);

    for (int x = 0; x < frame->width; x++, in += 4, out += 3) {
      out[0] = in[2];
      out[1] = in[1];
      out[2] = in[0];
    }
  }
  return pixbuf;
}

GBytes *
lmp_picture_encode (LmpFrame *frame, const char *name, const char *comment, GError **error)
{
  static const struct {
    const char *pattern, *type, *option, *value;
  } types[] = {
    { "\\.jpe?g$", "jpeg", "quality", JPEG_QUALITY },
    { "\\.bmp$", "bmp" },
    { "\\.tiff?$", "tiff" },
    { "", "png", "compression", PNG_COMPRESSION },
  };
  g_autoptr (GdkPixbuf) pixbuf = pixbuf_from_frame (frame);
  char *contents;
  gsize size;
  guint i = 0;

  while (!name_matches (name, types[i].pattern))
    i++;
  gboolean commented = comment != NULL && g_str_equal (types[i].type, "png");
  if (!gdk_pixbuf_save_to_buffer (pixbuf, &contents, &size, types[i].type, error, types[i].option,
                                  types[i].value, commented ? "tEXt::Comment" : NULL, comment,
                                  NULL)) {
    g_prefix_error (error, "%s: ", name);
    return NULL;
  }
  return g_bytes_new_take (contents, size);
}

gboolean
lmp_picture_save (LmpFrame *frame, const char *path, const char *comment, GError **error)
{
  g_autoptr (GBytes) bytes = lmp_picture_encode (frame, path != NULL ? path : "-", comment, error);

  return bytes != NULL &&
         lmp_output_save (path, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), error);
}
