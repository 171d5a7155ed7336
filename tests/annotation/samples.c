#include "tests/annotation/samples.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/annotation/edit.h"

LmpAnnotation *
sample_new (gint64 frames)
{
  g_autoptr (LmpClip) clip = lmp_clip_new ("/videos/sample.mp4", frames, 320, 240, 30);

  return lmp_annotation_new (clip);
}

void
sample_add_track (LmpAnnotation *self, guint id, const char *letters)
{
  static const char kinds[] = ".PTDLA";

  for (gint64 frame = 0; letters[frame] != '\0'; frame++) {
    LmpMark mark = {
      frame, strchr (kinds, letters[frame]) - kinds, FALSE, { frame, id, 30.5, 40 }, 1
    };
    if (mark.kind != LMP_MARK_NONE)
      lmp_annotation_set_mark (self, id, &mark);
  }
}

char *
sample_spell_track (const LmpAnnotation *self, guint id)
{
  gint64 frames = lmp_annotation_get_clip (self)->frames;
  char *letters = g_malloc0 (frames + 1);

  for (gint64 frame = 0; frame < frames; frame++)
    letters[frame] = ".PTDLai"[lmp_track_get (lmp_annotation_find_track (self, id), frame).kind];
  return letters;
}

static guint
pick_track (const LmpAnnotation *self, GRand *random)
{
  guint index = g_rand_int_range (random, 0, lmp_annotation_count_tracks (self));

  return lmp_annotation_get_track (self, index)->id;
}

static void
track_a_stretch (LmpAnnotation *self, guint id, gint64 frame, GRand *random)
{
  gint64 end = frame + g_rand_int_range (random, 1, 300);

  for (; frame < MIN (end, lmp_annotation_get_clip (self)->frames); frame++) {
    LmpResult result = {
      id, g_rand_int_range (random, 0, 3), { frame / 7.0, 2, 9, 9 }, g_rand_double (random)
    };
    lmp_annotation_record (self, frame, &result);
  }
}

void
sample_edit_at_random (LmpAnnotation *self, GRand *random)
{
  gint64 frame = g_rand_int_range (random, 0, lmp_annotation_get_clip (self)->frames);
  LmpBox box = { g_rand_double_range (random, 0, 200), g_rand_double_range (random, 0, 200), 20,
                 30 };

  if (lmp_annotation_count_tracks (self) < 3) {
    lmp_annotation_place (self, lmp_annotation_next_id (self), frame, &box);
    return;
  }

  guint id = pick_track (self, random), other = pick_track (self, random);
  g_autofree char *name = g_strdup_printf ("it’s \"%" G_GINT64_FORMAT "\"; --", frame);
  switch (g_rand_int_range (random, 0, other != id ? 19 : 17)) {
  case 0:
    track_a_stretch (self, id, frame, random);
    break;
  case 1:
    lmp_annotation_split (self, id, frame);
    break;
  case 2:
    lmp_annotation_end (self, id, frame);
    break;
  case 3:
    lmp_annotation_set_absent (self, id, frame);
    break;
  case 4:
    lmp_annotation_set_occluded (self, id, frame, g_rand_boolean (random));
    break;
  case 5:
    lmp_annotation_interpolate (self, id, frame);
    break;
  case 6:
    lmp_annotation_delete_box (self, id, frame);
    break;
  case 7:
    lmp_annotation_set_name (self, id, name);
    lmp_annotation_leave_visible (self, id, frame % 2 == 0);
    break;
  case 8:
    lmp_annotation_set_class (self, id, lmp_annotation_add_class (self, name));
    break;
  case 9:
    lmp_annotation_remove_class (self, 0);
    break;
  case 10:
    lmp_annotation_remove_track (self, id);
    break;
  case 11:
    lmp_annotation_begin (self, id, frame);
    break;
  case 12:
    lmp_annotation_move_class (self, 0, frame % lmp_annotation_count_classes (self));
    break;
  case 17:
    lmp_annotation_swap (self, id, other, frame);
    break;
  case 18:
    lmp_annotation_merge (self, id, other);
    break;
  default:
    lmp_annotation_place (self, id, frame, &box);
  }
}

static void
assert_same_marks (const LmpTrack *a, const LmpTrack *b)
{
  LmpMarkIter in_a = lmp_track_iterate (a, 0), in_b = lmp_track_iterate (b, 0);

  for (const LmpMark *mark; (mark = lmp_mark_iter_next (&in_a)) != NULL;) {
    const LmpMark *twin = lmp_mark_iter_next (&in_b);
    g_assert_nonnull (twin);
    g_assert_true (mark->frame == twin->frame && mark->kind == twin->kind &&
                   mark->occluded == twin->occluded && mark->confidence == twin->confidence);
    g_assert_true (mark->box.x == twin->box.x && mark->box.y == twin->box.y &&
                   mark->box.w == twin->box.w && mark->box.h == twin->box.h);
  }
  g_assert_null (lmp_mark_iter_next (&in_b));
}

void
sample_assert_equal (const LmpAnnotation *a, const LmpAnnotation *b)
{
  g_assert_cmpuint (lmp_annotation_count_classes (a), ==, lmp_annotation_count_classes (b));
  for (guint i = 0; i < lmp_annotation_count_classes (a); i++)
    g_assert_cmpstr (lmp_annotation_get_class (a, i), ==, lmp_annotation_get_class (b, i));
  g_assert_cmpuint (lmp_annotation_count_tracks (a), ==, lmp_annotation_count_tracks (b));
  for (guint i = 0; i < lmp_annotation_count_tracks (a); i++) {
    const LmpTrack *track = lmp_annotation_get_track (a, i),
                   *twin = lmp_annotation_get_track (b, i);
    g_assert_cmpuint (track->id, ==, twin->id);
    g_assert_cmpstr (track->name, ==, twin->name);
    g_assert_cmpuint (track->class_index, ==, twin->class_index);
    g_assert_cmpint (track->left_visible, ==, twin->left_visible);
    assert_same_marks (track, twin);
  }
}

char *
sample_path (const char *name)
{
  g_assert_no_errno (g_mkdir_with_parents (g_get_home_dir (), 0700));
  return g_build_filename (g_get_home_dir (), name, NULL);
}

const char *
sample_memory_file (const void *data, gsize size)
{
  static char path[32];
  static int fd = -1;

  if (fd < 0) {
    fd = memfd_create ("sample", MFD_CLOEXEC);
    g_snprintf (path, sizeof path, "/proc/self/fd/%d", fd);
  }
  g_assert_no_errno (ftruncate (fd, size));
  g_assert_true (size == 0 || pwrite (fd, data, size, 0) == (gssize) size);
  return path;
}

void
sample_limit_disk (gsize bytes)
{
  struct rlimit limit;

  signal (SIGXFSZ, SIG_IGN);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &limit));
  limit.rlim_cur = bytes > 0 ? bytes : limit.rlim_max;
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &limit));
}
