#include "core/annotation/document.h"

#include <glib/gstdio.h>

#include "core/annotation/project/project.h"
#include "core/annotation/project/unnamed.h"
#include "core/annotation/project/versions.h"

#define SAVE_DELAY_MS 150
#define RETRY_DELAY_MS 1000
#define WORKSPACE_DELAY_MS 3000
#define MAX_STEPS 10000

typedef struct {
  LmpStep step;
  LmpAnnotation *annotation; /* on the other side of the step */
} Revision;

/* The file, which the saving threads take turns at. */
typedef struct {
  GMutex lock;
  LmpProject *project; /* NULL until the first save */
  char *path;
  guint64 serial; /* of what it holds */
  gboolean closed;
} File;

struct _LmpDocument {
  GObject parent;

  LmpAnnotation *annotation;
  guint64 serial; /* rises with each change */
  GQueue undo, redo;
  guint64 steps; /* how many have been started */

  char *path;
  gboolean has_own_work; /* it has changed, or was recovered */
  GError *error;
  guint timer, workspace_timer;
  GQueue saves; /* of GTask; the first is under way */
  File file;
};

enum {
  CHANGED,
  STATUS_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (LmpDocument, lmp_document, G_TYPE_OBJECT)

LmpDocument *
lmp_document_new (const LmpClip *clip)
{
  LmpDocument *self = g_object_new (LMP_TYPE_DOCUMENT, NULL);

  self->annotation = lmp_annotation_new (clip);
  return self;
}

LmpDocument *
lmp_document_open (const char *path, GError **error)
{
  g_autoptr (LmpDocument) self = g_object_new (LMP_TYPE_DOCUMENT, NULL);

  if (g_access (path, W_OK) != 0) {
    self->annotation = lmp_project_read (path, error);
  } else {
    self->file.path = g_canonicalize_filename (path, NULL);
    self->file.project = lmp_project_open (path, &self->annotation, error);
    self->has_own_work = lmp_path_is_unnamed (path);
    self->path = self->has_own_work ? NULL : g_strdup (self->file.path);
  }
  return self->annotation != NULL ? g_steal_pointer (&self) : NULL;
}

const LmpAnnotation *
lmp_document_get_annotation (LmpDocument *self)
{
  return self->annotation;
}

const char *
lmp_document_get_path (LmpDocument *self)
{
  return self->path;
}

char *
lmp_document_dup_file (LmpDocument *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->file.lock);

  return g_strdup (self->file.path);
}

gboolean
lmp_document_needs_name (LmpDocument *self)
{
  return self->path == NULL && self->has_own_work &&
         lmp_annotation_count_tracks (self->annotation) > 0;
}

gboolean
lmp_document_is_saved (LmpDocument *self)
{
  return self->timer == 0 && self->saves.length == 0;
}

const GError *
lmp_document_get_error (LmpDocument *self)
{
  return self->error;
}

typedef struct {
  char *path; /* a new name, or NULL */
  LmpAnnotation *annotation;
  guint64 serial;
} Save;

static void
free_save (gpointer data)
{
  Save *save = data;

  g_clear_pointer (&save->annotation, lmp_annotation_free);
  g_free (save->path);
  g_free (save);
}

/* Unnamed work that has got the name @heir (nullable) goes there with its earlier versions. */
static void
release_file (File *file, const char *heir)
{
  if (file->project != NULL && heir != NULL && lmp_path_is_unnamed (file->path)) {
    lmp_versions_hand_over (file->path, heir);
    g_unlink (file->path);
  }
  g_clear_pointer (&file->project, lmp_project_free);
  g_clear_pointer (&file->path, g_free);
}

static gboolean
write_file (File *file, const Save *save, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&file->lock);
  gboolean stays = save->path == NULL || (g_strcmp0 (save->path, file->path) == 0 &&
                                          g_file_test (file->path, G_FILE_TEST_EXISTS));

  if (file->closed || (stays && save->serial == file->serial)) {
    if (file->project != NULL)
      lmp_project_save_workspace (file->project, lmp_annotation_get_workspace (save->annotation));
    return TRUE;
  }
  if (stays && file->project != NULL) {
    if (!lmp_project_save (file->project, save->annotation, error))
      return FALSE;
  } else {
    g_autofree char *path = save->path != NULL ? g_strdup (save->path) : lmp_unnamed_make_path ();
    LmpProject *project = lmp_project_create (path, save->annotation, error);
    if (project == NULL)
      return FALSE;
    release_file (file, path);
    file->project = project;
    file->path = g_steal_pointer (&path);
  }
  file->serial = save->serial;
  return TRUE;
}

static void
save_in_thread (GTask *task, gpointer self, gpointer save, GCancellable *cancellable)
{
  GError *error = NULL;

  if (write_file (&LMP_DOCUMENT (self)->file, save, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void start_save (LmpDocument *self);
static void schedule_save (LmpDocument *self);

static void
on_saved (GObject *object, GAsyncResult *result, gpointer unused)
{
  LmpDocument *self = LMP_DOCUMENT (object);
  g_autoptr (GTask) request = g_queue_pop_head (&self->saves);
  const Save *save = g_task_get_task_data (request);
  GError *error = NULL;
  gboolean saved = g_task_propagate_boolean (G_TASK (result), &error);
  gboolean is_news = save->path != NULL || !saved || self->error != NULL;

  if (saved && save->path != NULL) {
    g_free (self->path);
    self->path = g_strdup (save->path);
  }
  if (saved || save->path == NULL) {
    g_clear_error (&self->error);
    self->error = saved ? NULL : g_error_copy (error);
  }
  if (self->saves.length > 0)
    start_save (self);
  else if (!saved || save->serial != self->serial)
    schedule_save (self);
  if (is_news)
    g_signal_emit (self, signals[STATUS_CHANGED], 0);

  if (saved)
    g_task_return_boolean (request, TRUE);
  else
    g_task_return_error (request, error);
}

static void
start_save (LmpDocument *self)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_saved, NULL);
  Save *save = g_task_get_task_data (g_queue_peek_head (&self->saves));

  g_clear_handle_id (&self->timer, g_source_remove);
  save->annotation = lmp_annotation_copy (self->annotation);
  save->serial = self->serial;
  g_task_set_task_data (task, save, NULL);
  g_task_run_in_thread (task, save_in_thread);
}

void
lmp_document_save (LmpDocument *self, const char *path, GAsyncReadyCallback callback,
                   gpointer user_data)
{
  GTask *request = g_task_new (self, NULL, callback, user_data);
  Save *save = g_new0 (Save, 1);

  save->path = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  g_task_set_task_data (request, save, free_save);
  g_queue_push_tail (&self->saves, request);
  if (self->saves.length == 1)
    start_save (self);
}

gboolean
lmp_document_save_finish (LmpDocument *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
on_timer (gpointer data)
{
  LmpDocument *self = data;

  self->timer = 0;
  lmp_document_save (self, NULL, NULL, NULL);
}

/* The end of a save that is under way comes back here. */
static void
schedule_save (LmpDocument *self)
{
  if (self->timer == 0 && self->saves.length == 0) {
    self->timer =
        g_timeout_add_once (self->error != NULL ? RETRY_DELAY_MS : SAVE_DELAY_MS, on_timer, self);
  }
}

static void
on_workspace_timer (gpointer data)
{
  LmpDocument *self = data;

  self->workspace_timer = 0;
  lmp_document_save (self, NULL, NULL, NULL);
}

const LmpWorkspace *
lmp_document_get_workspace (LmpDocument *self)
{
  return lmp_annotation_get_workspace (self->annotation);
}

void
lmp_document_set_workspace (LmpDocument *self, const LmpWorkspace *workspace)
{
  lmp_annotation_set_workspace (self->annotation, workspace);
  if (self->workspace_timer == 0 && (self->path != NULL || self->has_own_work))
    self->workspace_timer = g_timeout_add_once (WORKSPACE_DELAY_MS, on_workspace_timer, self);
}

void
lmp_document_close (LmpDocument *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->file.lock);

  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_handle_id (&self->workspace_timer, g_source_remove);
  if (self->file.project != NULL)
    lmp_project_save_workspace (self->file.project, lmp_document_get_workspace (self));
  self->file.closed = TRUE;
  release_file (&self->file, NULL);
}

static void
free_revision (gpointer data)
{
  Revision *revision = data;

  lmp_annotation_free (revision->annotation);
  g_free (revision);
}

LmpAnnotation *
lmp_document_edit (LmpDocument *self, const LmpStep *step)
{
  g_queue_clear_full (&self->redo, free_revision);
  if (step != NULL) {
    Revision *revision = g_new (Revision, 1);
    *revision = (Revision){ *step, lmp_annotation_copy (self->annotation) };
    revision->step.number = ++self->steps;
    g_queue_push_head (&self->undo, revision);
  }
  if (self->undo.length > MAX_STEPS)
    free_revision (g_queue_pop_tail (&self->undo));
  self->has_own_work = TRUE;
  return self->annotation;
}

void
lmp_document_commit (LmpDocument *self)
{
  self->serial++;
  schedule_save (self);
  g_signal_emit (self, signals[CHANGED], 0);
}

void
lmp_document_set_clip (LmpDocument *self, const LmpClip *clip, gboolean matters)
{
  lmp_annotation_set_clip (self->annotation, clip);
  if (matters && (self->path != NULL || self->has_own_work))
    lmp_document_commit (self);
}

const LmpStep *
lmp_document_get_undo (LmpDocument *self)
{
  return self->undo.head != NULL ? &((Revision *) self->undo.head->data)->step : NULL;
}

const LmpStep *
lmp_document_get_redo (LmpDocument *self)
{
  return self->redo.head != NULL ? &((Revision *) self->redo.head->data)->step : NULL;
}

const LmpAnnotation *
lmp_step_get_other_side (const LmpStep *step)
{
  return ((const Revision *) step)->annotation;
}

static void
cross_step (LmpDocument *self, GQueue *from, GQueue *to)
{
  Revision *revision = g_queue_pop_head (from);
  LmpAnnotation *left = self->annotation;

  if (revision == NULL)
    return;
  self->annotation = revision->annotation;
  lmp_annotation_set_clip (self->annotation, lmp_annotation_get_clip (left));
  lmp_annotation_set_workspace (self->annotation, lmp_annotation_get_workspace (left));
  revision->annotation = left;
  g_queue_push_head (to, revision);
  lmp_document_commit (self);
}

void
lmp_document_undo (LmpDocument *self)
{
  cross_step (self, &self->undo, &self->redo);
}

void
lmp_document_redo (LmpDocument *self)
{
  cross_step (self, &self->redo, &self->undo);
}

static guint64
get_number (const GList *link)
{
  return link != NULL ? ((const Revision *) link->data)->step.number : 0;
}

gboolean
lmp_document_has_step (LmpDocument *self, guint64 number)
{
  const GList *done = self->undo.head, *undone = self->redo.head;

  while (done != NULL && get_number (done) > number)
    done = done->next;
  while (undone != NULL && get_number (undone) < number)
    undone = undone->next;
  return get_number (done) == number || get_number (undone) == number;
}

void
lmp_document_amend (LmpDocument *self, guint64 number, LmpAmendFunc amend, gpointer user_data)
{
  LmpAnnotation *state = self->annotation;

  for (const GList *link = self->undo.head; link != NULL && get_number (link) >= number;
       link = link->next) {
    amend (state, get_number (link), user_data);
    state = ((Revision *) link->data)->annotation;
  }
  for (const GList *link = self->redo.head; link != NULL; link = link->next) {
    if (get_number (link) >= number)
      amend (((Revision *) link->data)->annotation, get_number (link), user_data);
  }
  lmp_document_commit (self);
}

static void
lmp_document_finalize (GObject *object)
{
  LmpDocument *self = LMP_DOCUMENT (object);

  lmp_document_close (self);
  g_mutex_clear (&self->file.lock);
  g_queue_clear_full (&self->undo, free_revision);
  g_queue_clear_full (&self->redo, free_revision);
  g_clear_pointer (&self->annotation, lmp_annotation_free);
  g_clear_error (&self->error);
  g_free (self->path);
  G_OBJECT_CLASS (lmp_document_parent_class)->finalize (object);
}

static void
lmp_document_class_init (LmpDocumentClass *class)
{
  G_OBJECT_CLASS (class)->finalize = lmp_document_finalize;
  signals[CHANGED] = g_signal_new ("changed", LMP_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  signals[STATUS_CHANGED] = g_signal_new ("status-changed", LMP_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0,
                                          NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
lmp_document_init (LmpDocument *self)
{
  g_mutex_init (&self->file.lock);
}
