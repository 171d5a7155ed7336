/* What the readers of the import formats share. They gather rows, which then become tracks.
 *
 * A reader has three ways with what it cannot take. It fails where the file as a whole is in doubt,
 * rejects a row that cannot be used, and notes what it drops from a row that can. */
#pragma once

#include "core/annotation/formats/read/import.h"

#define LMP_NO_ID (-1)
#define LMP_NO_CLASS G_MAXUINT

typedef enum {
  LMP_SYNTAX_UNKNOWN,
  LMP_SYNTAX_CSV,
  LMP_SYNTAX_MOT,
  LMP_SYNTAX_CVAT,
  LMP_SYNTAX_BOXES,
  LMP_SYNTAX_OTB,
  LMP_SYNTAX_VOT,
  LMP_SYNTAX_JSONL,
  LMP_SYNTAX_MLT,
  LMP_SYNTAX_COCO,
  LMP_SYNTAX_YOLO,
  LMP_SYNTAX_VOC,
  LMP_SYNTAX_OPENCV,
  LMP_SYNTAX_CVAT_IMAGES,
  LMP_N_SYNTAXES
} LmpSyntax;

/* Those from this one on give their boxes picture by picture. */
#define LMP_FIRST_DATASET_SYNTAX LMP_SYNTAX_COCO

typedef struct {
  guint line;
  gint64 id;         /* from 0, or LMP_NO_ID */
  guint class_index; /* or LMP_NO_CLASS */
  const char *name;  /* of its track, or NULL; kept in the reader's strings */
  LmpMark mark;
  int class_number; /* in a table whose classes are numbers, until they get names; else -1 */
  /* Names and values in turn, from lmp_reader_keep_pairs(), or NULL. Each holds until a later row
   * gives another. */
  const char *const *values;  /* of attributes */
  const char *const *details; /* as in kept.h; "" is none */
} LmpRow;

typedef struct {
  const char *path;
  const LmpClip *clip; /* nullable */
  LmpSyntax syntax;
  guint line; /* the one being read, from 1; the lines of a dataset's files count on from each other
               */
  const char *labels;         /* the text of the labels.txt beside a table, or NULL */
  const GError *labels_fault; /* why that cannot be read, or NULL */

  LmpAnnotation *annotation; /* for the classes */
  LmpContent content;
  gint64 frames; /* as many as the file speaks of */
  GArray *rows;
  GArray *ignored; /* of LmpRow, as in LmpImport */
  GStringChunk *strings;
  gboolean interpolates; /* the rows are keyframes, so a gap between them is not absent */
  GArray *pictured;      /* as in LmpImport */

  /*< private >*/
  guint rejected;
  GPtrArray *rejections; /* the first few, each as "file: line N: cause" */
  GArray *files;
  guint lines; /* of those files */
  GArray *notes;
  GPtrArray *pairs;
} LmpReader;

void lmp_reader_init (LmpReader *self, const char *path, LmpSyntax syntax, const LmpClip *clip,
                      LmpAnnotation *annotation);
void lmp_reader_clear (LmpReader *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpReader, lmp_reader_clear)

/* Makes the lines that follow those of the file at @path, which holds @text. */
void lmp_reader_begin_file (LmpReader *self, const char *path, const char *text);

/* Sets an error that is of the import as a whole, and returns FALSE. */
gboolean lmp_reader_refuse (const LmpReader *self, GError **error, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* Sets an error that names the file and the line, and returns FALSE. */
gboolean lmp_reader_fail (const LmpReader *self, GError **error, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* Counts the line as a row that is left out, and returns FALSE. */
gboolean lmp_reader_reject (LmpReader *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Counts something that is dropped on this line. @what is a static text marked with N_(), which
 * @name (nullable) follows in quotes. */
void lmp_reader_note (LmpReader *self, const char *what, const char *name);
/* The same for a shape, which is left out whole. */
void lmp_reader_note_shape (LmpReader *self, const char *what, const char *name);

/* Fails if so much was rejected that the file is not what it was taken for. Otherwise it puts the
 * rejections and the notes into words, in @import. */
gboolean lmp_reader_conclude (LmpReader *self, LmpImport *import, GError **error);

/* These two reject what is not a number, or not a whole one from @least on. */
gboolean lmp_reader_get_number (LmpReader *self, const char *text, double *number);
gboolean lmp_reader_get_whole (LmpReader *self, const char *text, gint64 least, gint64 *number);
/* Degrees, brought into the range from -180 to 180. */
gboolean lmp_reader_get_angle (LmpReader *self, const char *text, double *degrees);
/* The @index of the class @name. Fails on one class too many. */
gboolean lmp_reader_add_class (const LmpReader *self, const char *name, guint *index,
                               GError **error);
/* The reader's own copy of @count texts, for a row: @earlier (nullable) if that has the same. */
const char *const *lmp_reader_keep_pairs (LmpReader *self, const char *const *texts, guint count,
                                          const char *const *earlier);
/* Gives the track @id, which has its marks, the values and details of @count rows. */
void lmp_reader_apply_pairs (LmpReader *self, LmpAnnotation *annotation, guint id,
                             const LmpRow *rows, guint count);
/* These two reject a box that cannot be one. */
gboolean lmp_reader_check_box (LmpReader *self, const LmpBox *box);
gboolean lmp_reader_add (LmpReader *self, const LmpRow *row);

/* Each cuts @text up as it reads. */
gboolean lmp_read_table (LmpReader *reader, char *text, GError **error);
gboolean lmp_read_jsonl (LmpReader *reader, char *text, GError **error);
gboolean lmp_read_mlt (LmpReader *reader, char *text, GError **error);
gboolean lmp_read_cvat (LmpReader *reader, char *text, GError **error);
