#include "core/detect/cascade-file.h"

#include <glib/gi18n-lib.h>

#include "core/base/input.h"
#include "core/detect/formats/formats.h"
#include "core/detect/formats/refuse.h"

#define EXTENSION ".xml"

static const struct {
  const char *folder, *file_prefix, *name_prefix;
} families[] = {
  { "haarcascades", "haarcascade_", "" },
  { "lbpcascades", "lbpcascade_", "lbp_" },
};

static void
add_stock (GHashTable *stock, const char *data_dir)
{
  for (guint i = 0; i < G_N_ELEMENTS (families); i++) {
    g_autofree char *folder = g_build_filename (data_dir, "opencv4", families[i].folder, NULL);
    g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
    const char *file;

    while (dir != NULL && (file = g_dir_read_name (dir)) != NULL) {
      if (!g_str_has_prefix (file, families[i].file_prefix) || !g_str_has_suffix (file, EXTENSION))
        continue;

      const char *stem = file + strlen (families[i].file_prefix);
      g_hash_table_insert (stock,
                           g_strdup_printf ("%s%.*s", families[i].name_prefix,
                                            (int) (strlen (stem) - strlen (EXTENSION)), stem),
                           g_build_filename (folder, file, NULL));
    }
  }
}

/* Short name -> path. Folders that are added later win. */
static GHashTable *
find_stock (void)
{
  GHashTable *stock = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  const char *const *dirs = g_get_system_data_dirs ();

  add_stock (stock, "/usr/share");
  for (guint i = g_strv_length ((GStrv) dirs); i > 0; i--)
    add_stock (stock, dirs[i - 1]);
  add_stock (stock, g_get_user_data_dir ());
  return stock;
}

GStrv
lmp_cascade_list_stock (void)
{
  g_autoptr (GHashTable) stock = find_stock ();
  g_autoptr (GList) names = g_list_sort (g_hash_table_get_keys (stock), (GCompareFunc) strcmp);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (GList *name = names; name != NULL; name = name->next)
    g_strv_builder_add (builder, name->data);
  return g_strv_builder_end (builder);
}

char *
lmp_cascade_find (const char *name_or_path, GError **error)
{
  g_autoptr (GHashTable) stock = find_stock ();
  const char *path = g_hash_table_lookup (stock, name_or_path);

  if (path != NULL)
    return g_strdup (path);
  if (strpbrk (name_or_path, "./") != NULL || g_file_test (name_or_path, G_FILE_TEST_EXISTS))
    return g_strdup (name_or_path);

  g_auto (GStrv) names = lmp_cascade_list_stock ();
  g_autofree char *list = g_strjoinv (", ", names);
  if (names[0] == NULL)
    g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
                 _ ("%s: no such file, and the stock cascades are missing: install opencv-data"),
                 name_or_path);
  else
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("%s: no such file or stock cascade; the stock ones are %s"), name_or_path,
                 list);
  return NULL;
}

LmpCascade *
lmp_cascade_parse (GBytes *bytes, LmpCascadeFormat *format, GError **error)
{
  LmpCascadeFormat unused;

  if (format == NULL)
    format = &unused;
  if (g_bytes_get_size (bytes) == 0) {
    lmp_refuse (error, _ ("the file is empty"));
    return NULL;
  }
  if (!lmp_nvbin_recognise (bytes))
    return lmp_cascade_xml_read (bytes, format, error);
  *format = LMP_CASCADE_NVBIN;
  return lmp_nvbin_read (bytes, error);
}

LmpCascade *
lmp_cascade_read (const char *path, LmpCascadeFormat *format, GError **error)
{
  GString *contents = lmp_input_read (path, LMP_MAX_CASCADE_FILE_MIB, error);
  if (contents == NULL)
    return NULL;

  g_autoptr (GBytes) bytes = g_string_free_to_bytes (contents);
  LmpCascade *self = lmp_cascade_parse (bytes, format, error);
  if (self == NULL)
    g_prefix_error (error, "%s: ", path);
  return self;
}

LmpCascade *
lmp_cascade_load (const char *name_or_path, GError **error)
{
  g_autofree char *path = lmp_cascade_find (name_or_path, error);

  return path != NULL ? lmp_cascade_read (path, NULL, error) : NULL;
}

GBytes *
lmp_cascade_serialize (LmpCascade *self, LmpCascadeFormat format, GError **error)
{
  g_return_val_if_fail (format != LMP_CASCADE_OLD_XML, NULL);

  g_autoptr (LmpCascade) plain = lmp_cascade_restart_sums (self, error);
  if (plain == NULL)
    return NULL;

  g_autoptr (GBytes) bytes =
      format == LMP_CASCADE_NVBIN ? lmp_nvbin_write (plain, error) : lmp_cascade_xml_write (plain);
  if (bytes != NULL && g_bytes_get_size (bytes) > LMP_MAX_CASCADE_FILE_MIB << 20) {
    lmp_refuse (error, _ ("the file would be larger than %d MiB, and could not be read again"),
                LMP_MAX_CASCADE_FILE_MIB);
    return NULL;
  }
  return g_steal_pointer (&bytes);
}
