#include "core/detect/finder.h"

#include "core/detect/detector.h"
#include "core/detect/network/detector.h"
#include "core/detect/network/stock.h"
#include "core/detect/sieve.h"

/* A group of this many hits has a score of one half. */
#define EVEN_NEIGHBORS 4.0f
/* A file that claims pixels of a more extreme shape is not believed. */
#define MOST_ASPECT 4.0
#define WARM_UP_SIDE 64

struct LmpObjectFinder {
  LmpQueue *queue;
  LmpFindSettings settings;
  GPtrArray *names;
  LmpDetector *cascade;
  GPtrArray *networks; /* LmpNetworkDetector */
  LmpSieve sieve;
};

/* Has @detector report its model's class @index, unless it does already. */
static void
want_class (LmpObjectFinder *self, LmpNetworkDetector *detector, int index)
{
  if (lmp_network_detector_want (detector, index, self->names->len))
    g_ptr_array_add (self->names, lmp_network_detector_get_model (detector)->classes[index]);
}

static gboolean
add_class (LmpObjectFinder *self, LmpNetworkDetector *detector, const char *name, GError **error)
{
  int index =
      lmp_detector_model_find_class (lmp_network_detector_get_model (detector), name, error);

  if (index >= 0)
    want_class (self, detector, index);
  return index >= 0;
}

static LmpNetworkDetector *
add_network (LmpObjectFinder *self, LmpDetectorModel *model)
{
  if (model == NULL)
    return NULL;

  LmpNetworkDetector *detector = lmp_network_detector_new (self->queue, model);
  g_ptr_array_add (self->networks, detector);
  return detector;
}

static gboolean
load_stock_networks (LmpObjectFinder *self, GError **error)
{
  g_autoptr (GHashTable) loaded = g_hash_table_new (NULL, NULL);

  for (char **name = self->settings.classes; *name != NULL; name++) {
    const LmpStockNetwork *stock = lmp_stock_network_for_class (*name, NULL);
    LmpNetworkDetector *detector = g_hash_table_lookup (loaded, stock);

    if (detector == NULL)
      detector = add_network (self, lmp_stock_network_load (stock, error));
    if (detector == NULL || !add_class (self, detector, *name, error))
      return FALSE;
    g_hash_table_insert (loaded, (gpointer) stock, detector);
  }
  return TRUE;
}

static gboolean
load_own_network (LmpObjectFinder *self, GError **error)
{
  LmpDetectorModel *model = lmp_detector_model_load (self->settings.model_path, error);
  LmpNetworkDetector *detector = add_network (self, model);
  char **names = self->settings.classes;

  if (detector == NULL)
    return FALSE;
  for (int i = 0; names == NULL && i < model->layout.n_classes; i++)
    want_class (self, detector, i);
  for (; names != NULL && *names != NULL; names++)
    if (!add_class (self, detector, *names, error))
      return FALSE;
  return TRUE;
}

static void
load_cascade (LmpObjectFinder *self)
{
  self->cascade = lmp_detector_new (self->queue, self->settings.cascade);
  g_ptr_array_add (self->names,
                   self->settings.classes != NULL ? self->settings.classes[0] : (char *) "object");
}

LmpObjectFinder *
lmp_object_finder_new (LmpQueue *queue, const LmpFindSettings *settings, GError **error)
{
  if (!lmp_find_settings_check_installed (settings, error))
    return NULL;

  g_autoptr (LmpObjectFinder) self = g_new0 (LmpObjectFinder, 1);
  self->queue = queue;
  self->settings = lmp_find_settings_copy (settings);
  self->names = g_ptr_array_new ();
  self->networks = g_ptr_array_new_with_free_func ((GDestroyNotify) lmp_network_detector_free);
  if (settings->cascade != NULL)
    load_cascade (self);
  else if (!(settings->model_path != NULL ? load_own_network : load_stock_networks) (self, error) ||
           !lmp_sieve_init (&self->sieve, queue, &self->settings.scan, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
lmp_object_finder_free (LmpObjectFinder *self)
{
  lmp_queue_finish (self->queue, NULL);
  lmp_sieve_clear (&self->sieve);
  g_clear_pointer (&self->cascade, lmp_detector_free);
  g_ptr_array_unref (self->networks);
  g_ptr_array_unref (self->names);
  lmp_find_settings_clear (&self->settings);
  g_free (self);
}

static gboolean
find_with_cascade (LmpObjectFinder *self, const LmpImage *image, GArray *objects, GError **error)
{
  g_autoptr (LmpDetection) detection = lmp_detector_run (
      self->cascade, image->frame, &self->settings.scan, LMP_DETECT_HITS, NULL, error);

  if (detection == NULL)
    return FALSE;
  for (guint i = 0; i < detection->hits->len; i++) {
    const LmpHit *hit = &g_array_index (detection->hits, LmpHit, i);
    LmpObject object = { { hit->x, hit->y, hit->w, hit->h },
                         hit->neighbors / (hit->neighbors + EVEN_NEIGHBORS),
                         .neighbors = hit->neighbors };

    g_array_append_val (objects, object);
  }
  return TRUE;
}

static gboolean
make_survey (const LmpObjectFinder *self, const LmpFrame *frame, LmpSurvey *survey, GError **error)
{
  double aspect = frame->pixel_aspect;

  *survey =
      (LmpSurvey){ .pixel_aspect = aspect >= 1 / MOST_ASPECT && aspect <= MOST_ASPECT ? aspect : 1,
                   .detail = self->settings.detail };
  return lmp_detect_options_fit (&self->settings.scan, frame->width, frame->height, &survey->region,
                                 error);
}

static gboolean
find_with_networks (LmpObjectFinder *self, const LmpImage *image, GArray *objects, GError **error)
{
  LmpSurvey survey;

  if (!make_survey (self, image->frame, &survey, error))
    return FALSE;
  for (guint i = 0; i < self->networks->len; i++)
    if (!lmp_network_detector_run (self->networks->pdata[i], image, &survey,
                                   self->settings.least_score, objects, error))
      return FALSE;
  lmp_sieve_apply (&self->sieve, objects);
  return TRUE;
}

GArray *
lmp_object_finder_find (LmpObjectFinder *self, const LmpImage *image, GError **error)
{
  g_autoptr (GArray) objects = g_array_new (FALSE, FALSE, sizeof (LmpObject));

  if (self->cascade != NULL ? !find_with_cascade (self, image, objects, error)
                            : !find_with_networks (self, image, objects, error))
    return NULL;
  lmp_objects_sort (objects);
  lmp_objects_select (objects, self->settings.least_score, self->settings.scan.largest_only);
  return g_steal_pointer (&objects);
}

gboolean
lmp_object_finder_warm_up (LmpObjectFinder *self, GError **error)
{
  if (self->cascade != NULL)
    return lmp_detector_warm_up (self->cascade, &self->settings.scan, LMP_DETECT_HITS, error);

  g_autoptr (LmpFrame) blank = lmp_frame_new (LMP_PIXELS_GREY, WARM_UP_SIDE, WARM_UP_SIDE);
  g_autoptr (GArray) objects = g_array_new (FALSE, FALSE, sizeof (LmpObject));
  g_auto (LmpImage) image = { 0 };
  LmpSurvey survey = { { 0, 0, WARM_UP_SIDE, WARM_UP_SIDE }, .pixel_aspect = 1, .detail = 1 };
  gboolean ok = TRUE;

  lmp_image_upload (&image, self->queue, blank, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);
  for (guint i = 0; ok && i < self->networks->len; i++)
    ok = lmp_network_detector_run (self->networks->pdata[i], &image, &survey, 1, objects, error);
  lmp_queue_finish (self->queue, NULL);
  return ok;
}

gboolean
lmp_object_finder_plan (LmpObjectFinder *self, const LmpFrame *frame, GError **error)
{
  LmpSurvey survey;
  gboolean ok = make_survey (self, frame, &survey, error);

  for (guint i = 0; ok && i < self->networks->len; i++)
    ok = lmp_network_detector_plan (self->networks->pdata[i], &survey, error);
  return ok;
}

int
lmp_object_finder_count_classes (const LmpObjectFinder *self)
{
  return self->names->len;
}

const char *
lmp_object_finder_get_class_name (const LmpObjectFinder *self, int class)
{
  g_return_val_if_fail (class >= 0 && (guint) class < self->names->len, NULL);

  return self->names->pdata[class];
}
