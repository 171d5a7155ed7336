/* The readers and writers behind cascade-file.h. */
#pragma once

#include "core/detect/cascade-file.h"

LmpCascade *lmp_cascade_xml_read (GBytes *bytes, LmpCascadeFormat *format, GError **error);
GBytes *lmp_cascade_xml_write (const LmpCascade *cascade);

/* Whether @bytes start as a .nvbin file of any version would. */
gboolean lmp_nvbin_recognise (GBytes *bytes);
LmpCascade *lmp_nvbin_read (GBytes *bytes, GError **error);
GBytes *lmp_nvbin_write (const LmpCascade *cascade, GError **error);
