#include "core/jobs/faces/looks.h"

#include <math.h>

#include "core/detect/finder.h"
#include "core/detect/network/stock.h"
#include "core/jobs/tracking/prefetch.h"
#include "core/jobs/tracking/render/mask.h"
#include "core/media/convert.h"
#include "core/multi/scene.h"

#define WEAKEST_SCORE 0.1
#define LONG_SHOT_SCORE 0.65
/* A frame that a finder would shrink is enlarged by this instead. In 1080p, that finds faces of 12
 * pixels which are missed at full size. */
#define ENLARGEMENT 1.25
/* A detection repeats a better one if they overlap by this much, or if it is weak and this share of
 * it lies in the other. */
#define REPEAT_OVERLAP 0.4
#define REPEAT_SHARE 0.8
/* A face in the bare frame confirms one in the masked frame if they overlap by this much. */
#define CONFIRMING_OVERLAP 0.5

/* A finder is planned for one size of picture, so each size has its own. */
typedef enum {
  DETAILED,
  PLAIN,
  SIDEWAYS,
  N_FINDERS,
} FinderKind;

typedef struct {
  LmpTurn turn;
  FinderKind finder;
  gboolean is_long_shot;
} Look;

static const Look upright = { LMP_TURN_NONE, DETAILED };
/* The network is not symmetric, so in a mirror it finds some of the faces that it missed. */
static const Look mirrored = { LMP_TURN_MIRROR, PLAIN };
static const Look turned[] = {
  { LMP_TURN_TRANSPOSE | LMP_TURN_MIRROR, SIDEWAYS, TRUE },
  { LMP_TURN_TRANSPOSE | LMP_TURN_UPSIDE_DOWN, SIDEWAYS, TRUE },
  { LMP_TURN_MIRROR | LMP_TURN_UPSIDE_DOWN, PLAIN, TRUE },
};

typedef struct {
  LmpFaceSearch *search;
  LmpObjectFinder *finders[N_FINDERS];
  LmpImage image;
  LmpScene scene;
  gboolean starts_shot; /* whether the current frame does */
  GArray *objects;      /* LmpObject, from all looks at the current frame */
} Looker;

static void
clear_looker (Looker *self)
{
  lmp_queue_finish (self->search->queue, NULL);
  for (FinderKind kind = 0; kind < N_FINDERS; kind++)
    g_clear_pointer (&self->finders[kind], lmp_object_finder_free);
  lmp_scene_clear (&self->scene);
  lmp_image_clear (&self->image);
  g_array_unref (self->objects);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Looker, clear_looker)

static gboolean
make_finders (Looker *self, GError **error)
{
  const LmpVideoInfo *info = lmp_video_get_info (self->search->video);
  double shrinking = sqrt ((double) info->width * info->height / LMP_FACE_INPUT_AREA);
  g_auto (LmpFindSettings) settings = lmp_find_settings_for_classes (LMP_FACE_CLASS);

  settings.least_score = WEAKEST_SCORE;
  for (FinderKind kind = 0; kind < N_FINDERS; kind++) {
    settings.detail = kind == DETAILED ? CLAMP (ENLARGEMENT * shrinking, 1, LMP_MAX_DETAIL) : 1;
    self->finders[kind] = lmp_object_finder_new (self->search->queue, &settings, error);
    if (self->finders[kind] == NULL)
      return FALSE;
  }
  return TRUE;
}

/* Takes @box from the frame @shown, which has had @turn, back to the upright one. */
static LmpBox
turn_back (LmpBox box, const LmpFrame *shown, LmpTurn turn)
{
  if (turn & LMP_TURN_UPSIDE_DOWN)
    box.y = shown->height - box.y - box.h;
  if (turn & LMP_TURN_MIRROR)
    box.x = shown->width - box.x - box.w;
  return turn & LMP_TURN_TRANSPOSE ? (LmpBox){ box.y, box.x, box.h, box.w } : box;
}

/* Few faces are turned, so one must be clear, and not one of @others seen askew. */
static gboolean
is_convincing (const LmpObject *object, const GArray *others)
{
  for (guint i = 0; i < others->len; i++) {
    const LmpObject *other = &g_array_index (others, LmpObject, i);

    if (other->score >= LMP_SURE_FACE && lmp_faces_match (&object->box, &other->box) > 0)
      return FALSE;
  }
  return object->score >= LONG_SHOT_SCORE;
}

static gboolean
take_look (Looker *self, LmpFrame *frame, const Look *look, GArray *objects, GError **error)
{
  g_autoptr (LmpFrame) shown =
      look->turn != LMP_TURN_NONE ? lmp_frame_turn (frame, look->turn) : lmp_frame_ref (frame);

  lmp_image_upload (&self->image, self->search->queue, shown, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);
  g_autoptr (GArray) found =
      lmp_object_finder_find (self->finders[look->finder], &self->image, error);
  if (found == NULL)
    return FALSE;
  for (guint i = 0; i < found->len; i++) {
    LmpObject object = g_array_index (found, LmpObject, i);

    object.box = turn_back (object.box, shown, look->turn);
    if (!look->is_long_shot || is_convincing (&object, objects))
      g_array_append_val (objects, object);
  }
  return TRUE;
}

/* A shot may be a single picture, so its first frame gets every turn. The rescan tries each turn
 * halfway between the frames on which the search did. */
static gboolean
look_all_ways (Looker *self, LmpFrame *frame, GArray *objects, GError **error)
{
  gboolean is_rescan = self->search->is_rescan;
  gsize phase = (frame->number + (is_rescan ? LMP_TURN_PERIOD / 2 : 0)) % LMP_TURN_PERIOD;

  if (!take_look (self, frame, &upright, objects, error) ||
      (is_rescan && !take_look (self, frame, &mirrored, objects, error)))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (turned); i++) {
    gboolean is_due = self->starts_shot || phase == i * LMP_TURN_PERIOD / G_N_ELEMENTS (turned);

    if (is_due && !take_look (self, frame, &turned[i], objects, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
lies_on_any (const LmpBox *box, const GArray *objects)
{
  for (guint i = 0; i < objects->len; i++) {
    if (lmp_box_overlap (box, &g_array_index (objects, LmpObject, i).box) >= CONFIRMING_OVERLAP)
      return TRUE;
  }
  return FALSE;
}

/* A blur itself can look like a face. So a detection that is partly on a mask counts only if the
 * frame has a face there without its masks too. */
static gboolean
look_at_result (Looker *self, LmpFrame *frame, GError **error)
{
  g_autoptr (LmpFrame) masked = lmp_frame_copy_bgrx (frame);
  g_autoptr (GArray) bare = NULL;

  lmp_masks_draw (masked, self->search->known, self->search->masks);
  if (!look_all_ways (self, masked, self->objects, error))
    return FALSE;
  for (guint i = self->objects->len; i-- > 0;) {
    const LmpBox *box = &g_array_index (self->objects, LmpObject, i).box;

    if (lmp_face_search_get_cover (self->search, frame, box) == 0 ||
        lmp_face_search_is_known (self->search, frame, box))
      continue;
    if (bare == NULL) {
      bare = g_array_new (FALSE, FALSE, sizeof (LmpObject));
      if (!look_all_ways (self, frame, bare, error))
        return FALSE;
    }
    if (!lies_on_any (box, bare))
      g_array_remove_index (self->objects, i);
  }
  return TRUE;
}

static gboolean
compare_with_last (Looker *self, LmpFrame *frame, GError **error)
{
  lmp_image_upload (&self->image, self->search->queue, frame, LMP_IMAGE_OCTAVES);
  lmp_scene_look (&self->scene, self->search->queue, &self->image);
  return lmp_queue_finish (self->search->queue, error);
}

static gboolean
is_repeat (const GArray *objects, guint index)
{
  const LmpObject *object = &g_array_index (objects, LmpObject, index);

  for (guint i = 0; i < index; i++) {
    const LmpBox *better = &g_array_index (objects, LmpObject, i).box;

    if (lmp_box_overlap (&object->box, better) >= REPEAT_OVERLAP ||
        (object->score < LMP_SURE_FACE && lmp_box_share_in (&object->box, better) >= REPEAT_SHARE))
      return TRUE;
  }
  return FALSE;
}

static void
record_detections (Looker *self, const LmpFrame *frame)
{
  lmp_objects_sort (self->objects);
  for (guint i = 0; i < self->objects->len; i++) {
    const LmpObject *object = &g_array_index (self->objects, LmpObject, i);
    LmpMark detection = {
      .frame = frame->number,
      .kind = object->score >= LMP_SURE_FACE ? LMP_MARK_TRACKED : LMP_MARK_DOUBTFUL,
      .box = object->box,
      .confidence = MIN (object->score, 1),
    };

    if (!is_repeat (self->objects, i) &&
        !lmp_face_search_is_known (self->search, frame, &object->box))
      g_array_append_val (self->search->detections, detection);
  }
  g_array_set_size (self->objects, 0);
}

gboolean
lmp_faces_look (LmpFaceSearch *search, GError **error)
{
  gint64 count = lmp_video_get_info (search->video)->frames;
  g_auto (Looker) self = { search, .objects = g_array_new (FALSE, FALSE, sizeof (LmpObject)) };

  search->detections = g_array_new (FALSE, FALSE, sizeof (LmpMark));
  search->shots = g_new0 (guint, count);
  if (!make_finders (&self, error))
    return FALSE;

  g_autoptr (LmpPrefetch) frames =
      lmp_prefetch_new (search->video, 0, count - 1, search->job->cancellable);
  for (gint64 number = 0; number < count; number++) {
    g_autoptr (LmpFrame) frame = lmp_prefetch_next (frames, error);
    if (frame == NULL || !compare_with_last (&self, frame, error))
      return FALSE;

    self.starts_shot = lmp_scene_judge (&self.scene).is_cut;
    search->shots[number] = number > 0 ? search->shots[number - 1] + self.starts_shot : 0;
    search->width = MAX (search->width, frame->width);
    search->height = MAX (search->height, frame->height);
    if (!(search->is_rescan ? look_at_result (&self, frame, error)
                            : look_all_ways (&self, frame, self.objects, error)))
      return FALSE;
    record_detections (&self, frame);
    lmp_face_search_report (search, LMP_FACES_LOOKING, number + 1);
  }
  return TRUE;
}
