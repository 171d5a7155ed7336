/* The selected track's attributes on the frame on show, each with a control that changes it. */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_ATTRIBUTE_FIELDS (lmp_attribute_fields_get_type ())
G_DECLARE_FINAL_TYPE (LmpAttributeFields, lmp_attribute_fields, LMP, ATTRIBUTE_FIELDS, GtkGrid)

void lmp_attribute_fields_set_editor (LmpAttributeFields *self, LmpEditor *editor);
