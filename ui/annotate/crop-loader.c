#include "ui/annotate/crop-loader.h"

#include "core/jobs/faces/portrait.h"
#include "ui/annotate/faces/preview.h"

#define SIDE 128 /* pixels: sharp on a screen of double scale */
#define MOST_KEPT 300

typedef struct {
  LmpMark mark;
  GdkTexture *texture; /* NULL if the frame could not be read */
} Entry;

/* It lives until its thread has ended. */
typedef struct {
  LmpCropLoader *owner; /* NULL once it is not waited for */
  GCancellable *cancellable;
  LmpVideo *video; /* on loan, since reading on is quicker than starting afresh */
  LmpMark mark;
  LmpFrame *picture;
} Job;

struct _LmpCropLoader {
  GObject parent;

  LmpEditor *editor;
  GArray *wanted; /* of LmpCrop, or NULL */
  GQueue kept;    /* of Entry, the one last wanted first */
  LmpVideo *video;
  Job *job;
};

static guint loaded_signal;

G_DEFINE_FINAL_TYPE (LmpCropLoader, lmp_crop_loader, G_TYPE_OBJECT)

static void
free_entry (gpointer data)
{
  Entry *entry = data;

  g_clear_object (&entry->texture);
  g_free (entry);
}

static int
compare_entry (gconstpointer entry, gconstpointer mark)
{
  const LmpMark *a = &((const Entry *) entry)->mark, *b = mark;

  return a->frame != b->frame || !lmp_box_equal (&a->box, &b->box) || a->angle != b->angle;
}

static GList *
find (LmpCropLoader *self, const LmpMark *mark)
{
  return g_queue_find_custom (&self->kept, mark, compare_entry);
}

static void
free_job (gpointer data)
{
  Job *job = data;

  g_object_unref (job->cancellable);
  g_clear_pointer (&job->video, lmp_video_free);
  g_clear_pointer (&job->picture, lmp_frame_unref);
  g_free (job);
}

static gboolean
run (gpointer data, LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
     GError **error)
{
  Job *job = data;
  g_autoptr (LmpFrame) frame = lmp_video_read (job->video, job->mark.frame, cancellable, error);
  LmpBox hull = lmp_mark_get_hull (&job->mark);

  if (frame != NULL)
    job->picture = lmp_portrait_crop (frame, &hull, SIDE);
  return frame != NULL;
}

static void load_next (LmpCropLoader *self);

/* A frame that cannot be read stays blank: going there tells why. */
static void
on_ended (GObject *unused, GAsyncResult *result, gpointer data)
{
  Job *job = data;
  LmpCropLoader *self = job->owner;

  g_application_release (g_application_get_default ());
  if (self == NULL)
    return;

  Entry entry = { job->mark,
                  job->picture != NULL ? lmp_texture_new_for_frame (job->picture) : NULL };
  g_queue_push_head (&self->kept, g_memdup2 (&entry, sizeof entry));
  if (self->kept.length > MOST_KEPT + self->wanted->len)
    free_entry (g_queue_pop_tail (&self->kept));
  self->video = g_steal_pointer (&job->video);
  self->job = NULL;
  load_next (self);
  g_signal_emit (self, loaded_signal, 0);
}

static void
start_job (LmpCropLoader *self, const LmpMark *mark)
{
  LmpPlayer *player = lmp_view_get_player (lmp_editor_get_view (self->editor));

  if (self->video == NULL)
    self->video = lmp_video_copy (lmp_player_get_video (player));
  self->job = g_new (Job, 1);
  *self->job = (Job){ self, g_cancellable_new (), g_steal_pointer (&self->video), *mark };
  g_application_hold (g_application_get_default ());
  lmp_worker_run (run, self->job, free_job, self->job->cancellable, NULL, on_ended, self->job);
}

static void
load_next (LmpCropLoader *self)
{
  for (guint i = 0; self->job == NULL && i < self->wanted->len; i++) {
    const LmpMark *mark = &g_array_index (self->wanted, LmpCrop, i).mark;

    if (lmp_mark_has_box (mark) && find (self, mark) == NULL)
      start_job (self, mark);
  }
}

void
lmp_crop_loader_want (LmpCropLoader *self, GArray *crops)
{
  g_autoptr (GArray) earlier = self->wanted;

  self->wanted = g_array_ref (crops);
  for (guint i = 0; i < crops->len; i++) {
    GList *link = find (self, &g_array_index (crops, LmpCrop, i).mark);

    if (link != NULL) {
      g_queue_unlink (&self->kept, link);
      g_queue_push_head_link (&self->kept, link);
    }
  }
  load_next (self);
}

GdkTexture *
lmp_crop_loader_get (LmpCropLoader *self, const LmpMark *mark)
{
  const GList *link = find (self, mark);

  return link != NULL ? ((const Entry *) link->data)->texture : NULL;
}

static void
forget (LmpCropLoader *self)
{
  if (self->job != NULL) {
    g_cancellable_cancel (self->job->cancellable);
    g_steal_pointer (&self->job)->owner = NULL;
  }
  g_queue_clear_full (&self->kept, free_entry);
  g_clear_pointer (&self->wanted, g_array_unref);
  g_clear_pointer (&self->video, lmp_video_free);
}

LmpCropLoader *
lmp_crop_loader_new (LmpEditor *editor)
{
  LmpCropLoader *self = g_object_new (LMP_TYPE_CROP_LOADER, NULL);

  self->editor = editor;
  g_signal_connect_object (editor, "replacing", G_CALLBACK (forget), self, G_CONNECT_SWAPPED);
  return self;
}

static void
lmp_crop_loader_finalize (GObject *object)
{
  forget (LMP_CROP_LOADER (object));
  G_OBJECT_CLASS (lmp_crop_loader_parent_class)->finalize (object);
}

static void
lmp_crop_loader_class_init (LmpCropLoaderClass *class)
{
  G_OBJECT_CLASS (class)->finalize = lmp_crop_loader_finalize;
  loaded_signal = g_signal_new ("loaded", LMP_TYPE_CROP_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void
lmp_crop_loader_init (LmpCropLoader *self)
{
}
