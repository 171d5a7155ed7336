/* The <labels> of CVAT's XML, which declare classes and their attributes. */
#pragma once

#include "core/annotation/kept.h"

/* The <labels> of the task, job or project in @meta (nullable); NULL if there are none. */
const LmpElement *lmp_cvat_find_labels (const LmpElement *meta);

/* Whether @label declares a part of a skeleton, which is no class. */
gboolean lmp_cvat_label_is_part (const LmpElement *label);
/* Gives a class the attributes that @label declares. FALSE if one cannot be an attribute. */
gboolean lmp_cvat_label_read (const LmpElement *label, LmpAnnotation *annotation,
                              guint class_index);

/* New <labels> for the classes as they are now, with all else that an import said of them. */
LmpElement *lmp_cvat_make_labels (const LmpAnnotation *annotation);

/* Adds the child <@name>@text</@name> to @parent, or changes the one that it has. */
void lmp_cvat_set_field (LmpElement *parent, const char *name, const char *text);
/* Puts @child in the place of @parent's child of that name, or else last. */
void lmp_cvat_set_child (LmpElement *parent, const LmpElement *child);
