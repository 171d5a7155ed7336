/* Datasets of many files, read from a zip archive. A form feed begins each file, whose first line
 * is its name. An input that is an archive already is read as it is. */
#include <archive.h>
#include <archive_entry.h>

#include "core/annotation/formats/read/import.h"
#include "tests/fuzz/annotations.h"

#define ARCHIVE_SIZE (1 << 20)
#define MOST_FILES 50

static const char *const datasets[] = {
  ("data.yaml\nnames: {0: a, 1: b}\ntrain: [images/train]\fimages/train/s_0.jpg\n"
   "\flabels/train/s_1.txt\n0 0.5 0.5 0.1 0.2 7\n\flabels/val/s_2.txt\n1 0.5 0.5 0.1 0.2 7\n"),
  ("obj.names\na\n\fREADME.roboflow.txt\nResize to 9x9 (Stretch)"
   "\fobj_train_data/0a1b2c3d-frame_000002_jpg.rf.1f.txt\n0 0.5 0.5 0.1 0.2\n"),
  ("a/x.json\n{\"images\":[{\"id\":1,\"file_name\":\"0.png\",\"width\":32,\"height\":24}],"
   "\"annotations\":[{\"image_id\":1,\"bbox\":[1,2,9,9],\"track_id\":3}]}"
   "\fb/x.json\n[{\"image_id\":2,\"bbox\":[1,2,9,9],\"track_id\":3}]"),
  ("Annotations/0.xml\n<annotation><object><name>a</name><robndbox><cx>9</cx><cy>9</cy><w>4</w>"
   "<h>5</h><angle>1</angle></robndbox></object></annotation>\fAnnotations/1.xml\n<annotation/>"),
  "gt/gt.txt\n1,1,2,3,9,9,1,2,1\n\fgt/labels.txt\na\nb\n",
};

static GBytes *
pack (const char *text)
{
  g_auto (GStrv) files = g_strsplit (text, "\f", MOST_FILES);
  struct archive *archive = archive_write_new ();
  char *packed = g_malloc (ARCHIVE_SIZE);
  gsize size = 0;

  archive_write_set_format_zip (archive);
  archive_write_set_bytes_per_block (archive, 0);
  archive_write_open_memory (archive, packed, ARCHIVE_SIZE, &size);
  for (char **file = files; *file != NULL; file++) {
    struct archive_entry *entry = archive_entry_new ();
    g_autofree char *name = g_strndup (*file, strcspn (*file, "\n"));
    const char *contents = *file + strlen (name) + ((*file)[strlen (name)] != '\0');

    archive_entry_set_pathname (entry, *name != '\0' ? name : "a");
    archive_entry_set_filetype (entry, AE_IFREG);
    archive_entry_set_size (entry, (la_int64_t) strlen (contents));
    if (archive_write_header (archive, entry) == ARCHIVE_OK)
      archive_write_data (archive, contents, strlen (contents));
    archive_entry_free (entry);
  }
  archive_write_free (archive);
  return g_bytes_new_take (packed, size);
}

void
fuzz_add_seeds (GPtrArray *seeds)
{
  for (guint i = 0; i < G_N_ELEMENTS (datasets); i++)
    g_ptr_array_add (seeds, g_bytes_new_static (datasets[i], strlen (datasets[i])));
  g_ptr_array_add (seeds, pack (datasets[0]));
}

gboolean
fuzz_run (GBytes *input)
{
  gsize size;
  const char *data = g_bytes_get_data (input, &size);
  g_autofree char *text = g_strndup (size > 0 ? data : "", size);
  g_autoptr (GBytes) archive = g_str_has_prefix (text, "PK") ? g_bytes_ref (input) : pack (text);
  g_autoptr (LmpAnnotation) empty = sample_new (FUZZ_FRAMES);
  g_autoptr (GError) error = NULL;

  data = g_bytes_get_data (archive, &size);
  g_autoptr (LmpImport) import =
      lmp_import (sample_memory_file (data, size), NULL, lmp_annotation_get_clip (empty), &error);
  if (import == NULL)
    return fuzz_check_refusal (error);
  fuzz_use_annotation (import->annotation);
  return TRUE;
}
