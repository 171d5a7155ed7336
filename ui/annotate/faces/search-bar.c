#include "ui/annotate/faces/search-bar.h"

#include <glib/gi18n.h>

#include "core/annotation/edit.h"
#include "core/jobs/faces/faces.h"
#include "core/network/download/download.h"

/* It lives until its job has ended. Once cancelled, it no longer looks at its owner. */
typedef struct {
  LmpFaceSearchBar *owner;
  GCancellable *cancellable;
  LmpAnnotation *known, *found; /* both are NULL for a download */
  LmpVideo *video;
  char *device;
} Run;

struct _LmpFaceSearchBar {
  GtkBox parent;

  GtkLabel *face_search_label;
  GtkProgressBar *face_search_progress;
  GtkButton *face_search_button;

  LmpEditor *editor;
  Run *run;
  gboolean has_model, has_searched;
};

G_DEFINE_FINAL_TYPE (LmpFaceSearchBar, lmp_face_search_bar, GTK_TYPE_BOX)

static char *
describe_state (LmpFaceSearchBar *self)
{
  gsize bytes = 0;

  if (self->run != NULL)
    return g_strdup (self->has_model ? _ ("Looking at every frame…") : _ ("Downloading…"));
  if (self->has_model)
    return g_strdup (_ ("Faces that have no mask yet are found now, or when you save."));
  for (const LmpModel *const *model = lmp_faces_list_models (); *model != NULL; model++)
    bytes += lmp_model_get_size (*model);

  g_autofree char *size = g_format_size (bytes);
  return g_strdup_printf (_ ("Finding faces needs %s of models from their makers. "
                             "Your video stays on this computer."),
                          size);
}

static void
show_state (LmpFaceSearchBar *self)
{
  g_autofree char *text = describe_state (self);
  const char *offer = self->has_model ? _ ("Find Faces") : _ ("Download");

  gtk_label_set_text (self->face_search_label, text);
  gtk_button_set_label (self->face_search_button, self->run != NULL ? _ ("Cancel") : offer);
  gtk_progress_bar_set_fraction (self->face_search_progress, 0);
  gtk_widget_set_visible (GTK_WIDGET (self->face_search_progress), self->run != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), !self->has_searched);
  lmp_editor_refresh (self->editor);
}

static void
free_run (gpointer data)
{
  Run *run = data;

  g_clear_pointer (&run->known, lmp_annotation_free);
  g_clear_pointer (&run->found, lmp_annotation_free);
  g_clear_pointer (&run->video, lmp_video_free);
  g_object_unref (run->cancellable);
  g_free (run->device);
  g_free (run);
}

static gboolean
work (gpointer data, LmpProgressFunc progress, gpointer progress_data, GCancellable *cancellable,
      GError **error)
{
  Run *run = data;
  const LmpFaceJob job = { run->device, progress, progress_data, cancellable };

  if (run->known == NULL)
    return lmp_models_download (lmp_faces_list_models (), LMP_DOWNLOAD_TIMEOUT, progress,
                                progress_data, cancellable, error);
  run->found = lmp_faces_find (run->known, run->video, &job, error);
  return run->found != NULL;
}

static void
on_progress (gint64 done, gint64 total, gpointer data)
{
  const Run *run = data;

  gtk_progress_bar_set_fraction (run->owner->face_search_progress, (double) done / MAX (total, 1));
}

static void
take_faces (LmpFaceSearchBar *self, const LmpAnnotation *found)
{
  self->has_searched = TRUE;
  if (lmp_annotation_count_tracks (found) == 0) {
    lmp_window_toast (lmp_editor_get_window (self->editor), _ ("No face without a mask was found"));
    return;
  }
  lmp_annotation_append (lmp_editor_edit (self->editor, _ ("Find Faces"), 0), found);
  lmp_editor_commit (self->editor);
}

static void
conclude (LmpFaceSearchBar *self, const Run *run, const GError *error)
{
  self->run = NULL;
  if (error != NULL)
    lmp_window_show_error (lmp_editor_get_window (self->editor), error);
  else if (run->found != NULL)
    take_faces (self, run->found);
  else
    lmp_face_search_bar_begin (self);
  show_state (self);
}

static void
on_ended (GObject *unused, GAsyncResult *result, gpointer data)
{
  const Run *run = data;
  g_autoptr (GError) error = NULL;

  lmp_worker_finish (result, &error);
  if (!g_cancellable_is_cancelled (run->cancellable))
    conclude (run->owner, run, error);
  g_application_release (g_application_get_default ());
}

static void
start (LmpFaceSearchBar *self)
{
  LmpWindow *window = lmp_editor_get_window (self->editor);
  LmpPlayer *player = lmp_window_get_player (window);
  Run *run = self->run = g_new (Run, 1);

  *run = (Run){ self, g_cancellable_new () };
  if (self->has_model) {
    run->known = lmp_annotation_copy (lmp_editor_get_annotation (self->editor));
    run->video = lmp_video_copy (lmp_player_get_video (player));
    run->device = g_strdup (lmp_player_get_device (player));
  }
  lmp_window_clear_error (window);
  g_application_hold (g_application_get_default ());
  lmp_worker_run (work, run, free_run, run->cancellable, on_progress, on_ended, run);
}

static gboolean
has_faces (const LmpAnnotation *annotation)
{
  int class_index = lmp_annotation_find_class (annotation, LMP_FACE_CLASS);

  for (guint i = 0; i < lmp_annotation_count_tracks (annotation); i++) {
    if ((int) lmp_annotation_get_track (annotation, i)->class_index == class_index)
      return TRUE;
  }
  return FALSE;
}

void
lmp_face_search_bar_begin (LmpFaceSearchBar *self)
{
  if (self->run != NULL || self->has_searched)
    return;
  self->has_model = lmp_faces_check_model (NULL);
  if (self->has_model && !has_faces (lmp_editor_get_annotation (self->editor)))
    start (self);
  show_state (self);
}

static void
cancel (LmpFaceSearchBar *self)
{
  if (self->run != NULL)
    g_cancellable_cancel (self->run->cancellable);
  self->run = NULL;
}

void
lmp_face_search_bar_stop (LmpFaceSearchBar *self)
{
  cancel (self);
  show_state (self);
}

gboolean
lmp_face_search_bar_is_ready (LmpFaceSearchBar *self)
{
  return self->has_model && self->run == NULL;
}

gboolean
lmp_face_search_bar_has_searched (LmpFaceSearchBar *self)
{
  return self->has_searched;
}

static void
on_clicked (LmpFaceSearchBar *self)
{
  if (self->run != NULL)
    cancel (self);
  else
    start (self);
  show_state (self);
}

static void
on_replacing (LmpFaceSearchBar *self)
{
  cancel (self);
  self->has_searched = FALSE;
}

void
lmp_face_search_bar_set_editor (LmpFaceSearchBar *self, LmpEditor *editor)
{
  self->editor = editor;
  g_signal_connect_object (editor, "replacing", G_CALLBACK (on_replacing), self, G_CONNECT_SWAPPED);
}

static void
lmp_face_search_bar_dispose (GObject *object)
{
  cancel (LMP_FACE_SEARCH_BAR (object));
  G_OBJECT_CLASS (lmp_face_search_bar_parent_class)->dispose (object);
}

static void
lmp_face_search_bar_class_init (LmpFaceSearchBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_face_search_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/annotate/faces/search-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpFaceSearchBar, face_search_label);
  gtk_widget_class_bind_template_child (widget_class, LmpFaceSearchBar, face_search_progress);
  gtk_widget_class_bind_template_child (widget_class, LmpFaceSearchBar, face_search_button);
  gtk_widget_class_bind_template_callback (widget_class, on_clicked);
}

static void
lmp_face_search_bar_init (LmpFaceSearchBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
