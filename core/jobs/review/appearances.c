#include "core/jobs/review/appearances.h"

#include <math.h>

#include "core/annotation/cursor.h"
#include "core/media/convert.h"

/* The middle of a box, which holds the least background. */
#define INNER_WIDTH 0.7
#define INNER_HEIGHT 0.9

/* A look is known by its place, and not by its track, so it outlasts splits and merges. */
typedef struct {
  gint32 frame;
  gint16 x, y, w, h; /* whole pixels inside the picture */
} Place;

typedef struct {
  Place place;
  guint generation; /* of the last update that needed it */
  guint8 levels[LMP_LOOK_SIZE];
} Look;

G_STATIC_ASSERT (LMP_MAX_FRAME_SIDE <= G_MAXINT16 && LMP_LAST_FRAME <= G_MAXINT32);

struct LmpAppearances {
  GHashTable *looks; /* a set of Look */
  int width, height;
  guint generation;
};

static guint
hash_place (gconstpointer data)
{
  const Place *place = data;

  return (((guint) place->frame * 1021 + place->x) * 1021 + place->y) * 1021 + place->w;
}

static gboolean
are_places_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (Place)) == 0;
}

LmpAppearances *
lmp_appearances_new (void)
{
  LmpAppearances *self = g_new0 (LmpAppearances, 1);

  self->looks = g_hash_table_new_full (hash_place, are_places_equal, g_free, NULL);
  return self;
}

void
lmp_appearances_free (LmpAppearances *self)
{
  g_hash_table_unref (self->looks);
  g_free (self);
}

static gboolean
locate (const LmpAppearances *self, const LmpMark *mark, Place *place)
{
  LmpBox hull = lmp_mark_get_hull (mark);
  LmpBox inner = lmp_box_around (lmp_box_centre_x (&hull), lmp_box_centre_y (&hull),
                                 INNER_WIDTH * hull.w, INNER_HEIGHT * hull.h);
  LmpBox box = lmp_box_clip (&inner, self->width, self->height);

  if (box.w < 1 || box.h < 1)
    return FALSE;
  *place = (Place){ (gint32) mark->frame, (gint16) round (box.x), (gint16) round (box.y),
                    (gint16) (round (box.x + box.w) - round (box.x)),
                    (gint16) (round (box.y + box.h) - round (box.y)) };
  return TRUE;
}

const guint8 *
lmp_appearances_find (const LmpAppearances *self, const LmpMark *mark)
{
  Place place;
  const Look *look = locate (self, mark, &place) ? g_hash_table_lookup (self->looks, &place) : NULL;

  return look != NULL ? look->levels : NULL;
}

static void
add_look (LmpAppearances *self, const LmpFrame *bgrx, const Place *place)
{
  /* A picture in a folder may be smaller than the first. */
  if (place->x + place->w > bgrx->width || place->y + place->h > bgrx->height)
    return;

  g_autoptr (LmpFrame) cells = lmp_frame_average (
      bgrx, &(LmpBox){ place->x, place->y, place->w, place->h }, LMP_LOOK_COLUMNS, LMP_LOOK_ROWS);
  Look *look = g_new (Look, 1);

  *look = (Look){ *place, self->generation };
  for (int i = 0; i < LMP_LOOK_SIZE; i++)
    look->levels[i] = cells->planes[0][i / 3 * 4 + i % 3];
  g_hash_table_add (self->looks, look);
}

static gboolean
update_frame (LmpAppearances *self, const GArray *marks, LmpVideo *video, GCancellable *cancellable,
              GError **error)
{
  g_autoptr (LmpFrame) bgrx = NULL;

  for (guint i = 0; i < marks->len; i++) {
    Place place;

    if (!locate (self, &g_array_index (marks, LmpTrackMark, i).mark, &place))
      continue;

    Look *known = g_hash_table_lookup (self->looks, &place);
    if (known != NULL) {
      known->generation = self->generation;
      continue;
    }
    if (bgrx == NULL) {
      g_autoptr (LmpFrame) frame = lmp_video_read (video, place.frame, cancellable, error);
      if (frame == NULL)
        return FALSE;
      bgrx = lmp_frame_to_bgrx (frame);
    }
    add_look (self, bgrx, &place);
  }
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static gboolean
is_stale (gpointer look, gpointer unused, gpointer self)
{
  return ((Look *) look)->generation != ((LmpAppearances *) self)->generation;
}

gboolean
lmp_appearances_update (LmpAppearances *self, const LmpAnnotation *annotation, LmpVideo *video,
                        LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
                        GError **error)
{
  const LmpVideoInfo *info = lmp_video_get_info (video);
  g_autoptr (LmpCursor) cursor = lmp_cursor_new (annotation);
  gint64 first = 0, last = -1;

  self->width = info->width;
  self->height = info->height;
  self->generation++;
  if (lmp_annotation_get_span (annotation, &first, &last)) {
    last = MIN (last, info->frames - 1);
    for (gint64 frame = first; frame <= last; frame++) {
      if (!update_frame (self, lmp_cursor_list (cursor, frame, LMP_MARKS_WITH_BOX), video,
                         cancellable, error))
        return FALSE;
      if (progress != NULL)
        progress (frame - first + 1, last - first + 1, progress_data);
    }
  }
  g_hash_table_foreach_remove (self->looks, is_stale, self);
  return TRUE;
}
