/* The bytes of a target file: a header, and then one gzip stream, whose checksum shows damage, of
 * tagged sections. Each is four letters, a 32-bit size and that many bytes, all little-endian. A
 * change to what a released section means needs a new tag, or a new version and a way to read this
 * one. saved.h says what the sections hold. */
#pragma once

#include <glib.h>

#define LMP_TARGET_SIGNATURE "Limpet target\n\x1a"
#define LMP_TARGET_VERSION 2

typedef struct {
  char tag[5];
  gsize size;
  guint8 *bytes; /* aligned for any type */
} LmpSection;

/* An empty array of LmpSection, which owns their bytes. */
GArray *lmp_sections_new (void);
/* Returns the new section's @size bytes, as zeros. */
guint8 *lmp_sections_add (GArray *self, const char *tag, gsize size);
/* NULL if there is none. */
LmpSection *lmp_sections_find (const GArray *self, const char *tag);

/* The contents of a file, at zlib's @level of compression. */
GBytes *lmp_sections_pack (const GArray *self, int level);
/* The sections of a file of any version, or else LMP_ERROR_FORMAT. Their numbers are not checked.
 */
GArray *lmp_sections_unpack (GBytes *contents, GError **error);
/* Sets the error for a damaged file, and returns FALSE. */
gboolean lmp_sections_fail (GError **error);
