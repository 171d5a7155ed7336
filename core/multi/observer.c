#include "core/multi/observer.h"

#include <math.h>

#include "core/detect/finder.h"

/* Multiples of the least that the settings would report. */
#define WEAK_SHARE 0.4   /* of a score, or of a cascade's neighbours */
#define SURE_ODDS 3.5    /* of a score's odds, which takes 0.3 to 0.6 */
#define CERTAIN_ODDS 2.3 /* and this takes it to 0.5 */
#define SURE_NEIGHBORS 1.5
#define CERTAIN_NEIGHBORS 4

#define WARM_UP_SIDE 64

struct LmpObserver {
  LmpQueue *queue;
  LmpObjectFinder *finder;
  double sure_score, certain_score;
  double least_neighbors; /* in a group that the settings would report; 0 for a network */

  LmpImage image;
  LmpScene scene;
  LmpSigner signer;
  gboolean expects_cut;
  double time; /* of the last frame */
  GArray *detections, *signatures;
  GArray *known; /* the tracklets' signatures, side by side */
};

static double
multiply_odds (double score, double factor)
{
  return factor * score / (1 + (factor - 1) * score);
}

LmpObserver *
lmp_observer_new (LmpQueue *queue, const LmpFindSettings *settings, GError **error)
{
  LmpFindSettings lenient = *settings;

  if (!lmp_find_settings_check (settings, error))
    return NULL;
  lenient.least_score = MAX (WEAK_SHARE * settings->least_score, LMP_MIN_LEAST_SCORE);
  lenient.scan.min_neighbors = MAX (WEAK_SHARE * settings->scan.min_neighbors, 1);
  LmpObjectFinder *finder = lmp_object_finder_new (queue, &lenient, error);
  if (finder == NULL)
    return NULL;

  LmpObserver *self = g_new (LmpObserver, 1);
  *self = (LmpObserver){
    queue,
    finder,
    multiply_odds (settings->least_score, SURE_ODDS),
    multiply_odds (settings->least_score, CERTAIN_ODDS),
    settings->cascade != NULL ? settings->scan.min_neighbors + 1.0 : 0,
    .detections = g_array_new (FALSE, FALSE, sizeof (LmpDetectedBox)),
    .signatures = g_array_new (FALSE, FALSE, sizeof (LmpSignature)),
    .known = g_array_new (FALSE, FALSE, sizeof (LmpSignature)),
  };
  return self;
}

void
lmp_observer_free (LmpObserver *self)
{
  lmp_queue_finish (self->queue, NULL);
  lmp_object_finder_free (self->finder);
  lmp_image_clear (&self->image);
  lmp_scene_clear (&self->scene);
  lmp_signer_clear (&self->signer);
  g_array_unref (self->detections);
  g_array_unref (self->signatures);
  g_array_unref (self->known);
  g_free (self);
}

/* A cascade fires on much scenery, so being certain takes it more than being sure. For a network it
 * takes less, so that a parked car whose score wavers about the sure level keeps its track. */
static LmpDetectedBox
weigh (const LmpObserver *self, const LmpObject *object)
{
  LmpDetectedBox detection = { object->box, object->score, object->score / self->sure_score,
                               object->class, object->score >= self->certain_score };

  if (self->least_neighbors > 0) {
    detection.strength = object->neighbors / (SURE_NEIGHBORS * self->least_neighbors);
    detection.is_certain = object->neighbors >= CERTAIN_NEIGHBORS * self->least_neighbors;
  }
  return detection;
}

static gboolean
detect (LmpObserver *self, LmpFrame *frame, GError **error)
{
  lmp_image_upload (&self->image, self->queue, frame, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);
  lmp_scene_look (&self->scene, self->queue, &self->image);
  g_autoptr (GArray) objects = lmp_object_finder_find (self->finder, &self->image, error);
  if (!lmp_queue_finish (self->queue, objects != NULL ? error : NULL) || objects == NULL)
    return FALSE;

  /* The best come first, so the linker sees that it is full before any that matters is left off. */
  g_array_set_size (self->detections, 0);
  for (guint i = 0; i < objects->len && i < 2 * LMP_MAX_TRACKLETS; i++) {
    const LmpObject *object = &g_array_index (objects, LmpObject, i);
    LmpDetectedBox detection = weigh (self, object);

    if (object->box.w >= 1 && object->box.h >= 1)
      g_array_append_val (self->detections, detection);
  }
  return TRUE;
}

/* Signs the detections, and fills in a likeness for each of the linker's pairs. */
static gboolean
identify (LmpObserver *self, const LmpLinker *linker, float *likenesses, GError **error)
{
  guint count = linker->step.count;
  g_autofree LmpPose *poses = g_new (LmpPose, count);

  for (guint i = 0; i < count; i++) {
    const LmpBox *box = &linker->step.detections[i].box;
    poses[i] = (LmpPose){ lmp_box_centre_x (box), lmp_box_centre_y (box), box->w, box->h };
  }
  g_array_set_size (self->known, 0);
  for (guint i = 0; i < linker->tracklets->len; i++)
    g_array_append_val (self->known, ((LmpTracklet *) linker->tracklets->pdata[i])->signature);
  g_array_set_size (self->signatures, count);
  lmp_signer_sign (&self->signer, self->queue, &self->image, poses, count,
                   (LmpSignature *) self->signatures->data);
  lmp_signer_compare (&self->signer, self->queue, self->known, linker->pairs, likenesses);
  return lmp_queue_finish (self->queue, error);
}

gboolean
lmp_observer_link (LmpObserver *self, LmpFrame *frame, LmpLinker *linker, GError **error)
{
  if (!detect (self, frame, error))
    return FALSE;

  LmpLinkStep step = {
    .number = frame->number,
    .ticks = lmp_count_ticks (frame->time - self->time),
    .width = frame->width,
    .height = frame->height,
    .scene = lmp_scene_judge (&self->scene),
    .detections = (const LmpDetectedBox *) self->detections->data,
    .count = self->detections->len,
  };
  step.scene.is_cut |= self->expects_cut;
  self->expects_cut = FALSE;
  self->time = frame->time;
  lmp_linker_begin (linker, &step);

  g_autofree float *likenesses = g_new (float, linker->pairs->len);
  if (!identify (self, linker, likenesses, error))
    return FALSE;
  lmp_linker_match (linker, lmp_observer_get_signatures (self), likenesses);
  return TRUE;
}

gboolean
lmp_observer_warm_up (LmpObserver *self, GError **error)
{
  g_autoptr (LmpFrame) blank = lmp_frame_new (LMP_PIXELS_GREY, WARM_UP_SIDE, WARM_UP_SIDE);
  g_autoptr (GArray) pairs = g_array_new (FALSE, TRUE, sizeof (LmpSignaturePair));
  g_autoptr (GArray) known = g_array_new (FALSE, TRUE, sizeof (LmpSignature));
  g_auto (LmpScene) scene = { 0 };
  LmpPose pose = { 0, 0, WARM_UP_SIDE, WARM_UP_SIDE };
  LmpSignature signature;
  float likeness;

  lmp_image_upload (&self->image, self->queue, blank, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);
  lmp_scene_look (&scene, self->queue, &self->image);
  lmp_scene_look (&scene, self->queue, &self->image);
  lmp_signer_sign (&self->signer, self->queue, &self->image, &pose, 1, &signature);
  lmp_signer_compare (&self->signer, self->queue, g_array_set_size (known, 1),
                      g_array_set_size (pairs, 1), &likeness);
  return lmp_queue_finish (self->queue, error) && lmp_object_finder_warm_up (self->finder, error);
}

void
lmp_observer_expect_cut (LmpObserver *self)
{
  self->expects_cut = TRUE;
}

const GArray *
lmp_observer_get_detections (const LmpObserver *self)
{
  return self->detections;
}

const LmpSignature *
lmp_observer_get_signatures (const LmpObserver *self)
{
  return (const LmpSignature *) self->signatures->data;
}

const char *
lmp_observer_get_class_name (const LmpObserver *self, int class)
{
  return g_intern_string (lmp_object_finder_get_class_name (self->finder, class));
}
