/* Reads the boxes that other tools, and Limpet's own commands, have written. */
#pragma once

#include <gio/gio.h>

#include "core/annotation/annotation.h"

#define LMP_IMPORT_ERROR (lmp_import_error_quark ())

/* Refusals that a caller can answer. All others are LMP_ERROR, or those of files. */
typedef enum {
  LMP_IMPORT_ERROR_NUMBERING,   /* only an LmpNumbering can tell a dataset's frames */
  LMP_IMPORT_ERROR_NEEDS_VIDEO, /* a dataset makes sense only with a clip */
} LmpImportError;

GQuark lmp_import_error_quark (void);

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

  GArray *pictured; /* of gint64: the frames that a dataset has pictures of, in order; else NULL */
  GPtrArray *sources; /* the paths of the files that were read besides the one that was named */
} LmpImport;

void lmp_import_free (LmpImport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpImport, lmp_import_free)

/* Whether @name is a format that can be read. The error lists those that can. */
gboolean lmp_import_check_format (const char *name, GError **error);

/* Reads a project, a file of boxes, or a dataset: its folder, its zip archive or its YAML file. A
 * NULL @format is told from the content. With a @clip, every box must be on one of its frames; with
 * NULL, the clip ends where the file does. A project keeps its own clip, for the caller to check.
 * Errors name the file and the line. */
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

/* How the numbers in the names of a dataset's pictures give frames. All zeros leave it to tell. */
typedef struct {
  gboolean has_first;
  gint64 first; /* the number of frame 0 */
  double every; /* frames from one number to the next, or 0 */
} LmpNumbering;

/* Each may be left zero. All but the first need the clip. */
typedef struct {
  const char *format;
  const LmpClip *clip;
  LmpLinkFunc link; /* decides which of the boxes without an id form a track */
  LmpNumbering numbering;
  const char *const *pictures; /* the path of each frame, if the clip is a folder of pictures */
  /* Tells the size of a frame, if they may differ. */
  gboolean (*get_size) (gint64 frame, int *width, int *height, gpointer data, GError **error);
  gpointer data;
  GCancellable *cancellable;
  /* Only a dataset gets the clip, to place its pictures. Any other file is read as without one. */
  gboolean clip_is_for_datasets;
} LmpImportOptions;

/* As lmp_import(), with more that is known of the video. */
LmpImport *lmp_import_with (const char *path, const LmpImportOptions *options, GError **error);
