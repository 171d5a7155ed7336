#include "core/jobs/guard.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "core/annotation/project/project.h"
#include "core/base/draft.h"
#include "core/base/error.h"
#include "core/base/output.h"
#include "core/base/share.h"
#include "core/media/file/demuxer.h"
#include "core/media/picture.h"
#include "core/media/write/encoder.h"
#include "core/track/target-file.h"

#define HEAD_SIZE 4096
#define DRAWING_NAME "^\\d{6,}\\.png$"
/* Where the formats put their pictures, within a dataset. */
#define DATASET_PICTURES "^(([^/]+/)?images|JPEGImages|img)(/[^/]+)?$"

struct LmpGuard {
  GPtrArray *inputs, *outputs;
};

LmpGuard *
lmp_guard_new (void)
{
  LmpGuard *self = g_new (LmpGuard, 1);

  self->inputs = g_ptr_array_new_with_free_func (g_free);
  self->outputs = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
lmp_guard_free (LmpGuard *self)
{
  g_ptr_array_unref (self->inputs);
  g_ptr_array_unref (self->outputs);
  g_free (self);
}

/* Where the video of the project at @path is; NULL if that is no project. */
static char *
find_video (const char *path)
{
  g_autoptr (LmpClip) clip =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) && lmp_path_is_project (path)
          ? lmp_project_peek (path, NULL, NULL)
          : NULL;

  return clip != NULL ? g_strdup (clip->path) : NULL;
}

void
lmp_guard_add_input (LmpGuard *self, const char *path)
{
  if (path == NULL)
    return;
  char *video = find_video (path);

  g_ptr_array_add (self->inputs, g_strdup (path));
  if (video != NULL)
    g_ptr_array_add (self->inputs, video);
}

static char *
fold_path (const char *path)
{
  g_autofree char *real = realpath (path, NULL);
  g_autofree char *text = g_utf8_make_valid (real != NULL ? real : path, -1);

  return g_utf8_casefold (text, -1);
}

static gboolean
are_one_file (const char *first, const char *second)
{
  GStatBuf a, b;

  if (g_stat (first, &a) != 0 || g_stat (second, &b) != 0 || a.st_dev != b.st_dev)
    return FALSE;
  if (a.st_ino == b.st_ino || a.st_size != b.st_size || !lmp_path_is_on_share (first))
    return a.st_ino == b.st_ino;

  /* A share numbers names and not files, and most take no heed of case. */
  g_autofree char *one = fold_path (first), *other = fold_path (second);
  return g_str_equal (one, other);
}

gboolean
lmp_paths_meet (const char *first, const char *second)
{
  if (first == NULL || second == NULL || are_one_file (first, second))
    return first != NULL && second != NULL;
  g_autofree char *a = lmp_output_follow_links (first), *b = lmp_output_follow_links (second);
  if (a == NULL || b == NULL)
    return FALSE;

  g_autofree char *a_folder = g_path_get_dirname (a), *b_folder = g_path_get_dirname (b);
  g_autofree char *a_name = g_path_get_basename (a), *b_name = g_path_get_basename (b);
  return g_str_equal (a_name, b_name) &&
         (g_str_equal (a_folder, b_folder) || are_one_file (a_folder, b_folder));
}

static gboolean
refuse (const char *path, const char *cause, GError **error)
{
  g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, "%s: %s", path, cause);
  return FALSE;
}

static gboolean
is_input (const LmpGuard *self, const char *path)
{
  for (guint i = 0; i < self->inputs->len; i++) {
    const char *input = self->inputs->pdata[i];
    g_auto (GStrv) pictures =
        g_file_test (input, G_FILE_TEST_IS_DIR) ? lmp_picture_list (input, NULL) : NULL;

    if (are_one_file (path, input))
      return TRUE;
    for (char **picture = pictures; pictures != NULL && *picture != NULL; picture++) {
      if (are_one_file (path, *picture))
        return TRUE;
    }
  }
  return FALSE;
}

/* The first bytes of a file. */
typedef struct {
  char bytes[HEAD_SIZE];
  gsize size;
} Head;

static Head
read_head (const char *path)
{
  Head head = { "" };
  int fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);

  if (fd >= 0) {
    gssize size = read (fd, head.bytes, sizeof head.bytes);

    head.size = MAX (size, 0);
    close (fd);
  }
  return head;
}

static gboolean
mentions (const Head *head, const char *text)
{
  return memmem (head->bytes, head->size, text, strlen (text)) != NULL;
}

/* Even a video that is too damaged to open counts, since other tools may yet mend it. */
static gboolean
is_video (const char *path, const Head *head)
{
  g_autofree char *type =
      g_content_type_guess (path, (const guchar *) head->bytes, head->size, NULL);
  g_autoptr (LmpDemuxer) demuxer = lmp_demuxer_open (path, NULL);

  return demuxer != NULL ||
         (g_str_has_prefix (type, "video/") && memchr (head->bytes, 0, head->size) != NULL);
}

/* What the file at @path is, by its content. LMP_WRITES_TEXT stands for anything else. */
static LmpOutputKind
identify (const char *path)
{
  Head head = read_head (path);

  if (lmp_path_is_project (path))
    return LMP_WRITES_PROJECT;
  if (memcmp (head.bytes, LMP_TARGET_SIGNATURE, sizeof LMP_TARGET_SIGNATURE) == 0)
    return LMP_WRITES_TARGET;
  if (lmp_picture_probe (path) && !g_utf8_validate (head.bytes, head.size, NULL))
    return LMP_WRITES_PICTURE;
  if ((head.bytes[0] == '<' && mentions (&head, "<svg ")) ||
      memcmp (head.bytes, "%PDF-", strlen ("%PDF-")) == 0)
    return LMP_WRITES_PICTURE;
  if (!is_video (path, &head))
    return LMP_WRITES_TEXT;
  return mentions (&head, LMP_RECORDING_COMMENT) ? LMP_WRITES_RECORDING : LMP_WRITES_VIDEO;
}

/* Whether the video at @path is that of a project in its folder. */
static gboolean
has_project (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);

  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;) {
    g_autofree char *project = g_build_filename (folder, name, NULL);
    g_autofree char *video =
        g_str_has_suffix (name, LMP_PROJECT_SUFFIX) ? find_video (project) : NULL;

    if (lmp_paths_meet (path, video))
      return TRUE;
  }
  return FALSE;
}

static gboolean
check_replacement (const char *path, LmpOutputKind kind, GError **error)
{
  static const char *const refusals[] = {
    [LMP_WRITES_PROJECT] =
        N_ ("This is a project, and would become another kind of file; choose another name"),
    [LMP_WRITES_VIDEO] =
        N_ ("This is a video, and would become another kind of file; choose another name"),
    [LMP_WRITES_PICTURE] =
        N_ ("This is a picture, and would become another kind of file; choose another name"),
    [LMP_WRITES_TARGET] =
        N_ ("This is a target, and would become another kind of file; choose another name"),
    [LMP_WRITES_RECORDING] = N_ (
        "This is a recording, which is never replaced; choose another name, or delete it first"),
  };

  if (kind == LMP_WRITES_UNNAMED)
    return refuse (path,
                   _ ("This file would be replaced, though it was not named; choose another name, "
                      "or delete it first"),
                   error);
  LmpOutputKind found = identify (path);
  if (kind == LMP_WRITES_RECORDING && found != LMP_WRITES_RECORDING)
    return refuse (path,
                   _ ("This file is there already, and a recording replaces none; choose another "
                      "name, or delete it first"),
                   error);
  if (found == LMP_WRITES_RECORDING || (found != LMP_WRITES_TEXT && found != kind))
    return refuse (path, _ (refusals[found]), error);
  if (found == LMP_WRITES_PROJECT)
    return lmp_project_check_free (path, error);

  return found != LMP_WRITES_VIDEO || !has_project (path) ||
         refuse (path, _ ("This is the video of the project beside it; choose another name"),
                 error);
}

static gboolean
check_file (const char *path, LmpOutputKind kind, GError **error)
{
  g_autofree char *real = lmp_output_follow_links (path);
  GStatBuf status;

  if (real == NULL)
    return TRUE; /* A descriptor is only added to. */
  if (g_stat (path, &status) == 0 && S_ISREG (status.st_mode) && status.st_size > 0 &&
      !check_replacement (real, kind, error))
    return FALSE;

  g_autofree char *folder = g_path_get_dirname (real);
  lmp_draft_sweep (folder);
  g_autoptr (LmpOutput) trial = lmp_output_open (path, LMP_OUTPUT_ATOMIC, error);
  return trial != NULL;
}

static gboolean
check_drawings (const char *folder, GError **error)
{
  g_autoptr (GRegex) pattern = g_regex_new (DRAWING_NAME, G_REGEX_RAW, 0, NULL);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);

  lmp_draft_sweep (folder);
  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;) {
    g_autofree char *path = g_build_filename (folder, name, NULL);

    if (!g_regex_match (pattern, name, 0, NULL))
      continue;
    Head head = read_head (path);
    if (!mentions (&head, LMP_DRAWING_COMMENT))
      return check_replacement (path, LMP_WRITES_UNNAMED, error);
  }
  return TRUE;
}

/* New pictures in a folder that is read as a video would change its frames. */
static gboolean
gets_pictures (const char *folder, LmpOutputKind kind, const char *input)
{
  g_autofree char *outer = realpath (folder, NULL), *inner = realpath (input, NULL);

  if (outer == NULL || inner == NULL || !g_file_test (inner, G_FILE_TEST_IS_DIR))
    return FALSE;
  if (kind != LMP_WRITES_DATASET)
    return g_str_equal (outer, inner);
  return g_str_has_prefix (inner, outer) && inner[strlen (outer)] == '/' &&
         g_regex_match_simple (DATASET_PICTURES, inner + strlen (outer) + 1, G_REGEX_RAW, 0);
}

static gboolean
check_not_read (const LmpGuard *self, const char *path, LmpOutputKind kind, GError **error)
{

  for (guint i = 0; i < self->inputs->len; i++) {
    if (gets_pictures (path, kind, self->inputs->pdata[i]))
      return refuse (path, _ ("The pictures in this folder are being read; write to another one"),
                     error);
  }
  return TRUE;
}

static gboolean
check_folder (const LmpGuard *self, const char *path, LmpOutputKind kind, GError **error)
{
  return check_not_read (self, path, kind, error) && lmp_output_check_folder (path, error) &&
         (kind != LMP_WRITES_DRAWINGS || check_drawings (path, error));
}

gboolean
lmp_guard_check (LmpGuard *self, const char *path, LmpOutputKind kind, GError **error)
{
  gboolean is_folder = kind == LMP_WRITES_DATASET || kind == LMP_WRITES_DRAWINGS;

  /* Opening and closing a pipe would send its reader away. */
  if (lmp_output_is_standard (path) ||
      (!is_folder && g_file_test (path, G_FILE_TEST_EXISTS) &&
       !g_file_test (path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR)))
    return TRUE;
  for (guint i = 0; i < self->outputs->len; i++) {
    if (lmp_paths_meet (path, self->outputs->pdata[i])) {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                   _ ("%s: Two outputs would be the same file"), path);
      return FALSE;
    }
  }
  g_ptr_array_add (self->outputs, g_strdup (path));
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR) && is_input (self, path))
    return refuse (path, _ ("This file is being read; write to another one"), error);
  g_autofree char *folder = g_path_get_dirname (path);
  if (kind == LMP_WRITES_PICTURE && !check_not_read (self, folder, kind, error))
    return FALSE;
  return is_folder ? check_folder (self, path, kind, error) : check_file (path, kind, error);
}
