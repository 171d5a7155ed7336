#include "core/annotation/formats/read/datasets/picture-name.h"

#include <string.h>

#include "core/annotation/formats/read/datasets/bundle.h"

#define HASH_LENGTH 8
#define HEX_DIGITS "0123456789abcdef"
#define FRAME_DIGITS 6
#define MAX_DIGITS 15
#define NAMED 4
#define ROBOFLOW_MARK ".rf."
#define VIDEO_TYPES "mp4|m4v|mov|avi|mkv|webm|mpe?g|wmv|flv|m?ts"

static gsize
measure_upload_hash (const char *base)
{
  if (strspn (base, HEX_DIGITS) != HASH_LENGTH)
    return 0;
  return base[HASH_LENGTH] == '-'                      ? HASH_LENGTH + 1
         : g_str_has_prefix (base + HASH_LENGTH, "__") ? HASH_LENGTH + 2
                                                       : 0;
}

char *
lmp_picture_name_get_upload_hash (const char *name)
{
  const char *base = lmp_name_get_base (name);

  return measure_upload_hash (base) > 0 ? g_strndup (base, HASH_LENGTH) : NULL;
}

static char *
get_folders (const char *name)
{
  g_autofree char *path = g_strndup (name, lmp_name_get_base (name) - name);
  g_auto (GStrv) parts = g_strsplit_set (path, "/\\", 0);
  GString *folders = g_string_new (NULL);

  for (char **part = parts; *part != NULL; part++) {
    if (!lmp_is_layout_folder (*part))
      g_string_append_c (g_string_append (folders, *part), '/');
  }
  return g_string_free (folders, FALSE);
}

/* Roboflow makes "a_jpg.rf.HASH.jpg" of "a.jpg". */
static gboolean
strip_roboflow (char *stem)
{
  char *mark = strstr (stem, ROBOFLOW_MARK), *type;

  if (mark == NULL)
    return FALSE;
  *mark = '\0';
  while ((type = strrchr (stem, '_')) != NULL) {
    *type = '.';
    gboolean is_type = stem + lmp_measure_picture_stem (stem) == type;
    *type = is_type ? '\0' : '_';
    if (!is_type)
      break;
  }
  return TRUE;
}

/* Whether the @length bytes of @text end as a stem does: in a dash and a hash. */
static gboolean
ends_in_hash (const char *text, gsize length)
{
  return length > HASH_LENGTH && text[length - HASH_LENGTH - 1] == '-' &&
         strspn (text + length - HASH_LENGTH, HEX_DIGITS) >= HASH_LENGTH;
}

void
lmp_picture_name_parse (LmpPictureName *self, const char *name, gboolean has_upload_hash)
{
  const char *base = lmp_name_get_base (name);

  base += has_upload_hash ? measure_upload_hash (base) : 0;
  *self = (LmpPictureName){ get_folders (name), g_strndup (base, lmp_measure_picture_stem (base)),
                            .number = LMP_NO_NUMBER };
  gboolean is_of_roboflow = strip_roboflow (self->stem);
  const char *stem = self->stem, *end = stem + strlen (stem), *start;

  while (end > stem && !g_ascii_isdigit (end[-1]))
    end--;
  for (start = end; start > stem && g_ascii_isdigit (start[-1]);)
    start--;
  if (start == end || end - start > MAX_DIGITS) {
    self->series = g_strconcat (self->folders, "*", NULL);
    return;
  }
  g_autofree char *prefix = g_strndup (stem, start - stem);
  gboolean is_frame = end - start >= FRAME_DIGITS && *end == '\0' && g_str_has_suffix (prefix, "_");

  self->number = g_ascii_strtoll (start, NULL, 10);
  self->is_padded = *start == '0';
  self->is_own = is_frame && ends_in_hash (prefix, strlen (prefix) - 1);
  self->is_of_cvat = is_frame && g_str_equal (prefix, "frame_");
  self->is_sample = is_of_roboflow && g_regex_match_simple ("_(" VIDEO_TYPES ")-$", prefix,
                                                            G_REGEX_CASELESS | G_REGEX_RAW, 0);
  self->series = g_strconcat (self->is_own ? "" : self->folders, prefix, "#", end, NULL);
}

void
lmp_picture_name_clear (LmpPictureName *self)
{
  g_free (self->folders);
  g_free (self->stem);
  g_free (self->series);
}

char *
lmp_name_fold (const char *text)
{
  GString *folded = g_string_new (NULL);

  for (const char *c = text; *c != '\0'; c++) {
    if (g_ascii_isalnum (*c) || (guchar) *c > G_MAXINT8)
      g_string_append_c (folded, g_ascii_tolower (*c));
    else if (folded->len > 0 && g_ascii_isdigit (c[-1]) && g_ascii_isdigit (c[1]))
      g_string_append_c (folded, '-');
  }
  return g_string_free (folded, FALSE);
}

/* A folder of pictures that is called "img1" goes by the one that it is in. */
static char *
fold_title (const LmpClip *clip)
{
  g_autofree char *title = lmp_clip_get_title (clip);
  g_autofree char *parent = g_path_get_dirname (clip->path);
  gboolean is_part = lmp_is_layout_folder (title) && g_file_test (clip->path, G_FILE_TEST_IS_DIR);

  return lmp_name_fold (is_part ? lmp_name_get_base (parent) : title);
}

static LmpLikeness
compare_part (char *part, const char *stem, const char *title)
{
  if (g_str_has_suffix (part, "_#"))
    part[strlen (part) - strlen ("_#")] = '\0';
  if (g_str_equal (part, stem))
    return LMP_LIKENESS_STEM;
  if (ends_in_hash (part, strlen (part)) && strlen (part) == strlen (stem) &&
      strncmp (part, stem, strlen (part) - HASH_LENGTH) == 0)
    return LMP_LIKENESS_TITLE;

  g_autofree char *folded = lmp_name_fold (part);
  return *title != '\0' && g_str_has_prefix (folded, title) &&
                 g_regex_match_simple ("^(" VIDEO_TYPES ")?(frames?|img|image|f)?$",
                                       folded + strlen (title), G_REGEX_RAW, 0)
             ? LMP_LIKENESS_TITLE
             : LMP_LIKENESS_NONE;
}

static LmpLikeness
compare_parts (const char *series, const char *stem, const char *title)
{
  g_auto (GStrv) parts = g_strsplit (series, "/", 0);
  LmpLikeness best = LMP_LIKENESS_NONE;

  for (char **part = parts; *part != NULL; part++) {
    LmpLikeness likeness = compare_part (*part, stem, title);

    best = MAX (best, likeness);
  }
  return best;
}

LmpLikeness
lmp_series_compare (const char *series, const LmpClip *clip)
{
  if (clip == NULL || clip->path == NULL)
    return LMP_LIKENESS_NONE;

  g_autofree char *stem = lmp_clip_get_stem (clip), *title = fold_title (clip);
  return compare_parts (series, stem, title);
}

int
lmp_series_choose (const GPtrArray *series, const LmpClip *clip)
{
  LmpLikeness best = LMP_LIKENESS_NONE;
  int chosen = -1;

  if (series->len == 1 || clip == NULL || clip->path == NULL)
    return series->len == 1 ? 0 : -1;

  g_autofree char *stem = lmp_clip_get_stem (clip), *title = fold_title (clip);
  for (guint i = 0; i < series->len; i++) {
    LmpLikeness likeness = compare_parts (series->pdata[i], stem, title);

    if (likeness >= best)
      chosen = likeness > best ? (int) i : -1;
    best = MAX (best, likeness);
  }
  return chosen;
}

char *
lmp_names_describe (const GPtrArray *names)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (names->len, NAMED + 1); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "",
                            i < NAMED ? (char *) names->pdata[i] : "…");
  return g_string_free (text, FALSE);
}
