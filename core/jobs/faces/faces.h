/* Finds the faces of a video, so that they can be hidden. One frame is enough to identify someone,
 * so it errs towards covering too much.
 *
 *   g_autoptr (LmpAnnotation) found = lmp_faces_find (annotation, video, &job, error);
 *   lmp_annotation_append (annotation, found);
 *   g_autoptr (LmpAnnotation) missed = lmp_faces_rescan (annotation, video, &masks, &job, error);
 *   lmp_annotation_append (annotation, missed);
 *   lmp_render_run (annotation, video, &masks, ...);
 *
 * Both block, and open an OpenCL queue of their own. */
#pragma once

#include "core/jobs/tracking/render/render.h"
#include "core/network/model-table.h"

#define LMP_FACE_CLASS "face"
/* The detector's score from which a detection is taken for a face beyond doubt. */
#define LMP_SURE_FACE 0.5
/* The detector's box round a profile leaves out the ear and the jaw, so no box is narrower than
 * this share of its height. */
#define LMP_LEAST_FACE_ASPECT 0.9

typedef struct {
  const char *device;       /* for lmp_queue_open(); nullable */
  LmpProgressFunc progress; /* nullable */
  gpointer progress_data;
  GCancellable *cancellable;
} LmpFaceJob;

/* How faces are hidden unless the user says otherwise. It has no path yet. */
LmpRenderOptions lmp_faces_default_masks (void);

/* The models that a search uses, ended by NULL: the detector's, and the tracker's. */
const LmpModel *const *lmp_faces_list_models (void);
/* Whether the detector's model is in the store, and whole. The error says how to get it. */
gboolean lmp_faces_check_model (GError **error);
/* A search can do without the tracker's model. This then adds a line that says so to @notes. */
void lmp_faces_note_lack (GPtrArray *notes);

/* A line on how many tracks of @annotation are hidden and left visible. Free it with g_free(). */
char *lmp_faces_summarize (const LmpAnnotation *annotation);

/* New tracks of the class LMP_FACE_CLASS, for the faces that no track of @known accounts for. The
 * surest come first. Where the detector was sure, a box is tracked; every other box is doubtful. */
LmpAnnotation *lmp_faces_find (const LmpAnnotation *known, LmpVideo *video, const LmpFaceJob *job,
                               GError **error);

/* The same for the faces that can still be found once the tracks of @known have their @masks. */
LmpAnnotation *lmp_faces_rescan (const LmpAnnotation *known, LmpVideo *video,
                                 const LmpRenderOptions *masks, const LmpFaceJob *job,
                                 GError **error);
