#include "ui/annotate/ranking.h"

/* Frames are read once the edits have paused for this long. */
#define READING_DELAY_MS 500

/* It lives until its thread has ended. */
typedef struct {
  LmpRanking *owner; /* NULL once it is not waited for */
  GCancellable *cancellable;
  LmpAnnotation *annotation;
  LmpAppearances *appearances; /* on loan; NULL until frames are read */
  LmpVideo *video;             /* NULL if it only ranks */
  GArray *items;
} Job;

struct _LmpRanking {
  GObject parent;

  LmpEditor *editor;
  gboolean active;
  Job *job;
  guint timer;
  double progress;

  LmpAppearances *appearances;
  LmpAnnotation *ranked; /* a copy of what @items is about, or NULL */
  GArray *items;
  gboolean is_read;    /* whether @items takes the look of each box into account */
  gboolean unreadable; /* the video has failed, and the user has been told */
};

enum {
  RANKED,
  PROGRESSED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (LmpRanking, lmp_ranking, G_TYPE_OBJECT)

static void
free_job (gpointer data)
{
  Job *job = data;

  g_object_unref (job->cancellable);
  g_clear_pointer (&job->annotation, lmp_annotation_free);
  g_clear_pointer (&job->appearances, lmp_appearances_free);
  g_clear_pointer (&job->video, lmp_video_free);
  g_clear_pointer (&job->items, g_array_unref);
  g_free (job);
}

static gboolean
run (gpointer data, LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
     GError **error)
{
  Job *job = data;

  if (job->video != NULL && !lmp_appearances_update (job->appearances, job->annotation, job->video,
                                                     progress, progress_data, cancellable, error))
    return FALSE;
  job->items = lmp_review_rank (job->annotation, job->appearances);
  return TRUE;
}

static void
set_progress (LmpRanking *self, double progress)
{
  self->progress = progress;
  g_signal_emit (self, signals[PROGRESSED], 0);
}

static void
on_progress (gint64 done, gint64 total, gpointer data)
{
  set_progress (((Job *) data)->owner, (double) done / MAX (total, 1));
}

static void advance (LmpRanking *self);

static void
on_ended (GObject *unused, GAsyncResult *result, gpointer data)
{
  Job *job = data;
  LmpRanking *self = job->owner;
  g_autoptr (GError) error = NULL;

  g_application_release (g_application_get_default ());
  if (self == NULL)
    return;
  self->job = NULL;
  self->appearances = g_steal_pointer (&job->appearances);
  set_progress (self, -1);
  if (lmp_worker_finish (result, &error)) {
    g_clear_pointer (&self->ranked, lmp_annotation_free);
    g_array_unref (self->items);
    self->ranked = g_steal_pointer (&job->annotation);
    self->items = g_steal_pointer (&job->items);
    self->is_read = job->video != NULL;
    g_signal_emit (self, signals[RANKED], 0);
  } else if (!g_cancellable_is_cancelled (job->cancellable)) {
    self->unreadable = TRUE;
    lmp_window_show_error (lmp_editor_get_window (self->editor), error);
  }
  advance (self);
}

static void
start_job (LmpRanking *self, gboolean reading)
{
  LmpPlayer *player = lmp_view_get_player (lmp_editor_get_view (self->editor));

  g_clear_handle_id (&self->timer, g_source_remove);
  if (reading && self->appearances == NULL)
    self->appearances = lmp_appearances_new ();
  self->job = g_new (Job, 1);
  *self->job = (Job){ self, g_cancellable_new (),
                      lmp_annotation_copy (lmp_editor_get_annotation (self->editor)),
                      g_steal_pointer (&self->appearances),
                      reading ? lmp_video_copy (lmp_player_get_video (player)) : NULL };
  g_application_hold (g_application_get_default ());
  lmp_worker_run (run, self->job, free_job, self->job->cancellable, on_progress, on_ended,
                  self->job);
}

static void
on_timer (gpointer data)
{
  LmpRanking *self = data;

  self->timer = 0;
  start_job (self, TRUE);
  set_progress (self, 0);
}

static gboolean
is_current (LmpRanking *self, const LmpAnnotation *copy)
{
  return copy != NULL &&
         lmp_annotation_shares_tracks (copy, lmp_editor_get_annotation (self->editor));
}

static void
advance (LmpRanking *self)
{
  gboolean wanted = self->active && lmp_editor_get_document (self->editor) != NULL;

  if (self->job != NULL) {
    if (!wanted || !is_current (self, self->job->annotation))
      g_cancellable_cancel (self->job->cancellable);
  } else if (!wanted) {
    g_clear_handle_id (&self->timer, g_source_remove);
  } else if (!is_current (self, self->ranked)) {
    start_job (self, FALSE);
  } else if (!self->is_read && !self->unreadable && self->timer == 0) {
    self->timer = g_timeout_add_once (READING_DELAY_MS, on_timer, self);
  }
}

static void
forget (LmpRanking *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->job != NULL) {
    g_cancellable_cancel (self->job->cancellable);
    g_steal_pointer (&self->job)->owner = NULL;
  }
  g_clear_pointer (&self->appearances, lmp_appearances_free);
  g_clear_pointer (&self->ranked, lmp_annotation_free);
  g_array_set_size (self->items, 0);
  self->unreadable = FALSE;
  self->progress = -1;
}

LmpRanking *
lmp_ranking_new (LmpEditor *editor)
{
  LmpRanking *self = g_object_new (LMP_TYPE_RANKING, NULL);

  self->editor = editor;
  g_signal_connect_object (editor, "changed", G_CALLBACK (advance), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "replacing", G_CALLBACK (forget), self, G_CONNECT_SWAPPED);
  return self;
}

void
lmp_ranking_set_active (LmpRanking *self, gboolean active)
{
  self->active = active;
  advance (self);
}

gboolean
lmp_ranking_is_current (LmpRanking *self)
{
  return is_current (self, self->ranked);
}

GArray *
lmp_ranking_list (LmpRanking *self)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (LmpReviewItem));
  gint64 first, last;

  lmp_editor_get_range (self->editor, &first, &last);
  for (guint i = 0; i < self->items->len; i++) {
    LmpReviewItem item = g_array_index (self->items, LmpReviewItem, i);

    if (item.to < first || item.from > last || lmp_editor_is_hidden (self->editor, item.id) ||
        lmp_editor_is_locked (self->editor, item.id))
      continue;
    /* That a track stops where the work does is no mistake. */
    if (item.reason == LMP_REASON_END && (item.worst <= first || item.worst >= last))
      continue;
    item.from = MAX (item.from, first);
    item.to = MIN (item.to, last);
    item.worst = CLAMP (item.worst, item.from, item.to);
    g_array_append_val (items, item);
  }
  return items;
}

double
lmp_ranking_get_progress (LmpRanking *self)
{
  return self->progress;
}

static void
lmp_ranking_finalize (GObject *object)
{
  forget (LMP_RANKING (object));
  g_array_unref (LMP_RANKING (object)->items);
  G_OBJECT_CLASS (lmp_ranking_parent_class)->finalize (object);
}

static void
lmp_ranking_class_init (LmpRankingClass *class)
{
  G_OBJECT_CLASS (class)->finalize = lmp_ranking_finalize;
  signals[RANKED] = g_signal_new ("ranked", LMP_TYPE_RANKING, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
  signals[PROGRESSED] = g_signal_new ("progressed", LMP_TYPE_RANKING, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 0);
}

static void
lmp_ranking_init (LmpRanking *self)
{
  self->items = g_array_new (FALSE, FALSE, sizeof (LmpReviewItem));
  self->progress = -1;
}
