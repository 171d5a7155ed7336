/* Following faces that the detector has lost, in a crowd that is larger than the tracker holds. */
#include <glib/gstdio.h>

#include "core/jobs/faces/trails.h"
#include "core/track/tracker.h"
#include "tests/support/support.h"

#define COLUMNS 20
#define FACES (LMP_MAX_TARGETS + 4)
#define CELL 32
#define SIDE (COLUMNS * CELL)
#define FRAMES 2

/* A still picture of blocks, which is different in each cell. */
static char *
make_video (void)
{
  g_autoptr (GString) data = g_string_new (NULL);
  char *path;

  g_string_printf (data, "YUV4MPEG2 W%d H%d F25:1 Cmono\n", SIDE, SIDE);
  for (int frame = 0; frame < FRAMES; frame++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (1);
    char blocks[SIDE / 4];

    g_string_append (data, "FRAME\n");
    for (int y = 0; y < SIDE; y++) {
      for (guint i = 0; y % 4 == 0 && i < sizeof blocks; i++)
        blocks[i] = (char) g_rand_int (random);
      for (int x = 0; x < SIDE; x++)
        g_string_append_c (data, blocks[x / 4]);
    }
  }
  g_close (g_file_open_tmp ("limpet-XXXXXX.y4m", &path, NULL), NULL);
  g_assert_true (g_file_set_contents (path, data->str, data->len, NULL));
  return path;
}

static void
test_every_face_of_a_crowd_is_followed (LmpQueue *queue)
{
  g_autofree char *path = make_video ();
  g_autoptr (LmpVideo) video = lmp_video_open (path, NULL, NULL);
  g_autoptr (LmpClip) clip = lmp_clip_new (NULL, FRAMES, SIDE, SIDE, 25);
  g_autoptr (LmpAnnotation) known = lmp_annotation_new (clip);
  LmpRenderOptions masks = lmp_faces_default_masks ();
  LmpFaceJob job = { 0 };
  g_auto (LmpFaceSearch) search = { known, video, &job, &masks, .queue = queue };

  /* The detector sees them all on the first frame, and none on the second. */
  search.shots = g_new0 (guint, FRAMES);
  search.detections = g_array_new (FALSE, FALSE, sizeof (LmpMark));
  for (int i = 0; i < FACES; i++) {
    int x = i % COLUMNS * CELL, y = i / COLUMNS * CELL;
    LmpMark face = { 0, LMP_MARK_TRACKED, FALSE, { x + 4, y + 4, CELL - 8, CELL - 8 }, 0.9 };

    g_array_append_val (search.detections, face);
  }

  g_autoptr (GPtrArray) pieces = lmp_face_pieces_link (&search);
  g_assert_true (lmp_faces_follow_trails (&search, pieces, NULL));
  g_assert_cmpuint (pieces->len, ==, FACES);
  for (guint i = 0; i < pieces->len; i++) {
    const GArray *trail = lmp_face_piece_get_end (pieces->pdata[i], 1)->trail;

    g_assert_cmpuint (trail->len, ==, 1);
    g_assert_cmpfloat (lmp_box_share_in (&lmp_face_piece_get_mark (pieces->pdata[i], 1, 0)->box,
                                         &g_array_index (trail, LmpMark, 0).box),
                       >, 0.9);
  }
  g_unlink (path);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_on_device ("/face-trails/crowd", test_every_face_of_a_crowd_is_followed);
  return g_test_run ();
}
