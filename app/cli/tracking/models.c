#include <glib/gi18n.h>

#include "app/cli/commands.h"
#include "app/cli/progress.h"
#include "app/cli/values.h"
#include "core/network/download/download.h"

static void
list_models (void)
{
  g_autofree char *folder = lmp_models_get_folder ();

  for (const LmpModel *const *model = lmp_model_list (); *model != NULL; model++) {
    g_autofree char *size = g_format_size (lmp_model_get_size (*model));
    g_autoptr (GError) damage = NULL;
    const char *state = "missing";

    if (lmp_model_is_installed (*model))
      state = lmp_model_verify (*model, &damage) ? "installed" : "damaged";
    g_print ("%-12s %-10s %s (%s, %s)\n", (*model)->name, state, _ ((*model)->purpose), size,
             (*model)->licence);
    if (damage != NULL)
      lmp_cli_tell (damage->message);
  }
  g_autofree char *shown = g_filename_display_name (folder);
  g_print (_ ("Models are kept in %s\n"), shown);
}

static void
show_progress (gint64 done, gint64 total, gpointer unused)
{
  g_autofree char *size = g_format_size (total);
  g_autofree char *line =
      g_strdup_printf (_ ("Downloading models: %d%% of %s"), (int) (100 * done / total), size);

  lmp_cli_show_status (line);
}

/* The models of @names, each once, and then NULL. */
static const LmpModel **
find_models (char **names, GError **error)
{
  g_autoptr (GPtrArray) models = g_ptr_array_new ();

  for (; *names != NULL; names++) {
    const LmpModel *model = lmp_model_find (*names, error);

    if (model == NULL) {
      lmp_cli_blame_usage (error);
      return NULL;
    }
    if (!g_ptr_array_find (models, model, NULL))
      g_ptr_array_add (models, (gpointer) model);
  }
  g_ptr_array_add (models, NULL);
  return (const LmpModel **) g_ptr_array_free (g_steal_pointer (&models), FALSE);
}

static gboolean
get_models (char **names, guint timeout, GCancellable *interrupt, GError **error)
{
  g_autofree const LmpModel **named = find_models (names, error);

  return named != NULL && lmp_models_download (*names != NULL ? named : lmp_model_list (), timeout,
                                               show_progress, NULL, interrupt, error);
}

static gboolean
remove_models (char **names, GError **error)
{
  if (*names == NULL)
    return lmp_cli_usage_error (error, _ ("Name the models to remove"));

  g_autofree const LmpModel **named = find_models (names, error);
  if (named == NULL)
    return FALSE;
  for (const LmpModel **model = named; *model != NULL; model++)
    if (!lmp_model_remove (*model, error))
      return FALSE;
  return TRUE;
}

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  const char *timeout_text = NULL;
  guint timeout = LMP_DOWNLOAD_TIMEOUT;
  const GOptionEntry entries[] = {
    { "timeout", 0, 0, G_OPTION_ARG_FILENAME, &timeout_text,
      N_ ("Give up a download once nothing has come for so long (default: 30)"), N_ ("SECONDS") },
    { NULL },
  };
  g_auto (GStrv) words =
      lmp_cli_parse (argc, argv, _ ("[get [NAME…] | remove NAME…]"), 0, G_MAXUINT, entries, error);

  if (words == NULL || !lmp_cli_parse_count ("--timeout", timeout_text, &timeout, error))
    return FALSE;
  if (g_strcmp0 (words[0], "get") == 0)
    return get_models (words + 1, timeout, interrupt, error);
  if (timeout_text != NULL)
    return lmp_cli_usage_error (error, _ ("--timeout is only for “models get”"));
  if (g_strcmp0 (words[0], "remove") == 0)
    return remove_models (words + 1, error);
  if (words[0] != NULL)
    return lmp_cli_usage_error (error, _ ("There is no command “%s”; choose from %s"), words[0],
                                "get, remove");
  list_models ();
  return TRUE;
}

const LmpCommand lmp_command_models = { "models",
                                        N_ ("List, download or remove the neural networks"), run,
                                        "get fear_xs" };
