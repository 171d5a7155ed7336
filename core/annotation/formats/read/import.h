/* Reads the boxes that other tools, and Limpet's own commands, have written. */
#pragma once

#include "core/annotation/annotation.h"

/* What a file's rows can say. */
typedef enum {
  LMP_CONTENT_TRACKS,     /* where each object is, and nothing of the frames where it is not */
  LMP_CONTENT_RESULTS,    /* a row for each target on each frame that was looked at */
  LMP_CONTENT_LINES,      /* one object, with a line for each frame from 0 */
  LMP_CONTENT_DETECTIONS, /* boxes without ids: unless linked, the Nth of a frame is in track N */
} LmpContent;

typedef struct {
  LmpAnnotation *annotation;
  LmpContent content;
  /* The boxes that MOT's ground truth says to ignore, or NULL. Those of its distractors, such as
   * people who sit or are reflected, are in class 1, and the others in class 0. */
  LmpAnnotation *ignored;

  /* Lines to show, each of which names the file: on the rows and shapes that could not be used,
   * and on what was dropped from the others because a project cannot hold it. */
  GPtrArray *left_out, *dropped;
} LmpImport;

void lmp_import_free (LmpImport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpImport, lmp_import_free)

/* Whether @name is a format that can be read. The error lists those that can. */
gboolean lmp_import_check_format (const char *name, GError **error);

/* Reads a project, MOT, CVAT, CSV or plain boxes. A NULL @format is told from the content. With a
 * @clip, every box must be on one of its frames; with NULL, the clip ends where the file does.
 * A project keeps its own clip, for the caller to check. Errors name the file and the line. */
LmpImport *lmp_import (const char *path, const char *format, const LmpClip *clip, GError **error);

/* A box that came without an id. */
typedef struct {
  LmpMark mark;
  guint class_index;
  guint track; /* counts from 0 */
} LmpLooseBox;

/* Sets the track of each of @count boxes, which are in the order of their frames. No track may get
 * two on one frame. */
typedef void (*LmpLinkFunc) (LmpLooseBox *boxes, guint count, const LmpClip *clip);

/* As lmp_import() with a @clip, but @link decides which of the boxes without an id form a track. */
LmpImport *lmp_import_and_link (const char *path, const char *format, const LmpClip *clip,
                                LmpLinkFunc link, GError **error);
