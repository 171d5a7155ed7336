#include "ui/tune/inside/sliding.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/tune/overlay.h"

#define TICK_MS 40
/* With animations turned off, it jumps this often and so does not glide. */
#define CALM_TICK_MS 1000
#define MOST_SPEED 1e6
#define MOST_HITS_DRAWN 300

enum {
  PROP_PLAYING = 1,
  PROP_SPEED,
  N_PROPS
};

struct _LmpSliding {
  GObject parent_instance;

  LmpWorkbench *workbench; /* weak */
  double speed;
  guint timer;
  gint64 last_tick;
  double owed; /* the part of a window that the ticks so far have left over */

  /* The position holds only on a level of this number and size. */
  int position, level, columns, rows;
  gboolean seeks_hit; /* on the level that has been asked for */
};

G_DEFINE_FINAL_TYPE (LmpSliding, lmp_sliding, G_TYPE_OBJECT)

static GParamSpec *properties[N_PROPS];
static guint moved_signal;

static gboolean
is_visited (int depth)
{
  return depth != LMP_DEPTH_SKIPPED && depth != LMP_DEPTH_MASKED;
}

/* The nearest window after @position in @direction that the scan visits, or -1. */
static int
find_next (const LmpFrame *map, int position, int direction)
{
  for (position += direction; position >= 0 && position < map->width * map->height;
       position += direction)
    if (is_visited (map->planes[0][position]))
      return position;
  return -1;
}

/* The first window from @position on that has that @depth, or -1. */
static int
find_depth (const LmpFrame *map, int position, int depth)
{
  const guint8 *found =
      memchr (map->planes[0] + position, depth, (gsize) map->width * map->height - position);

  return found != NULL ? (int) (found - map->planes[0]) : -1;
}

int
lmp_sliding_get_position (LmpSliding *self, const LmpAnswer *answer)
{
  const LmpFrame *map = answer->inside.map;
  gboolean holds = self->level == answer->inside.level && self->columns == map->width &&
                   self->rows == map->height;
  int position = holds ? self->position : 0, next = find_next (map, position - 1, 1);

  return next >= 0 ? next : MAX (find_next (map, position, -1), 0);
}

/* NULL while the answer is still that for another level. */
static const LmpAnswer *
get_answer (LmpSliding *self)
{
  const LmpAnswer *answer =
      self->workbench != NULL ? lmp_workbench_get_answer (self->workbench) : NULL;

  if (answer == NULL || answer->inside.map == NULL ||
      answer->inside.level != lmp_workbench_get_level (self->workbench))
    return NULL;
  return answer;
}

/* Also holds on to the level, which would otherwise follow the hits of a playing video. */
static void
move_to (LmpSliding *self, const LmpAnswer *answer, int position)
{
  self->position = position;
  self->level = answer->inside.level;
  self->columns = answer->inside.map->width;
  self->rows = answer->inside.map->height;
  g_signal_emit (self, moved_signal, 0);
  if (lmp_workbench_get_question (self->workbench)->inside.level != self->level)
    lmp_workbench_set_level (self->workbench, self->level);
}

static void
enter_level (LmpSliding *self, int level)
{
  self->level = -1;
  lmp_workbench_set_level (self->workbench, level);
}

/* The level that the scan takes up after the answer's, or -1. */
static int
find_following_level (const LmpAnswer *answer)
{
  return lmp_inside_find_next_level (&answer->inside, answer->inside.level,
                                     answer->question.settings[0]->options.largest_only ? -1 : 1);
}

static gboolean
is_at_end (LmpSliding *self, const LmpAnswer *answer)
{
  return find_next (answer->inside.map, lmp_sliding_get_position (self, answer), 1) < 0 &&
         find_following_level (answer) < 0;
}

static void
advance (LmpSliding *self, const LmpAnswer *answer, int windows)
{
  int start = lmp_sliding_get_position (self, answer), position = start;

  for (int i = 0; i < ABS (windows); i++) {
    int next = find_next (answer->inside.map, position, windows > 0 ? 1 : -1);

    if (next < 0)
      break;
    position = next;
  }
  if (position != start)
    move_to (self, answer, position);
  else if (windows > 0 && find_following_level (answer) >= 0)
    enter_level (self, find_following_level (answer));
}

static void
pause_sliding (LmpSliding *self)
{
  self->seeks_hit = FALSE;
  g_object_set (self, "playing", FALSE, NULL);
}

static void wait_for_tick (LmpSliding *self);

static gboolean
on_tick (gpointer slide)
{
  LmpSliding *self = slide;
  const LmpAnswer *answer = get_answer (self);
  double seconds = (double) (g_get_monotonic_time () - self->last_tick) / G_USEC_PER_SEC;

  wait_for_tick (self);
  if (answer != NULL && is_at_end (self, answer)) {
    pause_sliding (self);
  } else if (answer != NULL) {
    double windows;

    self->owed = modf (self->owed + self->speed * fmin (seconds, CALM_TICK_MS / 1000.0), &windows);
    advance (self, answer, windows);
  }
  return G_SOURCE_REMOVE;
}

/* Below the priority of drawing, so that a slow machine still shows each move. */
static void
wait_for_tick (LmpSliding *self)
{
  gboolean animates;

  g_object_get (gtk_settings_get_default (), "gtk-enable-animations", &animates, NULL);
  self->last_tick = g_get_monotonic_time ();
  self->timer = g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, animates ? TICK_MS : CALM_TICK_MS,
                                    on_tick, self, NULL);
}

static void
set_playing (LmpSliding *self, gboolean playing)
{
  const LmpAnswer *answer = get_answer (self);

  if (playing == (self->timer != 0))
    return;
  if (playing)
    wait_for_tick (self);
  else
    g_clear_handle_id (&self->timer, g_source_remove);
  if (playing && answer != NULL && is_at_end (self, answer))
    enter_level (self, answer->question.settings[0]->options.largest_only
                           ? (int) answer->inside.levels->len - 1
                           : 0);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PLAYING]);
}

void
lmp_sliding_step (LmpSliding *self, int windows)
{
  const LmpAnswer *answer = get_answer (self);

  pause_sliding (self);
  if (answer != NULL)
    advance (self, answer, windows);
}

void
lmp_sliding_rewind (LmpSliding *self)
{
  const LmpAnswer *answer = get_answer (self);

  pause_sliding (self);
  if (answer != NULL)
    move_to (self, answer, 0);
}

void
lmp_sliding_seek (LmpSliding *self, int depth)
{
  const LmpAnswer *answer = get_answer (self);

  pause_sliding (self);
  if (answer == NULL)
    return;

  int found = find_depth (answer->inside.map, lmp_sliding_get_position (self, answer) + 1, depth);
  if (found < 0)
    found = find_depth (answer->inside.map, 0, depth);
  if (found >= 0)
    move_to (self, answer, found);
}

void
lmp_sliding_seek_hit (LmpSliding *self)
{
  const LmpAnswer *answer = get_answer (self);

  pause_sliding (self);
  if (answer == NULL)
    return;

  const LmpInside *inside = &answer->inside;
  int n_stages = answer->scans[0]->detection->n_stages, count = inside->levels->len;
  gboolean has_more =
      find_depth (inside->map, lmp_sliding_get_position (self, answer) + 1, n_stages) >= 0;

  for (int i = 1; i < count && !has_more; i++) {
    int level = (inside->level + i) % count;

    if (g_array_index (inside->levels, LmpPyramidLevel, level).hits > 0) {
      self->seeks_hit = TRUE;
      enter_level (self, level);
      return;
    }
  }
  lmp_sliding_seek (self, n_stages);
}

static void
on_answered (LmpSliding *self)
{
  const LmpAnswer *answer = self->seeks_hit ? get_answer (self) : NULL;

  if (answer == NULL)
    return;
  self->seeks_hit = FALSE;
  move_to (self, answer,
           MAX (find_depth (answer->inside.map, 0, answer->scans[0]->detection->n_stages), 0));
}

char *
lmp_depth_get_title (int depth, int n_stages)
{
  if (depth == LMP_DEPTH_FLAT)
    return g_strdup (_ ("Too flat"));
  if (depth < n_stages)
    return g_strdup_printf (_ ("Rejected at stage %d"), depth + 1);
  return g_strdup (_ ("Passed every stage"));
}

void
lmp_sliding_draw (LmpSliding *self, const LmpCanvas *canvas, const LmpAnswer *answer)
{
  static const GdkRGBA colour = { 0.96, 0.83, 0.18, 1 };
  const LmpPyramidLevel *level = lmp_inside_get_level (&answer->inside);
  const LmpFrame *map = answer->inside.map;
  int position = lmp_sliding_get_position (self, answer);
  int n_stages = answer->scans[0]->detection->n_stages;
  double pitch = level->grid.step * level->grid.scale;
  guint32 colours[LMP_DEPTHS] = { 0 };

  /* Each window leaves its mark at its centre. */
  for (int depth = 0; depth <= n_stages; depth++)
    colours[depth] = lmp_tune_get_heat_colour ((double) depth / n_stages);
  lmp_tune_draw_map (canvas, map, position + 1, colours,
                     &(LmpBox){ level->region.x + (level->grid.box_width - pitch) / 2,
                                level->region.y + (level->grid.box_height - pitch) / 2,
                                map->width * pitch, map->height * pitch });

  for (int at = find_depth (map, 0, n_stages), drawn = 0;
       at >= 0 && at < position && drawn < MOST_HITS_DRAWN;
       at = find_depth (map, at + 1, n_stages), drawn++) {
    LmpBox hit = lmp_pyramid_level_locate (level, at % map->width, at / map->width);

    lmp_tune_draw_raw_hit (canvas, &hit);
  }

  LmpBox window = lmp_pyramid_level_locate (level, position % map->width, position / map->width);
  g_autofree char *title = lmp_depth_get_title (map->planes[0][position], n_stages);
  lmp_canvas_draw_box (canvas, &window,
                       &(LmpBoxStyle){ &colour, .selected = TRUE, .label = title });
}

static void
lmp_sliding_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  LmpSliding *self = LMP_SLIDING (object);

  if (id == PROP_PLAYING)
    g_value_set_boolean (value, self->timer != 0);
  else if (id == PROP_SPEED)
    g_value_set_double (value, self->speed);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
lmp_sliding_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  LmpSliding *self = LMP_SLIDING (object);

  if (id == PROP_PLAYING)
    set_playing (self, g_value_get_boolean (value));
  else if (id == PROP_SPEED)
    self->speed = g_value_get_double (value);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
lmp_sliding_dispose (GObject *object)
{
  LmpSliding *self = LMP_SLIDING (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_weak_pointer (&self->workbench);
  G_OBJECT_CLASS (lmp_sliding_parent_class)->dispose (object);
}

static void
lmp_sliding_class_init (LmpSlidingClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = lmp_sliding_get_property;
  object_class->set_property = lmp_sliding_set_property;
  object_class->dispose = lmp_sliding_dispose;
  properties[PROP_PLAYING] =
      g_param_spec_boolean ("playing", NULL, NULL, FALSE, flags | G_PARAM_EXPLICIT_NOTIFY);
  properties[PROP_SPEED] = g_param_spec_double ("speed", NULL, NULL, 1, MOST_SPEED, 1, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
  moved_signal = g_signal_new ("moved", LMP_TYPE_SLIDING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
lmp_sliding_init (LmpSliding *self)
{
  self->level = -1;
  self->speed = 1;
}

LmpSliding *
lmp_sliding_new (LmpWorkbench *workbench)
{
  LmpSliding *self = g_object_new (LMP_TYPE_SLIDING, NULL);

  g_set_weak_pointer (&self->workbench, workbench);
  g_signal_connect_object (workbench, "answered", G_CALLBACK (on_answered), self,
                           G_CONNECT_SWAPPED);
  return self;
}
