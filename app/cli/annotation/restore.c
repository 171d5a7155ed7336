#include <glib/gi18n.h>

#include "app/cli/commands.h"
#include "app/cli/values.h"
#include "app/cli/video.h"
#include "core/annotation/project/project.h"
#include "core/annotation/project/versions.h"
#include "core/base/error.h"
#include "core/base/output.h"

static void
print_versions (const GArray *versions)
{
  g_print ("number,saved,tracks,boxes,hand_placed\n");
  for (guint i = 0; i < versions->len; i++) {
    const LmpVersion *version = &g_array_index (versions, LmpVersion, i);
    g_autoptr (GDateTime) saved = g_date_time_new_from_unix_local (version->saved);
    g_autofree char *time =
        saved != NULL ? g_date_time_format (saved, "%Y-%m-%d %H:%M:%S") : g_strdup ("");

    g_print ("%u,%s,%lld,%lld,%lld\n", i + 1, time, (long long) version->contents.tracks,
             (long long) version->contents.boxes, (long long) version->contents.placed);
  }
}

static gboolean
restore (const char *path, const GArray *versions, guint number, GCancellable *interrupt,
         GError **error)
{
  if (versions->len == 0)
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID, _ ("%s: There is no earlier version"), path);
  else if (number > versions->len)
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("%s: There is no earlier version %u; the oldest is number %u"), path, number,
                 versions->len);
  else
    return lmp_cli_check_output (path, LMP_WRITES_PROJECT, error, NULL) &&
           lmp_project_restore (path, g_array_index (versions, LmpVersion, number - 1).path,
                                interrupt, error);
  return FALSE;
}

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  const char *number_text = NULL;
  gboolean list = FALSE;
  guint number = 1;
  const GOptionEntry entries[] = {
    { "list", 0, 0, G_OPTION_ARG_NONE, &list, N_ ("List the earlier versions, the latest first") },
    { "number", 0, 0, G_OPTION_ARG_FILENAME, &number_text,
      N_ ("Put back this one of the list (default: 1, the latest)"), "N" },
    { NULL },
  };
  g_auto (GStrv) operands = lmp_cli_parse (argc, argv, _ ("PROJECT"), 1, 1, entries, error);

  if (operands == NULL || !lmp_cli_parse_count ("--number", number_text, &number, error))
    return FALSE;
  if (list && number_text != NULL)
    return lmp_cli_usage_error (error, _ ("Give either --list or --number"));

  g_autoptr (GArray) versions = lmp_versions_list (operands[0]);
  if (versions->len == 0 && access (operands[0], F_OK) != 0)
    return lmp_fail_with_errno (operands[0], error);
  if (list)
    print_versions (versions);
  return list || restore (operands[0], versions, number, interrupt, error);
}

const LmpCommand lmp_command_restore = { "restore", N_ ("Put back an earlier version of a project"),
                                         run, "walk.limpet --number 2" };
