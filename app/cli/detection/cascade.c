#include <glib/gi18n.h>

#include "app/cli/commands.h"
#include "app/cli/values.h"
#include "app/cli/video.h"
#include "core/base/output.h"
#include "core/detect/cascade-file.h"

static const char *const format_names[] = {
  [LMP_CASCADE_XML] = "xml",
  [LMP_CASCADE_OLD_XML] = "old-xml",
  [LMP_CASCADE_NVBIN] = "nvbin",
};

static gboolean
run_list (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  g_auto (GStrv) operands = lmp_cli_parse (argc, argv, NULL, 0, 0, NULL, error);
  g_auto (GStrv) names = lmp_cascade_list_stock ();

  for (char **name = names; operands != NULL && *name != NULL; name++)
    g_print ("%s\n", *name);
  return operands != NULL;
}

static int
count_trees (const LmpCascade *cascade, const LmpStage *stage)
{
  int trees = 0;

  for (int i = stage->first; i < stage->first + stage->count; i++)
    trees += cascade->nodes[i].place == 0;
  return trees;
}

static gboolean
run_info (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  g_auto (GStrv) operands = lmp_cli_parse (argc, argv, _ ("NAME|FILE"), 1, 1, NULL, error);
  g_autofree char *path = operands != NULL ? lmp_cascade_find (operands[0], error) : NULL;
  LmpCascadeFormat format;
  g_autoptr (LmpCascade) cascade = path != NULL ? lmp_cascade_read (path, &format, error) : NULL;

  if (cascade == NULL)
    return FALSE;
  /* JSON of fixed words and whole numbers, so nothing needs escaping. */
  g_print (
      "{\n  \"format\": \"%s\",\n  \"features\": \"%s\",\n  \"width\": %d,\n  \"height\": %d,\n"
      "  \"stages\": %d,\n  \"trees\": %d,\n  \"nodes\": %d,\n  \"stumps_only\": %s,\n"
      "  \"tilted\": %s,\n  \"trees_per_stage\": [",
      format_names[format], cascade->kind == LMP_CASCADE_LBP ? "lbp" : "haar", cascade->width,
      cascade->height, cascade->n_stages, cascade->n_trees, cascade->n_nodes,
      cascade->n_trees == cascade->n_nodes ? "true" : "false",
      cascade->has_tilted ? "true" : "false");
  for (int i = 0; i < cascade->n_stages; i++)
    g_print ("%s%d", i > 0 ? ", " : "", count_trees (cascade, &cascade->stages[i]));
  g_print ("]\n}\n");
  return TRUE;
}

/* Standard output and devices have no extension, and take XML. */
static gboolean
choose_format (const char *flag, const char *path, LmpCascadeFormat *format, GError **error)
{
  static const char *const names[] = { "xml", "nvbin", NULL };
  g_autofree char *name = g_path_get_basename (path);
  const char *dot = strrchr (name, '.');
  int index = 0;

  if (flag != NULL && !lmp_cli_parse_choice ("--format", flag, names, &index, error))
    return FALSE;
  if (flag == NULL && dot != NULL && !lmp_cli_parse_choice ("", dot + 1, names, &index, NULL))
    return lmp_cli_usage_error (error, _ ("%s ends in neither .xml nor .nvbin: add --format"),
                                path);
  *format = index == 0 ? LMP_CASCADE_XML : LMP_CASCADE_NVBIN;
  return TRUE;
}

static gboolean
run_convert (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  const char *format_name = NULL;
  const GOptionEntry entries[] = {
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &format_name,
      N_ ("xml or nvbin (default: by the extension of OUT)"), N_ ("FORMAT") },
    { NULL },
  };
  LmpCascadeFormat format = LMP_CASCADE_XML;

  g_auto (GStrv) operands = lmp_cli_parse (argc, argv, _ ("IN OUT"), 2, 2, entries, error);
  if (operands == NULL || !choose_format (format_name, operands[1], &format, error))
    return FALSE;
  g_autofree char *source = lmp_cascade_find (operands[0], NULL);
  if (!lmp_cli_check_output (operands[1], LMP_WRITES_TEXT, error, source))
    return FALSE;
  g_autoptr (LmpCascade) cascade = lmp_cascade_load (operands[0], error);
  if (cascade == NULL)
    return FALSE;

  g_autoptr (GBytes) bytes = lmp_cascade_serialize (cascade, format, error);
  if (bytes == NULL) {
    g_prefix_error (error, "%s: ", operands[0]);
    return FALSE;
  }
  return lmp_output_save (operands[1], g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                          error);
}

static const LmpCommand *const actions[] = {
  &(const LmpCommand){ "list", N_ ("Name the stock cascades"), run_list },
  &(const LmpCommand){ "info", N_ ("Describe a cascade, as JSON"), run_info,
                       "frontalface_default" },
  &(const LmpCommand){ "convert", N_ ("Write a cascade as XML or .nvbin"), run_convert,
                       "frontalface_alt faces.nvbin" },
  &lmp_command_train,
  NULL,
};

static gboolean
run (int argc, char **argv, GCancellable *interrupt, GError **error)
{
  return lmp_cli_dispatch (actions, argc, argv, interrupt, error);
}

const LmpCommand lmp_command_cascade = { "cascade",
                                         N_ ("List, describe, convert or train cascades"), run };
