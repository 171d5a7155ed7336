#include "core/track/target-file.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/base/error.h"

#define MOST_BYTES (16 << 20) /* unpacked */
#define MOST_SECTIONS 64
#define VERSION_1_SIZE 4342496

G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

typedef struct {
  char signature[sizeof LMP_TARGET_SIGNATURE];
  guint32 version;
} Header;

typedef struct {
  char tag[4];
  guint32 size;
} SectionHeader;

/* Version 1 was one struct. Each section is made of these ranges of its bytes, in turn. */
static const struct {
  char tag[5];
  struct {
    gsize start, size;
  } ranges[3];
} version_1[] = {
  { "TRGT", { { 751968, 20 }, { 752024, 20 }, { 749664, 2304 } } },
  { "COLR", { { 752000, 24 }, { 700512, 49152 } } },
  { "FILT", { { 751988, 8 }, { 0, 589824 } } },
  { "SHAP", { { 589824, 110688 } } },
  { "NCCS", { { 751996, 4 }, { 752092, 1924 }, { 754016, 2015232 } } },
  { "CASC", { { 752044, 24 }, { 2769632, 1572864 } } },
  { "STCK", { { 752068, 24 } } },
};

static void
clear_section (gpointer section)
{
  g_free (((LmpSection *) section)->bytes);
}

GArray *
lmp_sections_new (void)
{
  GArray *self = g_array_new (FALSE, FALSE, sizeof (LmpSection));

  g_array_set_clear_func (self, clear_section);
  return self;
}

guint8 *
lmp_sections_add (GArray *self, const char *tag, gsize size)
{
  LmpSection section = { "", size, g_malloc0 (MAX (size, 1)) };

  memcpy (section.tag, tag, sizeof section.tag - 1);
  g_array_append_val (self, section);
  return section.bytes;
}

LmpSection *
lmp_sections_find (const GArray *self, const char *tag)
{
  for (guint i = 0; i < self->len; i++)
    if (g_str_equal (g_array_index (self, LmpSection, i).tag, tag))
      return &g_array_index (self, LmpSection, i);
  return NULL;
}

GBytes *
lmp_sections_pack (const GArray *self, int level)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, level);
  g_autoptr (GOutputStream) file = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) packer = g_converter_output_stream_new (file, G_CONVERTER (gzip));
  const Header header = { LMP_TARGET_SIGNATURE, LMP_TARGET_VERSION };

  /* Writing to memory cannot fail. */
  g_output_stream_write_all (file, &header, sizeof header, NULL, NULL, NULL);
  for (guint i = 0; i < self->len; i++) {
    const LmpSection *section = &g_array_index (self, LmpSection, i);
    SectionHeader start = { .size = section->size };

    memcpy (start.tag, section->tag, sizeof start.tag);
    g_output_stream_write_all (packer, &start, sizeof start, NULL, NULL, NULL);
    g_output_stream_write_all (packer, section->bytes, section->size, NULL, NULL, NULL);
  }
  g_output_stream_close (packer, NULL, NULL);
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (file));
}

static gboolean
split (GArray *self, const guint8 *bytes, gsize size)
{
  SectionHeader start;

  for (gsize at = 0; at < size; at += start.size) {
    if (size - at < sizeof start || self->len == MOST_SECTIONS)
      return FALSE;
    memcpy (&start, bytes + at, sizeof start);
    at += sizeof start;
    if (start.size > size - at)
      return FALSE;
    memcpy (lmp_sections_add (self, start.tag, start.size), bytes + at, start.size);
  }
  return TRUE;
}

static gboolean
split_version_1 (GArray *self, const guint8 *bytes, gsize size)
{
  for (guint i = 0; size == VERSION_1_SIZE && i < G_N_ELEMENTS (version_1); i++) {
    g_autoptr (GByteArray) joined = g_byte_array_new ();

    for (guint n = 0; n < G_N_ELEMENTS (version_1->ranges); n++)
      g_byte_array_append (joined, bytes + version_1[i].ranges[n].start,
                           version_1[i].ranges[n].size);
    memcpy (lmp_sections_add (self, version_1[i].tag, joined->len), joined->data, joined->len);
  }
  return size == VERSION_1_SIZE;
}

gboolean
lmp_sections_fail (GError **error)
{
  g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FORMAT,
                       _ ("This target file is damaged or cut short"));
  return FALSE;
}

GArray *
lmp_sections_unpack (GBytes *contents, GError **error)
{
  gsize size, read, written;
  const char *file = g_bytes_get_data (contents, &size);
  Header header = { "", 0 };

  if (size >= sizeof header)
    memcpy (&header, file, sizeof header);
  if (memcmp (header.signature, LMP_TARGET_SIGNATURE, sizeof LMP_TARGET_SIGNATURE) != 0) {
    g_set_error_literal (error, LMP_ERROR, LMP_ERROR_FORMAT,
                         _ ("This is not a Limpet target file"));
    return NULL;
  }
  if (header.version > LMP_TARGET_VERSION) {
    g_set_error (error, LMP_ERROR, LMP_ERROR_FORMAT,
                 _ ("This target file has format version %u: it needs a newer Limpet"),
                 header.version);
    return NULL;
  }

  g_autoptr (GZlibDecompressor) gzip = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GArray) self = lmp_sections_new ();
  g_autofree guint8 *bytes = g_malloc (MOST_BYTES);
  if (header.version > 0 &&
      g_converter_convert (G_CONVERTER (gzip), file + sizeof header, size - sizeof header, bytes,
                           MOST_BYTES, G_CONVERTER_INPUT_AT_END, &read, &written,
                           NULL) == G_CONVERTER_FINISHED &&
      read == size - sizeof header &&
      (header.version == 1 ? split_version_1 : split) (self, bytes, written))
    return g_steal_pointer (&self);
  lmp_sections_fail (error);
  return NULL;
}
