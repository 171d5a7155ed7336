#include "core/annotation/clip.h"

#include <string.h>

#include "core/compute/input.h"

LmpClip *
lmp_clip_new (const char *path, gint64 frames, int width, int height, double rate)
{
  LmpClip *self = g_atomic_rc_box_new (LmpClip);

  *self = (LmpClip){
    path != NULL ? g_canonicalize_filename (path, NULL) : NULL, frames, width, height, rate, NULL
  };
  return self;
}

LmpClip *
lmp_clip_ref (const LmpClip *self)
{
  return g_atomic_rc_box_acquire ((LmpClip *) self);
}

static void
clear_clip (gpointer data)
{
  LmpClip *self = data;

  g_free (self->path);
  g_free (self->times);
}

void
lmp_clip_unref (LmpClip *self)
{
  g_atomic_rc_box_release_full (self, clear_clip);
}

double
lmp_clip_get_time (const LmpClip *self, gint64 frame)
{
  if (self->times != NULL && frame >= 0 && frame < self->frames)
    return self->times[frame];
  return self->rate > 0 ? frame / self->rate : 0;
}

char *
lmp_clip_get_title (const LmpClip *self)
{
  g_autofree char *title = g_filename_display_basename (self->path != NULL ? self->path : "video");
  char *dot = strrchr (title, '.');

  if (dot != NULL && dot != title)
    *dot = '\0';
  return lmp_input_make_line (title);
}
