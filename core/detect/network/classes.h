/* The names of a network's classes. */
#pragma once

#include <glib.h>

/* The 80 classes of the COCO data set in their usual order, and then NULL. */
extern const char *const lmp_coco_classes[];

/* The index of @name in @classes, or -1. Failing an exact match, case does not matter, and a hyphen
 * or an underscore may stand for a space. */
int lmp_classes_find (const char *const *classes, const char *name);

/* Names for @count classes, from Ultralytics' metadata: a dict or a list as Python prints it. Each
 * is one line of UTF-8. A class that @text (nullable) does not name is called by its number. */
GStrv lmp_classes_parse (const char *text, int count);
