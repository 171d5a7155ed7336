#include "tests/annotation/samples.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/annotation/attribute.h"
#include "core/annotation/calibration.h"
#include "core/annotation/edit.h"
#include "core/annotation/kept.h"
#include "core/annotation/project/project.h"
#include "core/annotation/reviewed.h"
#include "core/annotation/series.h"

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

static void
edit_attributes (LmpAnnotation *self, guint id, gint64 frame, GRand *random)
{
  static const char *const names[] = { "pose", "it’s <\"on\">", "size" };
  static const char *const values[] = { "true", "1.5", "a, b & \"c\"", "-2", "false", NULL };
  guint class_index = lmp_annotation_find_track (self, id)->class_index;
  const char *name = names[g_rand_int_range (random, 0, G_N_ELEMENTS (names))];
  const char *value = values[g_rand_int_range (random, 0, G_N_ELEMENTS (values) - 1)];
  LmpAttribute attribute = { name, g_rand_int_range (random, 0, LMP_ATTRIBUTE_TEXT + 1),
                             g_rand_boolean (random), value };
  int action = g_rand_int_range (random, 0, 8);

  if (attribute.type == LMP_ATTRIBUTE_CHOICE)
    attribute.values = values + frame % 2;
  if (lmp_annotation_find_attribute (self, class_index, name) < 0 && action > 1)
    g_assert_true (lmp_annotation_add_attribute (self, class_index, &attribute));
  if (lmp_annotation_count_attributes (self, class_index) == 0)
    return;
  if (action == 0)
    lmp_annotation_remove_attribute (self, class_index, 0);
  else if (action == 1)
    lmp_annotation_change_attribute (self, class_index, 0, &attribute);
  else if (lmp_annotation_set_value (self, id, name, frame, value))
    g_assert_cmpstr (
        lmp_annotation_get_value (self, lmp_annotation_find_track (self, id), name, frame), ==,
        value);
}

static void
keep_a_tag (LmpAnnotation *self, guint id, gint64 frame)
{
  g_autoptr (LmpElement) tag = lmp_element_new ("tag", NULL, NULL);
  g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, frame);
  guint class_index = lmp_annotation_find_track (self, id)->class_index;

  lmp_element_set (tag, "label", lmp_annotation_get_class (self, class_index));
  lmp_element_set (tag, "frame", number);
  lmp_annotation_keep (self, tag);
  lmp_annotation_set_detail (self, id, LMP_DETAIL_GROUP, 0, number);
  lmp_annotation_set_detail (self, id, LMP_DETAIL_LAYER, frame, number);
}

/* An edit of something other than upright boxes, names and classes. */
static void
edit_extras (LmpAnnotation *self, guint id, gint64 frame, const LmpBox *box, GRand *random)
{
  double number = g_rand_double (random);

  switch (g_rand_int_range (random, 0, 10)) {
  case 0:
    lmp_annotation_place_turned (self, id, frame, box, 360 * number - 180);
    lmp_annotation_set_turns (self, id, frame % 2 == 0);
    break;
  case 1:
    lmp_annotation_set_mark (
        self, id, &(LmpMark){ frame, LMP_MARK_TRACKED, FALSE, *box, 1, 0, 0.25F, (float) number });
    break;
  case 2:
  case 3:
    lmp_annotation_set_reviewed (self, id, frame / 2, frame, number > 0.2);
    break;
  case 4:
    lmp_annotation_set_calibration (
        self, &(LmpCalibration){ 1, 2, box->x, box->y, number, frame % 2 == 0, 5, 6, -7, 240, 9 });
    break;
  case 5:
    keep_a_tag (self, id, frame);
    break;
  default:
    edit_attributes (self, id, frame, random);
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
  if (g_rand_int_range (random, 0, 3) == 0) {
    edit_extras (self, id, frame, &box, random);
    return;
  }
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
    g_assert_true (mark->angle == twin->angle && mark->covered == twin->covered &&
                   mark->dispute == twin->dispute);
  }
  g_assert_null (lmp_mark_iter_next (&in_b));
}

static void
assert_same_series (const LmpTrack *a, const LmpTrack *b)
{
  g_assert_cmpuint (lmp_track_count_series (a), ==, lmp_track_count_series (b));
  for (guint i = 0; i < lmp_track_count_series (a); i++) {
    const LmpSeries *series = lmp_track_get_series (a, i), *twin = lmp_track_get_series (b, i);

    g_assert_cmpint (series->kind, ==, twin->kind);
    g_assert_cmpstr (series->name, ==, twin->name);
    for (gint64 first = 0, last; first <= LMP_LAST_FRAME; first = last + 1) {
      last = lmp_series_find_end (series, first);
      g_assert_cmpint (last, ==, lmp_series_find_end (twin, first));
      g_assert_cmpstr (lmp_series_get (series, first), ==, lmp_series_get (twin, first));
    }
  }
}

static void
assert_same_attributes (const LmpAnnotation *a, const LmpAnnotation *b, guint class_index)
{
  guint count = lmp_annotation_count_attributes (a, class_index);

  g_assert_cmpuint (count, ==, lmp_annotation_count_attributes (b, class_index));
  for (guint i = 0; i < count; i++) {
    const LmpAttribute *one = lmp_annotation_get_attribute (a, class_index, i);
    const LmpAttribute *twin = lmp_annotation_get_attribute (b, class_index, i);

    g_assert_cmpstr (one->name, ==, twin->name);
    g_assert_cmpstr (one->default_value, ==, twin->default_value);
    g_assert_cmpstrv (one->values, twin->values);
    g_assert_true (one->type == twin->type && one->changes == twin->changes &&
                   one->radio == twin->radio);
  }
}

static void
assert_same_extras (const LmpAnnotation *a, const LmpAnnotation *b)
{
  const LmpCalibration *c = lmp_annotation_get_calibration (a);
  const LmpCalibration *d = lmp_annotation_get_calibration (b);
  g_autoptr (GString) kept = g_string_new (NULL), twin = g_string_new (NULL);

  g_assert_true (c->x1 == d->x1 && c->y1 == d->y1 && c->x2 == d->x2 && c->y2 == d->y2 &&
                 c->metres == d->metres && c->has_origin == d->has_origin);
  g_assert_true (c->origin_x == d->origin_x && c->origin_y == d->origin_y &&
                 c->axis_angle == d->axis_angle && c->capture_rate == d->capture_rate &&
                 c->smoothing == d->smoothing);
  lmp_element_write (lmp_annotation_get_kept (a), 0, kept);
  lmp_element_write (lmp_annotation_get_kept (b), 0, twin);
  g_assert_cmpstr (kept->str, ==, twin->str);
}

void
sample_assert_equal (const LmpAnnotation *a, const LmpAnnotation *b)
{
  assert_same_extras (a, b);
  g_assert_cmpuint (lmp_annotation_count_classes (a), ==, lmp_annotation_count_classes (b));
  for (guint i = 0; i < lmp_annotation_count_classes (a); i++) {
    g_assert_cmpstr (lmp_annotation_get_class (a, i), ==, lmp_annotation_get_class (b, i));
    assert_same_attributes (a, b, i);
  }
  g_assert_cmpuint (lmp_annotation_count_tracks (a), ==, lmp_annotation_count_tracks (b));
  for (guint i = 0; i < lmp_annotation_count_tracks (a); i++) {
    const LmpTrack *track = lmp_annotation_get_track (a, i),
                   *twin = lmp_annotation_get_track (b, i);
    g_assert_cmpuint (track->id, ==, twin->id);
    g_assert_cmpstr (track->name, ==, twin->name);
    g_assert_cmpuint (track->class_index, ==, twin->class_index);
    g_assert_cmpint (track->left_visible, ==, twin->left_visible);
    g_assert_cmpint (track->turns, ==, twin->turns);
    assert_same_marks (track, twin);
    assert_same_series (track, twin);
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

void
sample_assert_file_holds (const char *path, const LmpAnnotation *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LmpAnnotation) read = lmp_project_read (path, &error);

  g_assert_no_error (error);
  sample_assert_equal (read, expected);
}
