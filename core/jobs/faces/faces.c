#include "core/jobs/faces/faces.h"

#include <glib/gi18n.h>

#include "core/jobs/faces/chain.h"
#include "core/jobs/faces/looks.h"
#include "core/jobs/faces/trails.h"
#include "core/network/models.h"

enum {
  DETECTOR,
  TRACKER,
  N_MODELS
};

LmpRenderOptions
lmp_faces_default_masks (void)
{
  LmpRenderOptions masks = lmp_render_options_default ();

  masks.effect = LMP_EFFECT_BLUR;
  masks.may_be_empty = TRUE;
  return masks;
}

const LmpModel *const *
lmp_faces_list_models (void)
{
  static const LmpModel *models[N_MODELS + 1];
  static gsize once;

  if (g_once_init_enter (&once)) {
    models[DETECTOR] = lmp_model_find ("yunet", NULL);
    models[TRACKER] = lmp_model_find ("fear_xs", NULL);
    g_once_init_leave (&once, TRUE);
  }
  return models;
}

gboolean
lmp_faces_check_model (GError **error)
{
  return lmp_model_verify (lmp_faces_list_models ()[DETECTOR], error);
}

void
lmp_faces_note_lack (GPtrArray *notes)
{
  if (!lmp_model_is_installed (lmp_faces_list_models ()[TRACKER]))
    g_ptr_array_add (notes, g_strdup (_ ("The tracker’s network is not installed, so heads that "
                                         "turn away were followed less well")));
}

char *
lmp_faces_summarize (const LmpAnnotation *annotation)
{
  guint count = lmp_annotation_count_tracks (annotation), visible = 0;

  if (count == 0)
    return g_strdup (_ ("No face was found, so nothing is hidden"));
  for (guint i = 0; i < count; i++)
    visible += lmp_annotation_get_track (annotation, i)->left_visible;
  return g_strdup_printf (_ ("Tracks hidden: %u; left visible: %u"), count - visible, visible);
}

static LmpAnnotation *
run_search (LmpFaceSearch fields, GError **error)
{
  g_autoptr (LmpQueue) queue = lmp_queue_open (fields.job->device, LMP_QUEUE_DEFAULT, error);
  g_auto (LmpFaceSearch) search = fields;

  search.queue = queue;
  if (queue == NULL || !lmp_faces_look (&search, error))
    return NULL;

  g_autoptr (GPtrArray) pieces = lmp_face_pieces_link (&search);
  return lmp_faces_follow_trails (&search, pieces, error) ? lmp_faces_chain (&search, pieces)
                                                          : NULL;
}

LmpAnnotation *
lmp_faces_find (const LmpAnnotation *known, LmpVideo *video, const LmpFaceJob *job, GError **error)
{
  LmpRenderOptions masks = lmp_faces_default_masks ();

  return run_search ((LmpFaceSearch){ known, video, job, &masks }, error);
}

LmpAnnotation *
lmp_faces_rescan (const LmpAnnotation *known, LmpVideo *video, const LmpRenderOptions *masks,
                  const LmpFaceJob *job, GError **error)
{
  return run_search ((LmpFaceSearch){ known, video, job, masks, .is_rescan = TRUE }, error);
}
