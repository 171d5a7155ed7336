/* Target files. After the signature and the version comes one gzip stream, whose checksum shows
 * damage, holding a Saved in little-endian order. A change to any struct in it, or to what the
 * features mean, needs a new version and a way to read this one. */
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <math.h>

#include "core/track/tracker-private.h"

#define SIGNATURE "Limpet target\n\x1a"
#define VERSION 1
#define LARGEST_VALUE 1e9f

typedef struct {
  char signature[sizeof SIGNATURE];
  guint32 version;
} Header;

/* Nothing but floats, so that they can be checked as one array. */
typedef struct {
  LmpFilters filter;
  LmpShapeFilter shapes[LMP_AXES];
  LmpColourModel colour;
  LmpPose pose;
  LmpUsual usual;
  float cells_w, cells_h, aspect;
} Reals;

typedef struct {
  Reals reals;
  gint32 frame_width, frame_height;
  gint32 window_width, window_height;
  guint32 positives, negatives, held_out, random;
  LmpWindowFit stock_fit;
  LmpMemory memory;
  LmpSampleStore samples;
  guint8 levels[LMP_POOL][LMP_BOOST_EXAMPLES];
} Saved;

G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* Copies the parts of @saved that live on the device, one way or the other. */
static void
transfer (LmpTracker *self, int slot, Saved *saved, gboolean to_device)
{
  const struct {
    void *data;
    gsize size;
  } parts[LMP_N_MODELS] = {
    [LMP_MODEL_FILTER] = { &saved->reals.filter, sizeof saved->reals.filter },
    [LMP_MODEL_SHAPE] = { saved->reals.shapes, sizeof saved->reals.shapes },
    [LMP_MODEL_COLOUR] = { &saved->reals.colour, sizeof saved->reals.colour },
    [LMP_MODEL_SAMPLES] = { &saved->samples, sizeof saved->samples },
    [LMP_MODEL_BOOST] = { saved->levels, sizeof saved->levels },
  };

  for (int model = 0; model < LMP_N_MODELS; model++) {
    if (to_device)
      lmp_models_write (&self->models, self->queue, slot, model, 0, parts[model].data,
                        parts[model].size);
    else
      lmp_models_read (&self->models, self->queue, slot, model, 0, parts[model].data,
                       parts[model].size);
  }
}

static GBytes *
pack (const Saved *saved, GError **error)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  const Header header = { SIGNATURE, VERSION };
  gsize room = 2 * sizeof *saved, read, written;
  g_autofree char *file = g_malloc (sizeof header + room);

  memcpy (file, &header, sizeof header);
  if (g_converter_convert (G_CONVERTER (gzip), saved, sizeof *saved, file + sizeof header, room,
                           G_CONVERTER_INPUT_AT_END, &read, &written, error) == G_CONVERTER_ERROR)
    return NULL;
  return g_bytes_new (file, sizeof header + written);
}

GBytes *
lmp_tracker_save_target (LmpTracker *self, guint id, GError **error)
{
  const LmpTarget *target = lmp_tracker_find (self, id, error);
  if (target == NULL)
    return NULL;

  g_autofree Saved *saved = g_new0 (Saved, 1);
  saved->reals.pose = target->standing.pose;
  saved->reals.usual = target->usual;
  saved->reals.cells_w = target->cells_w;
  saved->reals.cells_h = target->cells_h;
  saved->reals.aspect = target->aspect;
  saved->frame_width = target->standing.width;
  saved->frame_height = target->standing.height;
  saved->window_width = target->boosting.fit.width;
  saved->window_height = target->boosting.fit.height;
  saved->positives = target->boosting.positives;
  saved->negatives = target->boosting.negatives;
  saved->held_out = target->boosting.held_out;
  saved->random = target->boosting.random;
  saved->stock_fit = target->stock_fit;
  saved->memory = target->memory;
  transfer (self, target->slot, saved, FALSE);
  return lmp_queue_finish (self->queue, error) ? pack (saved, error) : NULL;
}

static gboolean
within (double value, double low, double high)
{
  return value >= low && value <= high;
}

/* Whether kernels may trust it, even if somebody made its checksum right. */
static gboolean
is_sound (const Saved *saved)
{
  const Reals *reals = &saved->reals;
  const LmpWindowFit *stock = &saved->stock_fit;

  for (gsize i = 0; i < sizeof *reals / sizeof (float); i++)
    if (!within (((const float *) reals)[i], -LARGEST_VALUE, LARGEST_VALUE))
      return FALSE;
  return within (saved->frame_width, 1, LMP_MAX_FRAME_SIDE) &&
         within (saved->frame_height, 1, LMP_MAX_FRAME_SIDE) &&
         within (reals->pose.w, 1, 4 * LMP_MAX_FRAME_SIDE) &&
         within (reals->pose.h, 1, 4 * LMP_MAX_FRAME_SIDE) &&
         within (reals->cells_w, 2, LMP_GRID) && within (reals->cells_h, 2, LMP_GRID) &&
         reals->aspect > 0 && within (saved->window_width, 6, LMP_WINDOW_MAX_SIDE) &&
         within (saved->window_height, 6, LMP_WINDOW_MAX_SIDE) &&
         saved->window_width * saved->window_height < 1.2 * LMP_WINDOW_AREA &&
         saved->positives <= LMP_BOOST_POSITIVES && saved->negatives <= LMP_BOOST_NEGATIVES &&
         saved->held_out <= LMP_BOOST_HELD_OUT && saved->memory.revision > 0 &&
         (stock->width == 0 ||
          (within (stock->span_x, 0.01, 100) && within (stock->span_y, 0.01, 100) &&
           within (stock->shift_x, -100, 100) && within (stock->shift_y, -100, 100)));
}

static Saved *
unpack (GBytes *contents, GError **error)
{
  gsize size, read, written;
  const char *file = g_bytes_get_data (contents, &size);
  Header header = { "", 0 };

  if (size >= sizeof header)
    memcpy (&header, file, sizeof header);
  if (memcmp (header.signature, SIGNATURE, sizeof SIGNATURE) != 0) {
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FORMAT,
                         _ ("This is not a Limpet target file"));
    return NULL;
  }
  if (header.version > VERSION) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
                 _ ("This target file has format version %u: it needs a newer Limpet"),
                 header.version);
    return NULL;
  }

  g_autoptr (GZlibDecompressor) gzip = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autofree Saved *saved = g_new0 (Saved, 1);
  if (header.version != VERSION ||
      g_converter_convert (G_CONVERTER (gzip), file + sizeof header, size - sizeof header, saved,
                           sizeof *saved, G_CONVERTER_INPUT_AT_END, &read, &written,
                           NULL) != G_CONVERTER_FINISHED ||
      read != size - sizeof header || written != sizeof *saved || !is_sound (saved)) {
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FORMAT,
                         _ ("This target file is damaged or cut short"));
    return NULL;
  }
  return g_steal_pointer (&saved);
}

gboolean
lmp_tracker_load_target (LmpTracker *self, guint id, GBytes *contents, GError **error)
{
  g_autofree Saved *saved = unpack (contents, error);
  if (saved == NULL)
    return FALSE;

  lmp_tracker_remove (self, id);
  LmpTarget *target = lmp_tracker_add_target (self, id, error);
  if (target == NULL)
    return FALSE;

  target->standing = (LmpStanding){ LMP_STATE_LOST, saved->reals.pose, LMP_LONG_GONE,
                                    saved->frame_width, saved->frame_height };
  target->usual = saved->reals.usual;
  target->lessons = LMP_LONG_GONE;
  target->cells_w = saved->reals.cells_w;
  target->cells_h = saved->reals.cells_h;
  target->aspect = saved->reals.aspect;

  target->stock_fit = saved->stock_fit;
  target->memory = saved->memory;
  target->placed_serial = saved->memory.revision + 1;

  /* The cascade is trained again from its examples; its pool follows from the window. */
  LmpBoosting *boosting = &target->boosting;
  lmp_boosting_start (boosting, target->slot, saved->window_width, saved->window_height,
                      self->queue, &self->models, &self->finder.bank);
  boosting->positives = saved->positives;
  boosting->negatives = saved->negatives;
  boosting->held_out = saved->held_out;
  boosting->random = saved->random;
  transfer (self, target->slot, saved, TRUE);
  lmp_teach_sync_memory (self, target);
  if (boosting->positives > 0 && boosting->negatives > 0)
    lmp_booster_train (&self->booster, boosting, &self->finder.bank, LMP_STUMPS);
  lmp_teach_run (self);
  lmp_tracker_update_results (self);
  return lmp_queue_finish (self->queue, error);
}
