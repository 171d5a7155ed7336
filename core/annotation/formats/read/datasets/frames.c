/* Finds the frame that each picture of a dataset shows: by its name where the video is a folder of
 * pictures, and otherwise by the number in its name. Whether those numbers count from 0 or from 1
 * must show in the dataset, or be given. */
#include <glib/gi18n.h>
#include <math.h>

#include "core/annotation/formats/read/datasets/bundle.h"
#include "core/annotation/formats/read/datasets/picture-name.h"
#include "core/annotation/formats/read/datasets/pictures.h"

#define UNKNOWN (-1)
/* Decoders differ by so many frames in where a video ends. */
#define LOOSE_END 2
#define SHARED_NAME GINT_TO_POINTER (-1)

typedef struct {
  LmpPictures *pictures;
  LmpReader *reader;
  const LmpClip *clip;
  guint count;
  LmpPictureName *names; /* for each picture */
  const char **series;   /* that each is in; NULL if it cannot be of the video */
  const char *chosen;
} Search;

/* What the numbers of the chosen series have in common. */
typedef struct {
  const LmpPicture *example;
  const LmpPictureName *name; /* of the example */
  guint count;
  gint64 lowest, highest;
  gint64 lead; /* of every number over its picture's id, or UNKNOWN */
  gboolean is_padded;
} Numbers;

static void
clear_search (Search *self)
{
  for (guint i = 0; i < self->count; i++)
    lmp_picture_name_clear (&self->names[i]);
  g_free (self->names);
  g_free (self->series);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, clear_search)

/* Each upload to Label Studio has a hash of its own. */
static gboolean
have_upload_hashes (const LmpPictures *pictures)
{
  g_autoptr (GHashTable) hashes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint count = 0;

  for (guint i = 0; i < pictures->all->len; i++) {
    const LmpPicture *picture = lmp_pictures_get (pictures, i);
    char *hash = picture->is_settled ? NULL : lmp_picture_name_get_upload_hash (picture->name);

    count += hash != NULL;
    if (hash != NULL)
      g_hash_table_add (hashes, hash);
  }
  return 2 * g_hash_table_size (hashes) > count;
}

/* Gives the error the @code by which a caller knows what would help. */
static gboolean
ask (const Search *self, LmpImportError code, GError **error)
{
  if (error != NULL) {
    (*error)->domain = LMP_IMPORT_ERROR;
    (*error)->code = self->clip != NULL ? code : LMP_IMPORT_ERROR_NEEDS_VIDEO;
  }
  return FALSE;
}

static void
add_key (GHashTable *frames, char *key, guint frame)
{
  gpointer value = GINT_TO_POINTER (frame + 1), earlier = g_hash_table_lookup (frames, key);

  g_hash_table_insert (frames, key, earlier == NULL || earlier == value ? value : SHARED_NAME);
}

/* The keys by which a picture is sought, the strictest first. */
enum {
  KEY_NAME,
  KEY_STEM,
  KEY_FOLDED,
  N_KEYS
};

static char *
make_key (int kind, const char *path, const LmpPictureName *name)
{
  const char *base = lmp_name_get_base (path);
  g_autofree char *folded = kind == KEY_FOLDED ? lmp_name_fold (name->stem) : NULL;

  if (kind == KEY_FOLDED)
    return g_strconcat ("~/", folded, NULL);
  return kind == KEY_NAME ? g_strconcat ("=/", base, NULL)
                          : g_strndup (base, lmp_measure_picture_stem (base));
}

/* FALSE if no picture has the name of a frame. */
static gboolean
match_names (Search *self, const char *const *files)
{
  g_autoptr (GHashTable) frames = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gboolean any = FALSE;

  for (guint frame = 0; files[frame] != NULL; frame++) {
    g_auto (LmpPictureName) name;

    lmp_picture_name_parse (&name, lmp_name_get_base (files[frame]), FALSE);
    for (int kind = 0; kind < N_KEYS; kind++)
      add_key (frames, make_key (kind, files[frame], &name), frame);
  }
  for (guint i = 0; i < self->count; i++) {
    LmpPicture *picture = lmp_pictures_get (self->pictures, i);

    for (int kind = 0; kind < N_KEYS && !picture->is_settled && self->series[i] == NULL; kind++) {
      g_autofree char *key = make_key (kind, picture->name, &self->names[i]);
      int found = GPOINTER_TO_INT (g_hash_table_lookup (frames, key));

      if (found > 0) {
        picture->frame = found - 1;
        self->series[i] = self->names[i].folders;
        any = TRUE;
      }
    }
  }
  return any;
}

/* Folders that hold no frame twice are subsets, and not videos. */
static void
join_subsets (Search *self)
{
  g_autoptr (GHashTable) frames = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (guint i = 0; i < self->count; i++) {
    if (self->series[i] != NULL &&
        !g_hash_table_add (frames, &lmp_pictures_get (self->pictures, i)->frame))
      return;
  }
  for (guint i = 0; i < self->count; i++)
    self->series[i] = self->series[i] != NULL ? "" : NULL;
}

static gboolean
is_chosen (const Search *self, guint index)
{
  return g_strcmp0 (self->series[index], self->chosen) == 0;
}

/* Keeps the series that is of the video, and notes the others. */
static gboolean
choose_series (Search *self, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) all = g_ptr_array_new ();

  for (guint i = 0; i < self->count; i++) {
    if (self->series[i] != NULL && !lmp_pictures_get (self->pictures, i)->is_settled &&
        g_hash_table_add (seen, (gpointer) self->series[i]))
      g_ptr_array_add (all, (gpointer) self->series[i]);
  }
  int chosen = lmp_series_choose (all, self->clip);
  if (chosen < 0) {
    g_autofree char *names = lmp_names_describe (all);

    lmp_reader_refuse (self->reader, error,
                       _ ("The pictures are of several videos (%s), and the video’s name does not "
                          "tell which is meant"),
                       names);
    return self->clip == NULL && ask (self, LMP_IMPORT_ERROR_NEEDS_VIDEO, error);
  }
  self->chosen = all->pdata[chosen];
  for (guint i = 0; i < self->count; i++) {
    LmpPicture *picture = lmp_pictures_get (self->pictures, i);

    if (is_chosen (self, i) || picture->is_settled)
      continue;
    picture->frame = LMP_NO_FRAME;
    self->reader->line = picture->line;
    lmp_reader_note_shape (self->reader, N_ ("A picture that is not of this video is left out"),
                           self->names[i].series);
  }
  return TRUE;
}

/* A picture with no number in its name goes by its id. */
static gint64
get_number (const Search *self, guint index)
{
  return self->names[index].number != LMP_NO_NUMBER ? self->names[index].number
                                                    : lmp_pictures_get (self->pictures, index)->id;
}

static Numbers
survey_numbers (const Search *self)
{
  Numbers numbers = { .lowest = G_MAXINT64, .highest = -1 };

  for (guint i = 0; i < self->count; i++) {
    const LmpPicture *picture = lmp_pictures_get (self->pictures, i);
    gint64 number = get_number (self, i), lead = picture->id >= 0 ? number - picture->id : UNKNOWN;

    if (!is_chosen (self, i) || (picture->is_settled && number < 0))
      continue;
    numbers.lowest = MIN (numbers.lowest, number);
    numbers.highest = MAX (numbers.highest, number);
    numbers.is_padded |= self->names[i].is_padded;
    if (picture->is_settled)
      continue;
    numbers.lead = numbers.count == 0 || lead == numbers.lead ? lead : UNKNOWN;
    if (numbers.count++ == 0) {
      numbers.example = picture;
      numbers.name = &self->names[i];
    }
  }
  return numbers;
}

static gint64
assume (const Search *self, gint64 first, const char *why)
{
  lmp_reader_note (self->reader, why, NULL);
  return first;
}

/* The number of the video's first frame, or UNKNOWN. */
static gint64
find_first_number (const Search *self, const Numbers *numbers)
{
  const LmpPictures *pictures = self->pictures;
  const LmpPictureName *name = numbers->name;
  gint64 frames = self->clip != NULL ? self->clip->frames : UNKNOWN;
  gboolean by_id = name->number == LMP_NO_NUMBER;

  /* Ids tell only the order, which is enough if no frame is missing. */
  if (by_id && numbers->count > 1)
    return numbers->count == frames && numbers->highest - numbers->lowest + 1 == frames
               ? numbers->lowest
               : UNKNOWN;
  if (name->is_own || name->is_sample || numbers->lowest == 0)
    return 0;
  if (pictures->ids_are_frames && (numbers->lead == 0 || numbers->lead == 1))
    return numbers->lead;
  if (numbers->highest == frames)
    return 1;
  if (pictures->are_results && !numbers->is_padded &&
      (numbers->lead == 0 || lmp_series_compare (name->series, self->clip) != LMP_LIKENESS_NONE))
    return assume (self, 1, N_ ("The pictures are taken to count from 1, as a detector’s do"));
  if (name->is_of_cvat && numbers->lowest != 1)
    return assume (self, 0, N_ ("The pictures are taken to count from 0, as CVAT’s do"));
  if (numbers->count > 1)
    return UNKNOWN;
  if (by_id && pictures->ids_are_frames)
    return 0;
  return by_id
             ? assume (self, 1, N_ ("The only picture is taken to be the frame of its id, from 1"))
             : assume (self, 0,
                       N_ ("The only picture is taken to be the frame of its number, "
                           "from 0"));
}

/* Fills in what @numbering leaves unsaid. */
static gboolean
settle_numbering (const Search *self, LmpNumbering *numbering, GError **error)
{
  Numbers numbers = survey_numbers (self);
  g_assert (numbers.example != NULL);
  const char *example = lmp_name_get_base (numbers.example->name);
  gboolean is_given = numbering->has_first || numbering->every > 0;

  self->reader->line = numbers.example->line;
  if (numbers.lowest < 0)
    return lmp_reader_refuse (self->reader, error,
                              _ ("The name “%s” has no number that tells its frame"), example);
  if (self->pictures->options->pictures != NULL && !numbers.name->is_own && !is_given) {
    lmp_reader_refuse (self->reader, error,
                       _ ("No picture, such as “%s”, has the name of one in the video’s folder"),
                       example);
    return ask (self, LMP_IMPORT_ERROR_NUMBERING, error);
  }
  if (numbers.name->is_sample && numbering->every <= 0 &&
      (self->clip == NULL || ABS (numbers.highest + 1 - self->clip->frames) > LOOSE_END)) {
    lmp_reader_refuse (self->reader, error,
                       _ ("Roboflow numbers its samples of a video, as in “%s”, and does not say "
                          "how many frames apart they are"),
                       numbers.name->stem);
    return ask (self, LMP_IMPORT_ERROR_NUMBERING, error);
  }
  if (!numbering->has_first && (numbering->first = find_first_number (self, &numbers)) == UNKNOWN) {
    lmp_reader_refuse (
        self->reader, error,
        numbers.name->number == LMP_NO_NUMBER
            ? _ ("Pictures such as “%s” have no number, and their ids may not be "
                 "those of frames")
            : _ ("Nothing tells whether pictures such as “%s” count from 0 or from 1"),
        example);
    return ask (self, LMP_IMPORT_ERROR_NUMBERING, error);
  }
  if (self->clip != NULL && (numbers.name->is_own || numbers.name->is_sample) &&
      lmp_series_compare (self->chosen, self->clip) == LMP_LIKENESS_NONE)
    lmp_reader_note (self->reader, N_ ("The boxes were drawn on a video of another name"),
                     self->chosen);
  numbering->every = numbering->every > 0 ? numbering->every : 1;
  return TRUE;
}

static gboolean
match_numbers (Search *self, GError **error)
{
  LmpNumbering numbering = self->pictures->options->numbering;

  for (guint i = 0; i < self->count; i++)
    self->series[i] = self->names[i].series;
  if (!choose_series (self, error) || !settle_numbering (self, &numbering, error))
    return FALSE;
  for (guint i = 0; i < self->count; i++) {
    LmpPicture *picture = lmp_pictures_get (self->pictures, i);
    double frame = round ((double) (get_number (self, i) - numbering.first) * numbering.every);

    if (!is_chosen (self, i) || picture->is_settled)
      continue;
    if (frame < 0)
      return lmp_reader_refuse (self->reader, error,
                                _ ("“%s” would be before the video’s first frame"), picture->name);
    picture->frame = fmin (frame, LMP_MAX_FRAMES);
  }
  return TRUE;
}

gboolean
lmp_pictures_find_frames (LmpPictures *self, GError **error)
{
  const LmpImportOptions *options = self->options;
  guint count = self->all->len, used = 0, last = 0;
  g_auto (Search) search = { self,
                             self->reader,
                             options->clip,
                             count,
                             g_new (LmpPictureName, count),
                             g_new0 (const char *, count) };
  gboolean have_hashes = have_upload_hashes (self);

  for (guint i = 0; i < count; i++) {
    lmp_picture_name_parse (&search.names[i], lmp_pictures_get (self, i)->name, have_hashes);
    used += !lmp_pictures_get (self, i)->is_settled;
    last = lmp_pictures_get (self, i)->is_settled ? last : i;
  }
  if (used == 0)
    return TRUE;
  if (used == 1 && options->clip != NULL && options->clip->frames == 1 &&
      !search.names[last].is_own) {
    lmp_pictures_get (self, last)->frame = 0;
    return TRUE;
  }
  if (options->pictures == NULL || !match_names (&search, options->pictures))
    return match_numbers (&search, error);
  join_subsets (&search);
  return choose_series (&search, error);
}
