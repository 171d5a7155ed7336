/* Follows a box through raw RGB frames from standard input with a Siamese network alone, by the
 * arithmetic of FEAR's makers:
 *
 *   siamese-raw EMBEDDER SEARCHER SIDE COPIES WIDTH HEIGHT X Y W H
 *
 * For each frame after the first it prints the box, and the milliseconds that COPIES searches took
 * together: the crops, the network and the read-back. */
#include <stdio.h>

#include "core/network/siamese.h"

#define TEMPLATE_REACH 1.4f  /* of the box's size */
#define PIXELS_PER_BOX 51.2f /* of the search crop, whatever its side */

typedef struct {
  int side, copies, width, height, x, y, w, h;
} Arguments;

static LmpGraph *
read_graph (const char *path, GError **error)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, error);
  g_autoptr (GBytes) contents = file != NULL ? g_mapped_file_get_bytes (file) : NULL;

  return contents != NULL ? lmp_graph_read (contents, error) : NULL;
}

static gboolean
upload_next (LmpImage *image, LmpQueue *queue, const Arguments *arguments)
{
  g_autoptr (LmpFrame) frame = lmp_frame_new (LMP_PIXELS_RGB, arguments->width, arguments->height);

  if (fread (frame->planes[0], lmp_frame_get_plane_size (frame, 0), 1, stdin) != 1)
    return FALSE;
  lmp_image_upload (image, queue, frame, LMP_IMAGE_COLOUR | LMP_IMAGE_OCTAVES);
  return lmp_queue_finish (queue, NULL);
}

static LmpCrop
grow (LmpCrop box, float factor)
{
  return (LmpCrop){ box.x, box.y, box.w * factor, box.h * factor };
}

static LmpCrop
find_box (const LmpSiameseCell *cells, int side, LmpCrop crop)
{
  int across = side / LMP_SIAMESE_STRIDE, best = 0;

  for (int i = 1; i < across * across; i++)
    best = cells[i].score > cells[best].score ? i : best;

  LmpSiameseCell cell = cells[best];
  int column = best % across, row = best / across;
  float x = column * LMP_SIAMESE_STRIDE + (cell.right - cell.left) / 2;
  float y = row * LMP_SIAMESE_STRIDE + (cell.bottom - cell.top) / 2;
  return (LmpCrop){ crop.x + (x / side - 0.5f) * crop.w, crop.y + (y / side - 0.5f) * crop.h,
                    (cell.left + cell.right) / side * crop.w,
                    (cell.top + cell.bottom) / side * crop.h };
}

static void
follow (LmpQueue *queue, LmpSiamese *siamese, const Arguments *arguments)
{
  int across = arguments->side / LMP_SIAMESE_STRIDE;
  g_autofree LmpSiameseCell *cells = g_new0 (LmpSiameseCell, arguments->copies * across * across);
  g_autofree LmpSiameseSearch *searches = g_new0 (LmpSiameseSearch, arguments->copies);
  g_auto (LmpBuffer) templates = { 0 };
  g_auto (LmpImage) image = { 0 };
  LmpCrop box = { arguments->x + arguments->w / 2.0f, arguments->y + arguments->h / 2.0f,
                  arguments->w, arguments->h };
  LmpCrop first = grow (box, TEMPLATE_REACH);

  lmp_buffer_reserve (queue, &templates, LMP_SIAMESE_TEMPLATE * sizeof (float));
  if (upload_next (&image, queue, arguments))
    lmp_siamese_embed (siamese, &image, &first, &templates, 0);
  while (lmp_queue_finish (queue, NULL) && upload_next (&image, queue, arguments)) {
    gint64 start = g_get_monotonic_time ();

    for (int i = 0; i < arguments->copies; i++)
      searches[i].crop = grow (box, arguments->side / PIXELS_PER_BOX);
    lmp_siamese_search (siamese, &image, &templates, searches, arguments->copies, cells);
    lmp_queue_finish (queue, NULL);
    box = find_box (cells, arguments->side, searches[0].crop);
    printf ("%.2f,%.2f,%.2f,%.2f,%.3f\n", box.x - box.w / 2, box.y - box.h / 2, box.w, box.h,
            (g_get_monotonic_time () - start) / 1e3);
  }
}

static gboolean
run (char **argv, GError **error)
{
  int n[8];
  for (int i = 0; i < 8; i++)
    n[i] = strtol (argv[3 + i], NULL, 10);

  Arguments arguments = { n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7] };
  g_autoptr (LmpGraph) embedder = read_graph (argv[1], error);
  g_autoptr (LmpGraph) searcher = embedder != NULL ? read_graph (argv[2], error) : NULL;
  g_autoptr (LmpQueue) queue = searcher != NULL ? lmp_queue_open (NULL, 0, error) : NULL;
  g_autoptr (LmpSiamese) siamese =
      queue != NULL ? lmp_siamese_new (queue, embedder, searcher, arguments.side, error) : NULL;

  if (siamese == NULL)
    return FALSE;
  follow (queue, siamese, &arguments);
  return lmp_queue_finish (queue, error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  if (argc == 11 && run (argv, &error))
    return 0;
  g_printerr ("%s\n", error != NULL ? error->message : "Wrong number of arguments");
  return 1;
}
