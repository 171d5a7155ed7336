/* A project with its video, to measure against or to learn from. For one thread at a time. */
#pragma once

#include "core/annotation/annotation.h"
#include "core/media/video.h"

typedef struct {
  LmpAnnotation *annotation;
  LmpVideo *video;
  gint64 from, to;  /* the frames to use, both included */
  GPtrArray *notes; /* lines for the user, from opening it; nullable */
} LmpTruth;

/* All frames of @annotation. It copies both. */
LmpTruth *lmp_truth_new (const LmpAnnotation *annotation, LmpVideo *video);
/* Reads a project. With @video (nullable), that is its video, and @path may also be any file that
 * lmp_import() reads. Errors name the file. */
LmpTruth *lmp_truth_open (const char *path, const char *video, GCancellable *cancellable,
                          GError **error);
void lmp_truth_free (LmpTruth *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpTruth, lmp_truth_free)

/* An error that lists the classes there are, unless one of @truths has a class of this @name. */
gboolean lmp_truths_check_class (LmpTruth *const *truths, guint count, const char *name,
                                 GError **error);
/* Drops the tracks of every other class. A @name of NULL keeps all. */
gboolean lmp_truth_keep_class (LmpTruth *self, const char *name, GError **error);

/* An array of the gint64 frames in range that someone has annotated. An absence that runs on past
 * the last mark is left out, since nobody need have looked there. */
GArray *lmp_truth_list_frames (const LmpTruth *self);

/* Cuts @array to at most @most elements, evenly spread and still in order. */
void lmp_thin_out (GArray *array, guint most);
