/* What of reading videos cannot be seen from the terminal: copies, cancelling and the cache. */
#include <errno.h>
#include <glib/gstdio.h>
#include <sys/syscall.h>

#include "core/media/file/index-cache.h"
#include "core/media/video.h"
#include "core/media/write/encoder.h"

#define SIDE 32
#define LEVELS_PER_FRAME 3

static char *scratch;

/* A video whose brightness tells each frame's number, with a key frame each 30. */
static const char *
make_video (int frames)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LmpEncoder) encoder =
      lmp_encoder_new (scratch, &(LmpEncoderOptions){ .rate = 25, .live = TRUE }, &error);
  for (int i = 0; i < frames && error == NULL; i++) {
    g_autoptr (LmpFrame) frame = lmp_frame_new (LMP_PIXELS_I420, SIDE, SIDE);

    memset (frame->planes[0], 20 + LEVELS_PER_FRAME * i, SIDE * SIDE);
    lmp_encoder_write (encoder, frame, i / 25.0, &error);
  }
  g_assert_no_error (error);
  g_assert_true (lmp_encoder_finish (encoder, NULL, NULL));
  return scratch;
}

static void
assert_reads (LmpVideo *video, int number)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LmpFrame) frame = lmp_video_read (video, number, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpint (frame->number, ==, number);
  g_assert_cmpfloat_with_epsilon (frame->time, number / 25.0, 1e-6);
  g_assert_cmpint (ABS (frame->planes[0][0] - 20 - LEVELS_PER_FRAME * number), <=, 1);
}

static gpointer
read_backwards (gpointer video)
{
  for (int number = 69; number >= 0; number--)
    assert_reads (video, number);
  lmp_video_free (video);
  return NULL;
}

static void
test_copy_outlives_its_original (void)
{
  const char *path = make_video (70);
  LmpVideo *video = lmp_video_open (path, NULL, NULL);
  GThread *thread = g_thread_new ("copy", read_backwards, lmp_video_copy (video));

  assert_reads (video, 45);
  lmp_video_free (video);
  g_thread_join (thread);
}

static void
test_reads_on_after_cancelling (void)
{
  const char *path = make_video (70);
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();
  g_autoptr (LmpVideo) video = lmp_video_open (path, NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancelled);
  g_assert_null (lmp_video_read (video, 65, cancelled, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  assert_reads (video, 65);
  g_clear_error (&error);
  g_assert_null (lmp_video_open (path, cancelled, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_file_that_goes_away (void)
{
  const char *path = make_video (70);
  g_autoptr (LmpVideo) video = lmp_video_open (path, NULL, NULL);
  g_autoptr (LmpVideo) copy = lmp_video_copy (video);
  g_autoptr (GError) error = NULL;

  g_remove (path);
  g_assert_null (lmp_video_read (copy, 65, NULL, &error));
  g_assert_true (g_str_has_prefix (error->message, path));
}

static gint64
count_frames (const char *path)
{
  g_autoptr (LmpVideo) video = lmp_video_open (path, NULL, NULL);

  return lmp_video_get_info (video)->frames;
}

static void
test_cache (void)
{
  const char *path = make_video (40);
  g_autofree char *location = lmp_index_cache_locate (path);
  g_autoptr (LmpIndex) index = lmp_index_open (path, NULL, NULL);

  /* An index with frames taken off shows whether it is the one in use. */
  g_array_set_size (index->packet_of, 35);
  lmp_index_cache_save (location, index);
  g_assert_cmpint (count_frames (path), ==, 35);

  /* A stretch of zeros, as after a crash, leaves numbers that are all in range. */
  g_autofree char *bytes = NULL;
  gsize size;
  g_assert_true (g_file_get_contents (location, &bytes, &size, NULL));
  memset (bytes + size / 2, 0, size / 8);
  g_file_set_contents (location, bytes, size, NULL);
  g_assert_cmpint (count_frames (path), ==, 40);
  g_file_set_contents (location, "damaged", -1, NULL);
  g_assert_cmpint (count_frames (path), ==, 40);

  lmp_index_cache_save (location, index);
  make_video (50);
  g_assert_cmpint (count_frames (path), ==, 50);
  g_remove (location);
}

/* While this is set, the disk fails on all but the start of the scratch file. */
static gboolean disk_fails;

ssize_t
read (int fd, void *buf, size_t nbytes)
{
  struct stat status;

  if (disk_fails && fstat (fd, &status) == 0 && S_ISREG (status.st_mode)) {
    if (lseek (fd, 0, SEEK_CUR) > status.st_size / 2) {
      errno = EIO;
      return -1;
    }
    nbytes = MIN (nbytes, 256);
  }
  return syscall (SYS_read, fd, buf, nbytes);
}

static void
test_read_error (void)
{
  const char *path = make_video (70);
  g_autoptr (GError) error = NULL;

  disk_fails = TRUE;
  g_assert_null (lmp_video_open (path, NULL, &error));
  disk_fails = FALSE;
  g_assert_nonnull (strstr (error->message, g_strerror (EIO)));
  g_assert_cmpint (count_frames (path), ==, 70);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/video/copy-outlives-its-original", test_copy_outlives_its_original);
  g_test_add_func ("/video/reads-on-after-cancelling", test_reads_on_after_cancelling);
  g_test_add_func ("/video/file-that-goes-away", test_file_that_goes_away);
  g_test_add_func ("/video/cache", test_cache);
  g_test_add_func ("/video/read-error", test_read_error);

  g_close (g_file_open_tmp ("limpet-XXXXXX.mkv", &scratch, NULL), NULL);
  int status = g_test_run ();
  g_remove (scratch);
  g_free (scratch);
  return status;
}
