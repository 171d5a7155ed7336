#include "core/track/target-file.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "core/track/tracker-private.h"

#define COMPRESSION 1 /* zlib's quickest */

#define MAX_WEIGHT 1e6 /* of a filter; sums of their products stay finite */
#define MAX_SHARE 1.01 /* 1, and what rounding adds */
#define MAX_FRAMES_ACROSS 16
#define MIN_WINDOW_SIDE 6

G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);
G_STATIC_ASSERT (LMP_TARGET_VERSION == 1 && sizeof (LmpSavedTarget) == 4342496);

/* NaN is within nothing. */
static gboolean
within (double value, double low, double high)
{
  return value >= low && value <= high;
}

/* For @size bytes of floats. */
static gboolean
all_within (const void *values, gsize size, double low, double high)
{
  for (gsize i = 0; i < size / sizeof (float); i++)
    if (!within (((const float *) values)[i], low, high))
      return FALSE;
  return TRUE;
}

static gboolean
has_sound_place (const LmpSavedTarget *self)
{
  const LmpPose *pose = &self->pose;
  double far = MAX_FRAMES_ACROSS * (double) MAX (self->frame_width, self->frame_height);

  return within (self->frame_width, 1, LMP_MAX_FRAME_SIDE) &&
         within (self->frame_height, 1, LMP_MAX_FRAME_SIDE) && within (pose->x, -far, far) &&
         within (pose->y, -far, far) && within (pose->w, 1, far) && within (pose->h, 1, far) &&
         within (pose->angle, -2 * G_PI, 2 * G_PI) && within (self->cells_w, 2, LMP_GRID) &&
         within (self->cells_h, 2, LMP_GRID) &&
         within (self->aspect, 1.0 / LMP_MAX_FRAME_SIDE, LMP_MAX_FRAME_SIDE);
}

static gboolean
has_sound_habits (const LmpSavedTarget *self)
{
  const LmpUsual *usual = &self->usual;

  return within (usual->peak, -MAX_WEIGHT, MAX_WEIGHT) &&
         within (usual->lasting, -MAX_WEIGHT, MAX_WEIGHT) &&
         within (usual->positive, 0, MAX_SHARE) && within (usual->inside, 0, MAX_SHARE) &&
         within (usual->outside, 0, MAX_SHARE) && within (usual->mode_x, -LMP_GRID, LMP_GRID) &&
         within (usual->mode_y, -LMP_GRID, LMP_GRID) && within (usual->spread_x, 0, LMP_GRID) &&
         within (usual->spread_y, 0, LMP_GRID);
}

static gboolean
has_sound_followers (const LmpSavedTarget *self)
{
  for (const LmpShapeFilter *shape = self->shapes; shape < self->shapes + LMP_AXES; shape++)
    if (!all_within (shape->energy, sizeof shape->energy, 0, MAX_WEIGHT))
      return FALSE;
  return all_within (&self->filter, sizeof self->filter, -MAX_WEIGHT, MAX_WEIGHT) &&
         all_within (self->shapes, sizeof self->shapes, -MAX_WEIGHT, MAX_WEIGHT) &&
         all_within (&self->colour, sizeof self->colour, 0, MAX_SHARE);
}

/* The revision must have room to rise. The samples' kinds are worked out again from the memory. */
static gboolean
has_sound_memory (const LmpSavedTarget *self)
{
  const LmpMemory *memory = &self->memory;

  for (int i = 0; i < LMP_SAMPLES; i++)
    if (memory->serials[i] > memory->revision || memory->pinned[i] > 1)
      return FALSE;
  return within (memory->revision, 1, G_MAXINT32);
}

/* Eight at a time, since there are over a million. */
static gboolean
has_sound_levels (const LmpSavedTarget *self)
{
  guint64 bits = 0, eight;

  G_STATIC_ASSERT ((LMP_LEVELS & (LMP_LEVELS - 1)) == 0);
  for (gsize at = 0; at < sizeof self->levels; at += sizeof eight) {
    memcpy (&eight, (const guint8 *) self->levels + at, sizeof eight);
    bits |= eight;
  }
  return (bits & ~(0x0101010101010101 * (LMP_LEVELS - 1))) == 0;
}

static gboolean
has_sound_cascades (const LmpSavedTarget *self)
{
  const LmpWindowFit *stock = &self->stock_fit;

  return has_sound_levels (self) &&
         within (self->window_width, MIN_WINDOW_SIDE, LMP_WINDOW_MAX_SIDE) &&
         within (self->window_height, MIN_WINDOW_SIDE, LMP_WINDOW_MAX_SIDE) &&
         self->window_width * self->window_height < 1.2 * LMP_WINDOW_AREA &&
         self->positives <= LMP_BOOST_POSITIVES && self->negatives <= LMP_BOOST_NEGATIVES &&
         self->held_out <= LMP_BOOST_HELD_OUT &&
         (stock->width == 0 ||
          (within (stock->span_x, 0.01, 100) && within (stock->span_y, 0.01, 100) &&
           within (stock->span_x * stock->span_y, 0.1, 10) && within (stock->shift_x, -100, 100) &&
           within (stock->shift_y, -100, 100)));
}

gboolean
lmp_saved_target_is_sound (const LmpSavedTarget *self)
{
  return has_sound_place (self) && has_sound_habits (self) && has_sound_memory (self) &&
         has_sound_cascades (self) && has_sound_followers (self);
}

GBytes *
lmp_saved_target_pack (const LmpSavedTarget *self, int level)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, level);
  const LmpTargetHeader header = { LMP_TARGET_SIGNATURE, LMP_TARGET_VERSION };
  gsize room = 2 * sizeof *self, read, written = 0;
  char *file = g_malloc (sizeof header + room);

  /* With this much room it cannot fail. */
  memcpy (file, &header, sizeof header);
  g_converter_convert (G_CONVERTER (gzip), self, sizeof *self, file + sizeof header, room,
                       G_CONVERTER_INPUT_AT_END, &read, &written, NULL);
  return g_bytes_new_take (g_realloc (file, sizeof header + written), sizeof header + written);
}

LmpSavedTarget *
lmp_saved_target_unpack (GBytes *contents, GError **error)
{
  gsize size, read, written;
  const char *file = g_bytes_get_data (contents, &size);
  LmpTargetHeader header = { "", 0 };

  if (size >= sizeof header)
    memcpy (&header, file, sizeof header);
  if (memcmp (header.signature, LMP_TARGET_SIGNATURE, sizeof LMP_TARGET_SIGNATURE) != 0) {
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FORMAT,
                         _ ("This is not a Limpet target file"));
    return NULL;
  }
  if (header.version > LMP_TARGET_VERSION) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
                 _ ("This target file has format version %u: it needs a newer Limpet"),
                 header.version);
    return NULL;
  }

  g_autoptr (GZlibDecompressor) gzip = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autofree LmpSavedTarget *saved = g_new0 (LmpSavedTarget, 1);
  if (header.version != LMP_TARGET_VERSION ||
      g_converter_convert (G_CONVERTER (gzip), file + sizeof header, size - sizeof header, saved,
                           sizeof *saved, G_CONVERTER_INPUT_AT_END, &read, &written,
                           NULL) != G_CONVERTER_FINISHED ||
      read != size - sizeof header || written != sizeof *saved ||
      !lmp_saved_target_is_sound (saved)) {
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FORMAT,
                         _ ("This target file is damaged or cut short"));
    return NULL;
  }
  return g_steal_pointer (&saved);
}

/* Copies the parts of @saved that live on the device, one way or the other. */
static void
transfer (LmpTracker *self, int slot, LmpSavedTarget *saved, gboolean to_device)
{
  const struct {
    void *data;
    gsize size;
  } parts[LMP_N_MODELS] = {
    [LMP_MODEL_FILTER] = { &saved->filter, sizeof saved->filter },
    [LMP_MODEL_SHAPE] = { saved->shapes, sizeof saved->shapes },
    [LMP_MODEL_COLOUR] = { &saved->colour, sizeof saved->colour },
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

GBytes *
lmp_tracker_save_target (LmpTracker *self, guint id, GError **error)
{
  const LmpTarget *target = lmp_tracker_find (self, id, error);
  if (target == NULL)
    return NULL;

  g_autofree LmpSavedTarget *saved = g_new0 (LmpSavedTarget, 1);
  saved->pose = target->standing.pose;
  saved->usual = target->usual;
  saved->cells_w = target->cells_w;
  saved->cells_h = target->cells_h;
  saved->aspect = target->aspect;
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
  return lmp_queue_finish (self->queue, error) ? lmp_saved_target_pack (saved, COMPRESSION) : NULL;
}

gboolean
lmp_tracker_load_target (LmpTracker *self, guint id, GBytes *contents, GError **error)
{
  g_autofree LmpSavedTarget *saved = lmp_saved_target_unpack (contents, error);
  if (saved == NULL)
    return FALSE;

  lmp_tracker_remove (self, id);
  LmpTarget *target = lmp_tracker_add_target (self, id, error);
  if (target == NULL)
    return FALSE;

  target->standing = (LmpStanding){ LMP_STATE_LOST, saved->pose, LMP_LONG_GONE, saved->frame_width,
                                    saved->frame_height };
  target->usual = saved->usual;
  target->lessons = LMP_LONG_GONE;
  target->cells_w = saved->cells_w;
  target->cells_h = saved->cells_h;
  target->aspect = saved->aspect;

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
