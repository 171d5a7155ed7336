/* A pass scans one background at a random few of the scales that a detection would visit. So each
 * pass sees new windows, and all of them together tell how many false windows a frame has. */
#include "core/detect/train/miner.h"

#include <math.h>

#include "core/detect/train/pool.h"
#include "core/detect/train/views.h"

#define MAX_PIXELS (200 << 20)
#define SCALE_FACTOR 1.1
#define FINE_STEP_SCALE 2 /* from here on a detection judges every window, not every other */

/* A pass takes one scale in so many. */
#define LEAST_SPACING 4.0
#define MOST_SPACING 32.0
#define LEAST_PASSES 64
#define MOST_PASSES 600
#define MOST_WINDOWS 50e6
#define MOST_COUNTED_WINDOWS 12e6
#define ENOUGH_COUNTED 2000 /* false windows */
#define LEAST_COUNTING_PASSES 16
#define MOST_COUNTING_PASSES 160
#define HELD_OUT_EVERY 4
#define SURPLUS 4        /* a pass aims to see this many times the windows that it takes */
#define MOST_TESTED 2048 /* of a pass's hits, for being on an object */

/* The most that a negative overlaps an object, and lies on one whose box is not exact. */
#define MAX_OVERLAP 0.3
#define MAX_SHARE_ON_OBJECT 0.25

typedef struct {
  LmpFrame *grey;
  GArray *objects; /* LmpKeepOut */
} Background;

static void
clear_background (gpointer data)
{
  Background *background = data;

  lmp_frame_unref (background->grey);
  g_array_unref (background->objects);
}

void
lmp_miner_clear (LmpMiner *self)
{
  g_clear_pointer (&self->backgrounds, g_array_unref);
  lmp_bank_clear (&self->bank);
  lmp_scanner_clear (&self->scanner);
  lmp_image_clear (&self->image);
}

static gsize
count_pixels (const LmpFrame *frame)
{
  return (gsize) frame->width * frame->height;
}

static void
drop_every_other (LmpMiner *self)
{
  for (guint i = 1; i < self->backgrounds->len; i++) {
    self->pixels -= count_pixels (g_array_index (self->backgrounds, Background, i).grey);
    g_array_remove_index (self->backgrounds, i);
  }
  self->thinning++;
}

static LmpFrame *
read_grey (LmpQueue *queue, const LmpImage *image)
{
  const LmpOctave *full = &image->pyramid.octaves[0];
  gsize size = (gsize) full->stride * full->height;
  guint8 *pixels = g_malloc (size);

  lmp_buffer_read (queue, &image->grey, 0, pixels, size);
  lmp_queue_finish (queue, NULL);
  return lmp_frame_wrap (&(LmpFrame){ LMP_PIXELS_GREY,
                                      full->width,
                                      full->height,
                                      { pixels },
                                      .strides = { full->stride },
                                      .pixel_aspect = 1,
                                      .owner = pixels,
                                      .free_owner = g_free });
}

void
lmp_miner_add (LmpMiner *self, LmpQueue *queue, const LmpKeepOut *objects, guint count)
{
  if (self->backgrounds == NULL) {
    self->backgrounds = g_array_new (FALSE, FALSE, sizeof (Background));
    g_array_set_clear_func (self->backgrounds, clear_background);
  }
  if (self->offered++ % (1U << self->thinning) != 0)
    return;

  Background background = { read_grey (queue, &self->image),
                            g_array_new (FALSE, FALSE, sizeof (LmpKeepOut)) };
  g_array_append_vals (background.objects, objects, count);
  g_array_append_val (self->backgrounds, background);
  self->pixels += count_pixels (background.grey);
  if (self->pixels > MAX_PIXELS && self->backgrounds->len > 1)
    drop_every_other (self);
}

/* The golden ratio spreads any run of turns evenly over the list. */
static const Background *
take_turn (LmpMiner *self)
{
  double place = fmod (self->next++ * (sqrt (5) - 1) / 2, 1);

  return &g_array_index (self->backgrounds, Background, (guint) (place * self->backgrounds->len));
}

static GArray *
list_areas (LmpMiner *self, const LmpFrame *frame, const LmpCascade *cascade, int slot,
            double spacing)
{
  GArray *areas = g_array_new (FALSE, FALSE, sizeof (LmpScanArea));
  double phase = lmp_draw (&self->random);

  for (int i = 0;; i++) {
    double scale = pow (SCALE_FACTOR, (i + phase) * spacing);
    LmpScanArea area = {
      .slot = slot,
      .source = { 0, 0, frame->width, frame->height },
      .width = lround (frame->width / scale),
      .height = lround (frame->height / scale),
      .step = scale < FINE_STEP_SCALE ? 2 : 1,
      .floor = cascade->floor,
      .sampling = LMP_SAMPLE_EXACT,
    };

    if (area.width < cascade->width || area.height < cascade->height)
      return areas;
    g_array_append_val (areas, area);
  }
}

static LmpBox
locate (const GArray *areas, const LmpCascade *cascade, int window)
{
  const LmpScanArea *area = &g_array_index (areas, LmpScanArea, areas->len - 1);

  while (area->offset > window)
    area--;

  int column = (window - area->offset) % area->columns;
  int row = (window - area->offset) / area->columns;
  double across = area->source.w / area->width, down = area->source.h / area->height;
  return (LmpBox){ column * area->step * across, row * area->step * down, cascade->width * across,
                   cascade->height * down };
}

static gboolean
is_negative (const LmpBox *window, const GArray *objects, gboolean only_clear)
{
  for (guint i = 0; i < objects->len; i++) {
    const LmpKeepOut *object = &g_array_index (objects, LmpKeepOut, i);
    LmpBox common = lmp_box_intersect (window, &object->box);
    gboolean lies_on = common.w * common.h > MAX_SHARE_ON_OBJECT * window->w * window->h;

    if (lies_on &&
        (only_clear || !object->is_exact || lmp_box_overlap (window, &object->box) > MAX_OVERLAP))
      return FALSE;
  }
  return TRUE;
}

/* The windows that passed every stage, in the order of the maps. */
static GArray *
scan (LmpMiner *self, LmpQueue *queue, LmpFrame *frame, GArray *areas, int n_stages)
{
  GArray *hits = g_array_new (FALSE, FALSE, sizeof (int));

  lmp_image_upload (&self->image, queue, frame, LMP_IMAGE_GREY);
  lmp_queue_set_stage (queue, "mine");
  lmp_scanner_scan (&self->scanner, queue, &self->bank, &self->image, (LmpScanArea *) areas->data,
                    areas->len);

  int count = self->scanner.windows;
  g_autofree guint8 *depths = g_malloc (count);
  lmp_buffer_read (queue, &self->scanner.depths, 0, depths, count);
  if (!lmp_queue_finish (queue, NULL))
    return hits;
  for (guint8 *at = depths; (at = memchr (at, n_stages, depths + count - at)) != NULL; at++)
    g_array_append_vals (hits, &(int){ at - depths }, 1);
  return hits;
}

/* Cuts out up to @quota false windows, and returns how many of those the pass has seen. */
static double
mine_pass (LmpMiner *self, LmpQueue *queue, const Background *background, GArray *areas,
           LmpExamples *examples, LmpMining *mining, guint quota)
{
  const LmpCascade *cascade =
      lmp_bank_get_slot (&self->bank, g_array_index (areas, LmpScanArea, 0).slot)->cascade;
  g_autoptr (GArray) hits = scan (self, queue, background->grey, areas, cascade->n_stages);
  g_autoptr (GArray) cuts = g_array_new (FALSE, FALSE, sizeof (LmpCut));
  int *order = (int *) hits->data, tested = MIN (hits->len, MOST_TESTED), wrong = 0;

  for (int i = 0; i < tested; i++) {
    int pick = lmp_draw_from (&self->random, i, hits->len - 1);
    LmpBox window = locate (areas, cascade, order[pick]);

    order[pick] = order[i];
    if (!is_negative (&window, background->objects, mining->only_clear))
      continue;
    wrong++;
    if (cuts->len < quota && mining->found < mining->wanted) {
      LmpCut cut = lmp_view_plainly (&window);

      cut.index = mining->places[mining->found++];
      g_array_append_val (cuts, cut);
    }
  }
  lmp_examples_cut (examples, queue, &self->image, (LmpCut *) cuts->data, cuts->len);
  return tested > 0 ? (double) wrong * hits->len / tested : 0;
}

gboolean
lmp_miner_run (LmpMiner *self, LmpQueue *queue, LmpCascade *cascade, LmpExamples *examples,
               LmpMining *mining, GCancellable *cancellable, GError **error)
{
  if (self->backgrounds == NULL)
    return TRUE;

  int slot = lmp_bank_add (&self->bank, queue, cascade), passes = 0;
  guint quota = MAX (mining->wanted / LEAST_PASSES, 1);
  double spacing = CLAMP (mining->expected / (SURPLUS * quota), LEAST_SPACING, MOST_SPACING);
  double windows = 0, wrong = 0;

  for (; mining->found < mining->wanted && passes < MOST_PASSES && windows < MOST_WINDOWS;
       passes++) {
    const Background *background = take_turn (self);
    g_autoptr (GArray) areas = list_areas (self, background->grey, cascade, slot, spacing);
    int first = mining->found;

    if (areas->len == 0)
      continue;
    wrong += mine_pass (self, queue, background, areas, examples, mining, quota);
    windows += self->scanner.windows;
    /* Windows of one pass resemble each other, so they are held out together. */
    for (int i = first; i < mining->found; i++)
      mining->labels[mining->places[i]] = passes % HELD_OUT_EVERY == HELD_OUT_EVERY - 1 ? 0 : -1;
    if (!lmp_queue_finish (queue, error) ||
        g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
  }
  mining->rate = wrong * spacing / MAX (passes, 1);
  lmp_bank_remove (&self->bank, slot);
  return TRUE;
}

gboolean
lmp_miner_count (LmpMiner *self, LmpQueue *queue, LmpCascade *cascade, double *rate, GError **error)
{
  *rate = NAN;
  if (self->backgrounds == NULL)
    return TRUE;

  int slot = lmp_bank_add (&self->bank, queue, cascade), passes = 0;
  double windows = 0, wrong = 0;

  /* Each count starts with the same windows, so that two stages can be compared. */
  self->next = self->random = 0;
  for (;
       passes < LEAST_COUNTING_PASSES ||
       (passes < MOST_COUNTING_PASSES && windows < MOST_COUNTED_WINDOWS && wrong < ENOUGH_COUNTED);
       passes++) {
    const Background *background = take_turn (self);
    g_autoptr (GArray) areas = list_areas (self, background->grey, cascade, slot, LEAST_SPACING);
    guint32 random = self->random;

    if (areas->len == 0)
      continue;
    wrong += mine_pass (self, queue, background, areas, NULL, &(LmpMining){ 0 }, 0);
    windows += self->scanner.windows;
    self->random = random;
    if (!lmp_queue_finish (queue, error))
      return FALSE;
  }
  *rate = wrong * LEAST_SPACING / passes;
  lmp_bank_remove (&self->bank, slot);
  return TRUE;
}
