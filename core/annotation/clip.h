/* What an annotation knows of its video, so that boxes can be read and exported without it.
 * Counted references; once shared it never changes, so any thread may read it. */
#pragma once

#include <glib.h>

#define LMP_MAX_FRAMES 100000000

typedef struct {
  char *path; /* absolute; NULL if unknown */
  gint64 frames;
  int width, height; /* 0 if unknown */
  double rate;       /* mean frames a second */
  double *times;     /* seconds from frame 0, for each frame; NULL if they follow the rate */
} LmpClip;

/* @path is nullable. Whoever made the clip may then give it times, from g_new(). */
LmpClip *lmp_clip_new (const char *path, gint64 frames, int width, int height, double rate);
LmpClip *lmp_clip_ref (const LmpClip *self);
void lmp_clip_unref (LmpClip *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpClip, lmp_clip_unref)

double lmp_clip_get_time (const LmpClip *self, gint64 frame);
/* The file's name without its folder and extension, as one line. Free it with g_free(). */
char *lmp_clip_get_title (const LmpClip *self);
