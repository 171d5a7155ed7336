/* What the readers of the import formats share. They gather rows, which then become tracks. */
#pragma once

#include "core/annotation/formats/import.h"

#define LMP_NO_ID (-1)

typedef enum {
  LMP_SYNTAX_UNKNOWN,
  LMP_SYNTAX_CSV,
  LMP_SYNTAX_MOT,
  LMP_SYNTAX_CVAT,
  LMP_SYNTAX_BOXES,
  LMP_SYNTAX_OTB,
  LMP_SYNTAX_VOT,
} LmpSyntax;

typedef struct {
  guint line;
  gint64 id; /* from 0, or LMP_NO_ID */
  guint class_index;
  const char *name; /* of its track, or NULL; kept in the reader's strings */
  LmpMark mark;
} LmpRow;

typedef struct {
  const char *path;
  const LmpClip *clip; /* nullable */
  LmpSyntax syntax;
  guint line; /* the one being read, from 1 */

  LmpAnnotation *annotation; /* for the classes */
  LmpContent content;
  gint64 frames; /* as many as the file speaks of */
  GArray *rows;
  GStringChunk *strings;
} LmpReader;

/* Sets an error that names the file and the line, and returns FALSE. */
gboolean lmp_reader_fail (const LmpReader *self, GError **error, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* These two refuse what is not a number, or not a whole one from @least on. */
gboolean lmp_reader_get_number (const LmpReader *self, const char *text, double *number,
                                GError **error);
gboolean lmp_reader_get_whole (const LmpReader *self, const char *text, gint64 least,
                               gint64 *number, GError **error);
/* The @index of the class @name. Refuses one class too many. */
gboolean lmp_reader_add_class (const LmpReader *self, const char *name, guint *index,
                               GError **error);
/* Refuses a row that is beyond the clip, or whose box cannot be one. */
gboolean lmp_reader_add (LmpReader *self, const LmpRow *row, GError **error);

/* Each cuts @text up as it reads. */
gboolean lmp_read_table (LmpReader *reader, char *text, GError **error);
gboolean lmp_read_cvat (LmpReader *reader, char *text, GError **error);
