/* Annotations for the tests, and ways to look at them. */
#pragma once

#include "core/annotation/annotation.h"

/* An empty annotation of a 320×240 clip at 30 frames a second. */
LmpAnnotation *sample_new (gint64 frames);
/* Adds a track from a letter for each frame: Placed, Tracked, Doubtful, Lost, Absent, or '.' for no
 * mark. Each box is at x = the frame, y = @id. */
void sample_add_track (LmpAnnotation *self, guint id, const char *letters);
/* Compares a track with such letters, in which 'i' is interpolated and 'a' absent, stored or not.
 */
#define sample_assert_track(annotation, id, letters)                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *spelled = sample_spell_track (annotation, id);                                \
    g_assert_cmpstr (spelled, ==, letters);                                                        \
  }                                                                                                \
  G_STMT_END
char *sample_spell_track (const LmpAnnotation *self, guint id);

/* Makes one edit of any kind. */
void sample_edit_at_random (LmpAnnotation *self, GRand *random);
/* The same classes, tracks and stored marks. */
void sample_assert_equal (const LmpAnnotation *a, const LmpAnnotation *b);
void sample_assert_file_holds (const char *path, const LmpAnnotation *expected);

/* @name in a folder that is the running test's own. It needs G_TEST_OPTION_ISOLATE_DIRS. */
char *sample_path (const char *name);
/* The path of a file in memory, which holds @data until the next call. */
const char *sample_memory_file (const void *data, gsize size);
/* Lets no file grow beyond @bytes, as on a full disk; 0 lifts the limit. */
void sample_limit_disk (gsize bytes);
