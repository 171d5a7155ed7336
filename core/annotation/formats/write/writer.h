/* What the writers of the export formats share. */
#pragma once

#include "core/annotation/cursor.h"
#include "core/annotation/formats/write/export.h"
#include "core/annotation/formats/write/folder.h"
#include "core/annotation/rows.h"
#include "core/base/output.h"

#define LMP_PICTURE_SUFFIX ".jpg"

struct LmpExport {
  const LmpAnnotation *annotation; /* with only the tracks that are wanted */
  const LmpClip *clip;
  const LmpExportOptions *options;
  const LmpExportHooks *hooks;
  GCancellable *cancellable;

  GString *text; /* of the file that is being written */
  LmpCursor *cursor;
  GArray *marks;              /* the cursor's, on the frame that is being written */
  LmpOutput *output;          /* for a document */
  LmpFolder *folder;          /* for a dataset */
  char *stem;                 /* begins the name of each file, and differs from video to video */
  const LmpAnnotation *whole; /* with every track */
  gint64 first_frame, step;   /* a writer sets these if it takes only one frame in @step */
};

typedef struct {
  gint64 frame;
  int width, height;
  const char *subset; /* "train" or "val" */
} LmpDatasetFrame;

/* Like lmp_track_get_span(), within the clip: a recording's project may run on a little. */
gboolean lmp_export_get_span (const LmpExport *self, const LmpTrack *track, gint64 *first,
                              gint64 *last);
/* Call it often. It writes what has gathered of a document, tells the progress, and fails once the
 * export is cancelled. */
gboolean lmp_export_step (LmpExport *self, gint64 done, gint64 total, GError **error);
/* For formats that go track by track. The step is for @frame of the track at @index. */
typedef gboolean (*LmpTrackWriter) (LmpExport *self, guint index, GError **error);
gboolean lmp_export_each_track (LmpExport *self, LmpTrackWriter write, GError **error);
gboolean lmp_export_step_in_track (LmpExport *self, guint index, gint64 frame, GError **error);

/* Fills the marks with the upright hulls of the boxes on a frame, or with their parts inside it. */
void lmp_export_list (LmpExport *self, gint64 frame);
void lmp_export_list_visible (LmpExport *self, const LmpDatasetFrame *example);
/* An array of LmpDatasetFrame for the wanted frames that have a visible box. */
GArray *lmp_export_choose_examples (LmpExport *self, GError **error);

/* Fills in the options' counts, if they have any, once all is written. */
gboolean lmp_export_count (LmpExport *self, GError **error);

/* The stem and the frame number, then @suffix. Free it with g_free(). */
char *lmp_export_name_frame (const LmpExport *self, gint64 frame, const char *suffix);
/* Puts the text into the dataset's file @name in @subfolder, and empties it. */
gboolean lmp_export_put_text (LmpExport *self, const char *subfolder, const char *name,
                              GError **error);
/* Likewise the picture of @frame, if pictures are wanted. */
gboolean lmp_export_put_picture (LmpExport *self, const char *subfolder, const char *name,
                                 gint64 frame, GError **error);
/* Like lmp_export_put_text(), for a list of pictures that all videos in the folder share. */
gboolean lmp_export_put_list (LmpExport *self, const char *subfolder, const char *name,
                              GError **error);

/* Whole pixels, and at least one, for a box that is inside the frame. */
LmpBox lmp_box_to_pixels (const LmpBox *box, const LmpDatasetFrame *example);
gboolean lmp_write_csv (LmpExport *export, GError **error);
gboolean lmp_write_jsonl (LmpExport *export, GError **error);
gboolean lmp_write_boxes (LmpExport *export, GError **error);
gboolean lmp_write_mlt (LmpExport *export, GError **error);
gboolean lmp_write_motion (LmpExport *export, GError **error);
gboolean lmp_write_mot (LmpExport *export, GError **error);
gboolean lmp_write_mot_truth (LmpExport *export, GError **error);
gboolean lmp_write_cvat (LmpExport *export, GError **error);
gboolean lmp_write_cvat_images (LmpExport *export, GError **error);
gboolean lmp_write_coco (LmpExport *export, GError **error);
gboolean lmp_write_yolo (LmpExport *export, GError **error);
gboolean lmp_check_yolo (LmpExport *export, GError **error);
gboolean lmp_write_yolo_obb (LmpExport *export, GError **error);
gboolean lmp_check_yolo_obb (LmpExport *export, GError **error);
gboolean lmp_write_voc (LmpExport *export, GError **error);
gboolean lmp_write_opencv (LmpExport *export, GError **error);
