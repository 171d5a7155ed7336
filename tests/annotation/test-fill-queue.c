#include "core/annotation/edit.h"
#include "core/annotation/interpolated.h"
#include "core/jobs/annotation/anchors.h"
#include "core/jobs/annotation/fill-queue.h"
#include "tests/annotation/samples.h"

typedef struct {
  LmpDocument *document;
  LmpFillQueue *queue;
  guint locked;
} Fixture;

/* The frames after @letters must be empty. */
static void
assert_track (Fixture *self, guint id, const char *letters)
{
  g_autofree char *spelled = sample_spell_track (lmp_document_get_annotation (self->document), id);

  g_assert_cmpstr (g_strchomp (g_strdelimit (spelled, ".", ' ')), ==, letters);
}

static gboolean
is_locked (gpointer fixture, guint id)
{
  return id == ((Fixture *) fixture)->locked;
}

static LmpAnnotation *
edit (Fixture *self)
{
  return lmp_document_edit (self->document, &(LmpStep){ "Edit" });
}

static void
set_up (Fixture *self, gconstpointer unused)
{
  g_autoptr (LmpAnnotation) empty = sample_new (1000);

  self->document = lmp_document_new (lmp_annotation_get_clip (empty));
  self->queue = lmp_fill_queue_new (self->document, is_locked, self);
  sample_add_track (edit (self), 1, "P");
  sample_add_track (edit (self), 2, "P");
}

static void
tear_down (Fixture *self, gconstpointer unused)
{
  lmp_fill_queue_free (self->queue);
  lmp_document_close (self->document);
  g_object_unref (self->document);
}

static void
ask (Fixture *self, guint id, gint64 frame, gint64 first, gint64 last)
{
  g_autoptr (GArray) stretches =
      lmp_fill_list_stretches (lmp_document_get_annotation (self->document), id, frame, frame);

  lmp_fill_queue_add (self->queue, stretches, first, last);
}

static void
place (Fixture *self, guint id, gint64 frame, double x)
{
  lmp_annotation_place (edit (self), id, frame, &(LmpBox){ x, 0, 10, 10 });
  ask (self, id, frame, 0, LMP_LAST_FRAME);
}

/* Stands in for a job that has found each frame of its stretches. */
static void
write_found (gconstpointer found, LmpAnnotation *annotation)
{
  const GArray *stretches = found;

  for (guint i = 0; i < stretches->len; i++) {
    const LmpFillStretch *stretch = &g_array_index (stretches, LmpFillStretch, i);

    for (gint64 frame = stretch->before + 1; frame < stretch->after; frame++)
      lmp_annotation_set_mark (annotation, stretch->id,
                               &(LmpMark){ frame, LMP_MARK_TRACKED, .box = { 0, 0, 10, 10 } });
  }
}

/* Returns how many stretches the next job had. */
static guint
run_job (Fixture *self)
{
  g_autoptr (GArray) stretches = lmp_fill_queue_take (self->queue);

  if (stretches == NULL)
    return 0;
  lmp_fill_queue_deliver (self->queue, write_found, stretches);
  return stretches->len;
}

static void
test_each_fill_joins_its_step (Fixture *self, gconstpointer unused)
{
  place (self, 1, 4, 0);
  place (self, 2, 3, 0);
  lmp_annotation_set_name (edit (self), 1, "later");
  g_assert_cmpuint (run_job (self), ==, 2);
  g_assert_true (lmp_fill_queue_is_empty (self->queue));
  assert_track (self, 1, "PTTTP");

  lmp_document_undo (self->document);
  assert_track (self, 2, "PTTP");
  lmp_document_undo (self->document);
  assert_track (self, 2, "P");
  assert_track (self, 1, "PTTTP");
  lmp_document_undo (self->document);
  assert_track (self, 1, "P");
  lmp_document_redo (self->document);
  assert_track (self, 1, "PTTTP");
}

static void
test_undo_during_a_job (Fixture *self, gconstpointer unused)
{
  place (self, 1, 4, 0);
  g_autoptr (GArray) taken = lmp_fill_queue_take (self->queue);
  lmp_document_undo (self->document);
  g_assert_false (lmp_fill_queue_wants_taken (self->queue));
  lmp_fill_queue_deliver (self->queue, write_found, taken);
  assert_track (self, 1, "P");
  lmp_document_redo (self->document);
  assert_track (self, 1, "PTTTP");

  place (self, 2, 3, 0);
  lmp_document_undo (self->document);
  edit (self);
  g_assert_cmpuint (run_job (self), ==, 0);
  g_assert_true (lmp_fill_queue_is_empty (self->queue));
}

static void
test_an_overtaken_stretch_wakes (Fixture *self, gconstpointer unused)
{
  place (self, 1, 6, 0);
  place (self, 1, 6, 5);
  place (self, 1, 3, 0);
  g_assert_cmpuint (lmp_fill_queue_count (self->queue), ==, 2);
  g_assert_cmpuint (run_job (self), ==, 2);
  assert_track (self, 1, "PTTPTTP");
  lmp_document_undo (self->document);
  assert_track (self, 1, "PiiiiiP");
  g_assert_cmpuint (run_job (self), ==, 1);
  assert_track (self, 1, "PTTTTTP");
}

static void
test_interpolation_stays (Fixture *self, gconstpointer unused)
{
  place (self, 1, 6, 0);
  g_autoptr (GArray) taken = lmp_fill_queue_take (self->queue);
  lmp_annotation_interpolate (edit (self), 1, 2);
  lmp_fill_queue_deliver (self->queue, write_found, taken);
  place (self, 1, 3, 0);
  g_assert_cmpuint (run_job (self), ==, 0);
  assert_track (self, 1, "PiiPiiP");

  lmp_annotation_keep_interpolated (edit (self), 1, 1, 2, FALSE);
  ask (self, 1, 1, 0, LMP_LAST_FRAME);
  run_job (self);
  assert_track (self, 1, "PTTPiiP");
  for (int i = 0; i < 3; i++)
    lmp_document_undo (self->document);
  assert_track (self, 1, "PTTTTTP");
}

static void
test_limits (Fixture *self, gconstpointer unused)
{
  lmp_annotation_place (edit (self), 1, 6, &(LmpBox){ 0, 0, 10, 10 });
  ask (self, 1, 6, 0, 3);
  place (self, 2, 3, 0);
  g_autoptr (GArray) taken = lmp_fill_queue_take (self->queue);
  self->locked = 2;
  lmp_fill_queue_deliver (self->queue, write_found, taken);
  assert_track (self, 1, "PTTTDiP");
  assert_track (self, 2, "PiiP");
}

static void
test_boxes_beyond_the_points_stay (Fixture *self, gconstpointer unused)
{
  lmp_annotation_place (edit (self), 1, 9, &(LmpBox){ 90, 50, 20, 20 });
  g_autoptr (LmpAnnotation) before =
      lmp_annotation_copy (lmp_document_get_annotation (self->document));

  ask (self, 1, 9, 4, 5);
  run_job (self);
  for (gint64 frame = 0; frame <= 9; frame++) {
    const LmpAnnotation *after = lmp_document_get_annotation (self->document);
    LmpBox old = lmp_track_get (lmp_annotation_find_track (before, 1), frame).box;
    LmpBox now = lmp_track_get (lmp_annotation_find_track (after, 1), frame).box;

    g_assert_cmpfloat_with_epsilon (now.x, frame == 4 || frame == 5 ? 0 : old.x, 1e-9);
  }
  assert_track (self, 1, "PiiDTTDiiP");
}

static void
test_interpolation_goes_with_its_boxes (Fixture *self, gconstpointer unused)
{
  LmpAnnotation *annotation = edit (self);

  sample_add_track (annotation, 3, "PTTPTTTTTP");
  lmp_annotation_interpolate (annotation, 3, 5);

  guint later = lmp_annotation_split (annotation, 3, 6);
  g_assert_true (
      lmp_track_keeps_interpolated (lmp_annotation_find_track (annotation, later), 6, 9));
  lmp_annotation_merge (annotation, 3, later);

  const LmpTrack *track = lmp_annotation_find_track (annotation, 3);
  g_assert_true (lmp_track_keeps_interpolated (track, 6, 9));
  g_assert_false (lmp_track_keeps_interpolated (track, 0, 3));
}

static void
test_the_latest_goes_first (Fixture *self, gconstpointer unused)
{
  place (self, 1, 10, 0);
  lmp_annotation_place (edit (self), 2, 900, &(LmpBox){ 0, 0, 10, 10 });
  place (self, 2, 910, 0);

  g_autoptr (GArray) taken = lmp_fill_queue_take (self->queue);
  g_assert_cmpuint (taken->len, ==, 1);
  g_assert_cmpint (g_array_index (taken, LmpFillStretch, 0).before, ==, 900);
}

static void
test_anchors (Fixture *self, gconstpointer unused)
{
  LmpAnnotation *annotation = edit (self);

  sample_add_track (annotation, 3, "TTDPDLTT");
  sample_add_track (annotation, 4, "PTDPTDT");
  sample_add_track (annotation, 5, "TTA..DTT");
  g_assert_true (lmp_anchor_beside (annotation, 3, 3));
  assert_track (self, 3, "TPDPDLPT");
  g_assert_false (lmp_anchor_beside (annotation, 4, 3));
  lmp_anchor_around (annotation, 5, 3);
  assert_track (self, 5, "TPiiiDPT");
}

static void
add (const char *path, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  add ("/fill-queue/each-fill-joins-its-step", test_each_fill_joins_its_step);
  add ("/fill-queue/undo-during-a-job", test_undo_during_a_job);
  add ("/fill-queue/an-overtaken-stretch-wakes", test_an_overtaken_stretch_wakes);
  add ("/fill-queue/interpolation-stays", test_interpolation_stays);
  add ("/fill-queue/interpolation-goes-with-its-boxes", test_interpolation_goes_with_its_boxes);
  add ("/fill-queue/limits", test_limits);
  add ("/fill-queue/boxes-beyond-the-points-stay", test_boxes_beyond_the_points_stay);
  add ("/fill-queue/the-latest-goes-first", test_the_latest_goes_first);
  add ("/fill-queue/anchors", test_anchors);
  return g_test_run ();
}
