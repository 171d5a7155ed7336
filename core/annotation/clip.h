/* What an annotation knows of its video, so that boxes can be read and exported without it, and so
 * that the video can be told from another. Counted references; once shared it never changes, so any
 * thread may read it. */
#pragma once

#include <glib.h>

#define LMP_MAX_FRAMES 100000000
#define LMP_THUMBNAIL_SIDE 24
#define LMP_MAX_THUMBNAILS 64

/* A frame reduced to the mean colours of a grid, whatever its size and shape. */
typedef struct {
  gint64 frame;
  guint8 cells[LMP_THUMBNAIL_SIDE * LMP_THUMBNAIL_SIDE][3]; /* red, green, blue; row by row */
} LmpThumbnail;

typedef struct {
  char *path; /* absolute; NULL if unknown */
  gint64 frames;
  int width, height; /* of frame 0; 0 if unknown */
  double rate;       /* mean frames a second */
  double *times;     /* seconds from frame 0, for each frame; NULL if they follow the rate */

  GArray *thumbnails;  /* of LmpThumbnail, by frame; empty if the pictures are not known */
  char *stamp;         /* lmp_input_stamp() of a file that is known to fit, or NULL */
  gint64 bytes;        /* the file's size when the project was saved, or -1 */
  char *stem;          /* as a project has stored it, or NULL */
  gboolean sizes_vary; /* some frames were seen to have another size */
  gboolean unfinished; /* it is being recorded, so the video may end earlier or later */
  double pixel_aspect; /* a pixel's width over its height; 0 if unknown */
} LmpClip;

/* @path is nullable. Whoever made the clip may then fill in the rest, with times from g_new(). */
LmpClip *lmp_clip_new (const char *path, gint64 frames, int width, int height, double rate);
LmpClip *lmp_clip_ref (const LmpClip *self);
void lmp_clip_unref (LmpClip *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpClip, lmp_clip_unref)

double lmp_clip_get_time (const LmpClip *self, gint64 frame);

/* The file's name without its folder and extension, as one line. Free these three with g_free(). */
char *lmp_clip_get_title (const LmpClip *self);

/* What the video's files in a dataset begin with: its title, and a hash of its place and its
 * thumbnails. A project stores it, so that it stays when the video moves. */
char *lmp_clip_get_stem (const LmpClip *self);

/* The stem that the clip would have with its video at @path (nullable). */
char *lmp_clip_make_stem (const LmpClip *self, const char *path);
