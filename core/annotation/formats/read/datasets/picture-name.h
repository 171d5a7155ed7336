/* What the name of a dataset's picture tells, once the additions of labelling tools are taken off.
 */
#pragma once

#include "core/annotation/clip.h"

#define LMP_NO_NUMBER (-1)

typedef struct {
  char *folders;      /* each with a slash, but for those that any dataset has, such as "train" */
  char *stem;         /* without folders, additions and extension */
  char *series;       /* the folders and the stem, with a # for the number */
  gint64 number;      /* the last in the stem, or LMP_NO_NUMBER */
  gboolean is_padded; /* the number begins with a zero */

  gboolean is_own;     /* Limpet gave it */
  gboolean is_of_cvat; /* CVAT gives such a name to the frame of a video */
  gboolean is_sample;  /* Roboflow took it from a video, and counted the samples, not the frames */
} LmpPictureName;

/* The hash with which Label Studio begins the name of an upload, or NULL. Free it with g_free(). A
 * date looks the same, so the caller says with @has_upload_hash whether it is one. */
char *lmp_picture_name_get_upload_hash (const char *name);
void lmp_picture_name_parse (LmpPictureName *self, const char *name, gboolean has_upload_hash);
void lmp_picture_name_clear (LmpPictureName *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpPictureName, lmp_picture_name_clear)

/* @text without case and punctuation, which tools replace. Free it with g_free(). */
char *lmp_name_fold (const char *text);

typedef enum {
  LMP_LIKENESS_NONE,
  LMP_LIKENESS_TITLE, /* a part of it is the video's name */
  LMP_LIKENESS_STEM,  /* Limpet exported it from this very video */
} LmpLikeness;

/* How well a @series, or a path, names the video of @clip (nullable). */
LmpLikeness lmp_series_compare (const char *series, const LmpClip *clip);
/* The index of the one of @series that names that video best, or of the only one; otherwise -1. */
int lmp_series_choose (const GPtrArray *series, const LmpClip *clip);
/* The first few of @names for a message. Free it with g_free(). */
char *lmp_names_describe (const GPtrArray *names);
