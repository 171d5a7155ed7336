#include "ui/track/network-line.h"

#include <glib/gi18n.h>

#include "core/jobs/worker.h"
#include "core/network/download/download.h"
#include "ui/shell/window.h"

/* What the store lacks. */
typedef struct {
  gsize size; /* of the models that are missing or damaged */
  gboolean damaged;
  guint models; /* a bit for each of those, by its row in the table */
} Lack;

struct _LmpNetworkLine {
  GtkBox parent_instance;

  LmpView *view;
  Lack lack;
  GCancellable *checking, *downloading; /* NULL unless that is going on */

  GtkLabel *network_label;
  GtkProgressBar *download_bar;
  GtkButton *download_button;
};

/* It outlives the line if the window closes during a download. */
typedef struct {
  LmpNetworkLine *line; /* weak */
} Watch;

G_DEFINE_FINAL_TYPE (LmpNetworkLine, lmp_network_line, GTK_TYPE_BOX)

static const LmpSessionStatus *
get_status (LmpNetworkLine *self)
{
  return lmp_player_get_status (lmp_view_get_player (self->view));
}

static gboolean
lacks (const Lack *lack, guint row)
{
  return (lack->models >> row & 1) != 0;
}

/* Only the tracker's network has to wait for a new source. The others are read when they are
 * needed. */
static char *
describe_use (const LmpSessionStatus *status, const Lack *lack)
{
  guint all = 0, installed = 0;

  for (; lmp_model_list ()[all] != NULL; all++)
    installed += !lacks (lack, all);
  if (lack->damaged)
    return g_strdup (_ ("Damaged"));
  if (installed < all)
    return installed > 0 ? g_strdup_printf (_ ("%u of %u installed"), installed, all)
                         : g_strdup (_ ("Not installed"));
  if (status != NULL && status->uses_network)
    return g_strdup (_ ("In use"));
  if (status == NULL || status->engine == LMP_ENGINE_COMPILING)
    return g_strdup (_ ("Installed"));
  if (status->engine == LMP_ENGINE_FAILED)
    return g_strdup (_ ("Not in use"));
  return g_strdup (_ ("Installed. Open the video or camera again to track with them."));
}

/* A line for each model. */
static char *
describe_models (const Lack *lack)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; lmp_model_list ()[i] != NULL; i++) {
    if (i > 0)
      g_string_append_c (text, '\n');
    /* Translators: %s is what a model does, such as “Finds faces”. */
    g_string_append_printf (text,
                            lacks (lack, i) ? _ ("%s: to be downloaded") : _ ("%s: installed"),
                            _ (lmp_model_list ()[i]->purpose));
  }
  return g_string_free (text, FALSE);
}

static void
show_state (LmpNetworkLine *self)
{
  gboolean busy = self->downloading != NULL;
  const char *offer = self->lack.damaged ? _ ("Repair") : _ ("Download");
  g_autofree char *size = g_format_size (self->lack.size);
  g_autofree char *tooltip = g_strdup_printf (_ ("Download %s of Models from Their Makers"), size);
  g_autofree char *use = describe_use (get_status (self), &self->lack);
  g_autofree char *models = describe_models (&self->lack);

  gtk_label_set_text (self->network_label, use);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), models);
  gtk_widget_set_visible (GTK_WIDGET (self->network_label), !busy);
  gtk_widget_set_visible (GTK_WIDGET (self->download_bar), busy);
  gtk_button_set_label (self->download_button, busy ? _ ("Cancel") : offer);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->download_button), busy ? NULL : tooltip);
  gtk_widget_set_visible (GTK_WIDGET (self->download_button), busy || self->lack.size > 0);
}

/* Checking the store */

static gboolean
check_in_thread (gpointer data, LmpProgressFunc progress, gpointer progress_data,
                 GCancellable *cancellable, GError **error)
{
  Lack *lack = data;

  for (const LmpModel *const *model = lmp_model_list (); *model != NULL; model++) {
    if (!lmp_model_verify (*model, NULL)) {
      lack->size += lmp_model_get_size (*model);
      lack->models |= 1u << (model - lmp_model_list ());
      lack->damaged |= lmp_model_is_installed (*model);
    }
  }
  return TRUE;
}

static void
on_checked (GObject *unused, GAsyncResult *result, gpointer line)
{
  /* A check is cancelled when a newer one starts, or when the line goes. */
  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;

  LmpNetworkLine *self = line;
  g_clear_object (&self->checking);
  self->lack = *(Lack *) lmp_worker_get_data (result);
  show_state (self);
}

static void
stop_checking (LmpNetworkLine *self)
{
  g_cancellable_cancel (self->checking);
  g_clear_object (&self->checking);
}

static void
check_store (LmpNetworkLine *self)
{
  stop_checking (self);
  self->checking = g_cancellable_new ();
  lmp_worker_run (check_in_thread, g_new0 (Lack, 1), g_free, self->checking, NULL, on_checked,
                  self);
}

/* Downloading */

static gboolean
download_in_thread (gpointer unused, LmpProgressFunc progress, gpointer progress_data,
                    GCancellable *cancellable, GError **error)
{
  return lmp_models_download (lmp_model_list (), LMP_DOWNLOAD_TIMEOUT, progress, progress_data,
                              cancellable, error);
}

static void
on_progress (gint64 done, gint64 total, gpointer data)
{
  const Watch *watch = data;

  gtk_progress_bar_set_fraction (watch->line->download_bar, (double) done / total);
}

static void
conclude_download (LmpNetworkLine *self, const GError *error)
{
  const LmpSessionStatus *status = get_status (self);
  LmpWindow *window = lmp_view_get_window (self->view);

  g_clear_object (&self->downloading);
  if (error != NULL) {
    lmp_window_show_error (window, error);
  } else {
    self->lack = (Lack){ 0 };
    /* A tracker that has failed, as on a damaged model, has no targets to lose. */
    if (status != NULL && status->engine == LMP_ENGINE_FAILED)
      g_action_group_activate_action (G_ACTION_GROUP (window), "restart-tracker", NULL);
  }
  show_state (self);
  check_store (self);
}

static void
on_downloaded (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autofree Watch *watch = data;
  g_autoptr (GError) error = NULL;

  lmp_worker_finish (result, &error);
  if (watch->line != NULL)
    conclude_download (watch->line, error);
  g_clear_weak_pointer (&watch->line);
  g_application_release (g_application_get_default ());
}

static void
on_clicked (LmpNetworkLine *self)
{
  if (self->downloading != NULL) {
    g_cancellable_cancel (self->downloading);
    return;
  }

  Watch *watch = g_new0 (Watch, 1);
  g_set_weak_pointer (&watch->line, self);
  self->downloading = g_cancellable_new ();
  lmp_window_clear_error (lmp_view_get_window (self->view));
  gtk_progress_bar_set_fraction (self->download_bar, 0);
  show_state (self);
  g_application_hold (g_application_get_default ());
  lmp_worker_run (download_in_thread, NULL, NULL, self->downloading, on_progress, on_downloaded,
                  watch);
}

/* The widget */

static void
lmp_network_line_dispose (GObject *object)
{
  LmpNetworkLine *self = LMP_NETWORK_LINE (object);

  stop_checking (self);
  g_cancellable_cancel (self->downloading);
  g_clear_object (&self->downloading);
  G_OBJECT_CLASS (lmp_network_line_parent_class)->dispose (object);
}

static void
lmp_network_line_class_init (LmpNetworkLineClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = lmp_network_line_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/limpet/Limpet/track/network-line.ui");
  gtk_widget_class_bind_template_child (widget_class, LmpNetworkLine, network_label);
  gtk_widget_class_bind_template_child (widget_class, LmpNetworkLine, download_bar);
  gtk_widget_class_bind_template_child (widget_class, LmpNetworkLine, download_button);
  gtk_widget_class_bind_template_callback (widget_class, on_clicked);
}

static void
lmp_network_line_init (LmpNetworkLine *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
lmp_network_line_attach (LmpNetworkLine *self, LmpView *view)
{
  self->view = view;
  g_object_connect (lmp_view_get_player (view), "swapped-object-signal::source-changed",
                    check_store, self, "swapped-object-signal::status-changed", show_state, self,
                    NULL);
}
