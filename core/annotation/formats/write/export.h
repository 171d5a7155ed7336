/* Writes an annotation in the formats of other tools. */
#pragma once

#include <gio/gio.h>

#include "core/annotation/annotation.h"
#include "core/annotation/formats/write/counts.h"
#include "core/base/part.h"

typedef enum {
  LMP_FORMAT_DOCUMENT = 1 << 0,  /* it can be one file, or go to standard output */
  LMP_FORMAT_DATASET = 1 << 1,   /* it can be a folder, with pictures */
  LMP_FORMAT_SAMPLED = 1 << 2,   /* as a dataset it takes every Nth frame and a validation share */
  LMP_FORMAT_ONE_TRACK = 1 << 3, /* it holds a single track */
} LmpFormatTraits;

typedef struct LmpExport LmpExport;

typedef struct {
  const char *name;   /* as typed in the terminal */
  const char *label;  /* translate it with _() */
  const char *suffix; /* of a document, such as ".xml" */
  LmpFormatTraits traits;

  /*< private >*/
  gboolean (*write) (LmpExport *export, GError **error);
  gboolean (*check) (LmpExport *export, GError **error); /* of what a folder holds; nullable */
} LmpFormat;

/* Every format, ended by an entry with no name. */
extern const LmpFormat lmp_formats[];

/* The error lists the names that there are. */
const LmpFormat *lmp_format_find (const char *name, GError **error);

typedef enum {
  LMP_PICTURES_AUTO, /* whenever the export is a folder */
  LMP_PICTURES_YES,
  LMP_PICTURES_NO,
} LmpPictures;

/* Plain data; zero is the default of all but the format. */
typedef struct {
  const LmpFormat *format;
  const char *path; /* a file or a folder; NULL for standard output */
  LmpPictures pictures;
  guint every;             /* only every Nth frame */
  double validation;       /* the share of the frames to set aside, below 1 */
  guint track;             /* only the track with this id */
  LmpExportCounts *counts; /* nullable; it gets what was written */
  LmpPart part;            /* only what is on these frames, which keep their numbers */
} LmpExportOptions;

/* Whether the options fit each other. Call it before any long work; a failure is wrong usage. */
gboolean lmp_export_options_check (const LmpExportOptions *self, GError **error);
/* Whether the export is a folder, and whether it holds pictures. */
gboolean lmp_export_options_need_folder (const LmpExportOptions *self);
gboolean lmp_export_options_need_pictures (const LmpExportOptions *self);

/* What an export needs from the layers above. */
typedef struct {
  /* Frame @number as a JPEG file. Called in rising order, and only if pictures are needed. */
  GBytes *(*get_picture) (gint64 number, gpointer data, GError **error);
  /* The size of frame @number, where frames may differ in size; else NULL. */
  gboolean (*get_size) (gint64 number, int *width, int *height, gpointer data, GError **error);
  void (*progress) (gint64 done, gint64 total, gpointer data); /* nullable */
  gpointer data;
  GPtrArray *notes; /* nullable; it gets a line for each thing that the user should know */
} LmpExportHooks;

/* Whether the dataset's folder, if it is one, can take the classes of @annotation. It waits for any
 * other export into that folder, and leaves it as it is. */
gboolean lmp_export_check_folder (const LmpAnnotation *annotation, const LmpExportOptions *options,
                                  GCancellable *cancellable, GError **error);

/* A failed or cancelled export leaves what was there as it was. */
gboolean lmp_export_write (const LmpAnnotation *annotation, const LmpExportOptions *options,
                           const LmpExportHooks *hooks, GCancellable *cancellable, GError **error);
