#include "core/jobs/tuning/comparison.h"

#include <glib/gi18n.h>
#include <math.h>

struct LmpComparison {
  GPtrArray *all, *listed;
  char *basis; /* of those that are listed, or NULL */
  guint last_id;
};

static void
free_series (gpointer data)
{
  LmpSeries *series = data;

  g_free (series->name);
  g_free (series->basis);
  lmp_setting_unref (series->setting);
  g_array_unref (series->points);
  g_free (series);
}

LmpComparison *
lmp_comparison_new (void)
{
  LmpComparison *self = g_new0 (LmpComparison, 1);

  self->all = g_ptr_array_new_with_free_func (free_series);
  self->listed = g_ptr_array_new ();
  return self;
}

void
lmp_comparison_free (LmpComparison *self)
{
  g_ptr_array_unref (self->listed);
  g_ptr_array_unref (self->all);
  g_free (self->basis);
  g_free (self);
}

char *
lmp_comparison_make_basis (const LmpTruth *truth, guint most_frames)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autoptr (GArray) frames = lmp_truth_list_frames (truth);
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (LmpTrackMark));
  g_autofree char *path = g_canonicalize_filename (lmp_video_get_path (truth->video), NULL);

  g_checksum_update (sum, (guchar *) path, strlen (path) + 1);
  lmp_thin_out (frames, most_frames);
  for (guint i = 0; i < frames->len; i++) {
    gint64 frame = g_array_index (frames, gint64, i);

    lmp_annotation_list (truth->annotation, frame, LMP_MARKS_WITH_BOX, marks);
    g_checksum_update (sum, (guchar *) (gint64[]){ frame, marks->len }, 2 * sizeof (gint64));
    for (guint n = 0; n < marks->len; n++) {
      LmpBox box = lmp_mark_get_hull (&g_array_index (marks, LmpTrackMark, n).mark);

      g_checksum_update (sum, (guchar *) &box, sizeof box);
    }
  }
  return g_strdup (g_checksum_get_string (sum));
}

static void
relist (LmpComparison *self)
{
  g_ptr_array_set_size (self->listed, 0);
  for (guint i = 0; i < self->all->len; i++) {
    LmpSeries *series = self->all->pdata[i];

    if (!series->is_removed && g_strcmp0 (series->basis, self->basis) == 0)
      g_ptr_array_add (self->listed, series);
  }
}

static void
forget_removed (LmpComparison *self)
{
  for (guint i = self->all->len; i-- > 0;)
    if (((LmpSeries *) self->all->pdata[i])->is_removed)
      g_ptr_array_remove_index (self->all, i);
}

/* A file is read anew whenever it is chosen, and a training may have replaced it meanwhile. */
static gboolean
same_cascade (const LmpCascade *a, const LmpCascade *b)
{
  return a == b || (a->kind == b->kind && a->width == b->width && a->height == b->height &&
                    a->n_stages == b->n_stages && a->n_nodes == b->n_nodes &&
                    memcmp (a->stages, b->stages, a->n_stages * sizeof *a->stages) == 0 &&
                    memcmp (a->nodes, b->nodes, a->n_nodes * sizeof *a->nodes) == 0);
}

static LmpSetting *
move_setting (const LmpSetting *setting, const LmpSweepPoint *point)
{
  LmpSetting *moved = lmp_setting_copy (setting);

  if (lmp_setting_is_network (moved)) {
    moved->detail = point->scale;
    moved->least_score = point->threshold;
  } else {
    moved->options.scale_factor = point->scale;
    moved->options.min_neighbors = point->threshold;
  }
  return moved;
}

/* The options that a sweep does not vary, as flags. */
static char *
format_fixed_options (const LmpSetting *setting)
{
  const LmpDetectOptions usual = lmp_detect_options_default ();
  g_autoptr (LmpSetting) plain =
      move_setting (setting, lmp_setting_is_network (setting)
                                 ? &(LmpSweepPoint){ 1, LMP_DEFAULT_LEAST_SCORE }
                                 : &(LmpSweepPoint){ usual.scale_factor, usual.min_neighbors });

  return lmp_setting_format_flags (plain);
}

const LmpSeries *
lmp_comparison_find (const LmpComparison *self, const LmpSetting *setting)
{
  g_autofree char *options = format_fixed_options (setting);

  for (guint i = 0; i < self->listed->len; i++) {
    const LmpSeries *series = self->listed->pdata[i];
    const LmpSetting *other = series->setting;
    g_autofree char *other_options = format_fixed_options (other);

    if (g_str_equal (options, other_options) &&
        (setting->cascade != NULL && other->cascade != NULL
             ? same_cascade (setting->cascade, other->cascade)
             : lmp_setting_same_detector (setting, other)))
      return series;
  }
  return NULL;
}

static gboolean
has_name (gconstpointer series, gconstpointer name)
{
  return g_str_equal (((const LmpSeries *) series)->name, name);
}

static gboolean
has_style (gconstpointer series, gconstpointer style)
{
  return ((const LmpSeries *) series)->style == *(const guint *) style;
}

static LmpSeries *
start_series (LmpComparison *self, LmpSetting *setting, const char *title)
{
  g_autofree char *options = format_fixed_options (setting);
  g_autofree char *valid = g_utf8_make_valid (options, -1);
  LmpSeries series = { ++self->last_id, g_strconcat (title, valid, NULL),
                       .setting = lmp_setting_ref (setting), .points = lmp_sweep_new (),
                       .basis = g_strdup (self->basis) };

  for (int n = 2; g_ptr_array_find_with_equal_func (self->listed, series.name, has_name, NULL);
       n++) {
    g_free (series.name);
    series.name = g_strdup_printf ("%s%s (%d)", title, valid, n);
  }
  while (g_ptr_array_find_with_equal_func (self->listed, &series.style, has_style, NULL))
    series.style++;
  g_ptr_array_add (self->all, g_memdup2 (&series, sizeof series));
  relist (self);
  return self->all->pdata[self->all->len - 1];
}

const LmpSeries *
lmp_comparison_add (LmpComparison *self, const char *basis, LmpSetting *setting, const char *title,
                    const GArray *points)
{
  g_free (self->basis);
  self->basis = g_strdup (basis);
  forget_removed (self);
  relist (self);

  const LmpSeries *series = lmp_comparison_find (self, setting);
  if (series == NULL)
    series = start_series (self, setting, title);
  for (guint i = 0; i < points->len; i++)
    lmp_sweep_put (series->points, &g_array_index (points, LmpSweepPoint, i));
  return series;
}

void
lmp_comparison_put_away (LmpComparison *self)
{
  g_clear_pointer (&self->basis, g_free);
  forget_removed (self);
  relist (self);
}

void
lmp_comparison_remove (LmpComparison *self, guint id)
{
  forget_removed (self);
  for (guint i = 0; i < self->listed->len; i++) {
    LmpSeries *series = self->listed->pdata[i];

    series->is_removed = id == 0 || series->id == id;
  }
  relist (self);
}

gboolean
lmp_comparison_restore (LmpComparison *self)
{
  guint before = self->listed->len;

  for (guint i = 0; i < self->all->len; i++)
    ((LmpSeries *) self->all->pdata[i])->is_removed = FALSE;
  relist (self);
  return self->listed->len > before;
}

const GPtrArray *
lmp_comparison_list (const LmpComparison *self)
{
  return self->listed;
}

guint
lmp_comparison_count_others (const LmpComparison *self)
{
  guint count = 0;

  for (guint i = 0; i < self->all->len; i++)
    count += g_strcmp0 (((LmpSeries *) self->all->pdata[i])->basis, self->basis) != 0;
  return count;
}

const LmpSweepPoint *
lmp_series_find_point (const LmpSeries *self, const LmpSetting *setting)
{
  g_auto (LmpFindSettings) settings = lmp_setting_to_find (setting);
  LmpSweepPoint place = lmp_sweep_locate (&settings);

  return lmp_sweep_find (self->points, &place);
}

LmpSetting *
lmp_series_make_setting (const LmpSeries *self, const LmpSweepPoint *point)
{
  return move_setting (self->setting, point);
}

char *
lmp_series_describe_point (const LmpSeries *self, const LmpSweepPoint *point)
{
  return g_strdup_printf (lmp_setting_is_network (self->setting)
                              ? _ ("Detail %g, minimum score %g")
                              : _ ("Scale factor %g, neighbours %g"),
                          point->scale, point->threshold);
}

/* With nothing reported, nothing is wrong. */
static double
get_precision (const LmpSweepPoint *point)
{
  return fmin (lmp_tally_get_precision (&point->tally), 1);
}

/* All of a series have the same truth, so more right hits are a higher recall. */
static int
compare_recall (gconstpointer a, gconstpointer b)
{
  const LmpTally *one = &(*(LmpSweepPoint *const *) a)->tally;
  const LmpTally *other = &(*(LmpSweepPoint *const *) b)->tally;

  if (one->right != other->right)
    return one->right < other->right ? -1 : 1;
  return (one->reported > other->reported) - (one->reported < other->reported);
}

GPtrArray *
lmp_series_list_best (const LmpSeries *self)
{
  GPtrArray *best = g_ptr_array_new ();
  double to_match = 0;

  for (guint i = 0; i < self->points->len; i++)
    g_ptr_array_add (best, &g_array_index (self->points, LmpSweepPoint, i));
  g_ptr_array_sort (best, compare_recall);
  for (guint i = best->len; i-- > 0;) {
    if (get_precision (best->pdata[i]) >= to_match)
      to_match = get_precision (best->pdata[i]);
    else
      g_ptr_array_remove_index (best, i);
  }
  return best;
}
