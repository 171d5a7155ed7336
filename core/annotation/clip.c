#include "core/annotation/clip.h"

#include <string.h>

#include "core/base/input.h"

#define STEM_TITLE_LENGTH 40
#define STEM_HASH_LENGTH 8

LmpClip *
lmp_clip_new (const char *path, gint64 frames, int width, int height, double rate)
{
  LmpClip *self = g_atomic_rc_box_new (LmpClip);

  *self = (LmpClip){ path != NULL ? g_canonicalize_filename (path, NULL) : NULL,
                     frames,
                     width,
                     height,
                     rate,
                     .thumbnails = g_array_new (FALSE, FALSE, sizeof (LmpThumbnail)),
                     .bytes = -1 };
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
  g_array_unref (self->thumbnails);
  g_free (self->stamp);
  g_free (self->stem);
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

/* Many videos are called "video.mp4", so a hash follows the name. Lists of samples are split at
 * spaces and read by old programs, so a stem is plain ASCII. */
char *
lmp_clip_make_stem (const LmpClip *self, const char *path)
{
  g_autofree char *title = lmp_clip_get_title (self);
  g_autofree char *ascii = g_str_to_ascii (title, "C");
  g_autofree char *facts =
      g_strdup_printf ("%s %" G_GINT64_FORMAT " %dx%d", path != NULL ? path : "", self->frames,
                       self->width, self->height);
  g_autoptr (GChecksum) hash = g_checksum_new (G_CHECKSUM_SHA256);

  g_checksum_update (hash, (const guchar *) facts, -1);
  for (guint i = 0; i < self->thumbnails->len; i++) {
    const LmpThumbnail *thumbnail = &g_array_index (self->thumbnails, LmpThumbnail, i);

    g_checksum_update (hash, thumbnail->cells[0], sizeof thumbnail->cells);
  }
  g_strcanon (ascii, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
  return g_strdup_printf ("%.*s-%.*s", STEM_TITLE_LENGTH, ascii, STEM_HASH_LENGTH,
                          g_checksum_get_string (hash));
}

char *
lmp_clip_get_stem (const LmpClip *self)
{
  return self->stem != NULL ? g_strdup (self->stem) : lmp_clip_make_stem (self, self->path);
}
