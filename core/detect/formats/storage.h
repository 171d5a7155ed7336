/* OpenCV's XML storage: elements that hold words, lists of numbers, or items called "_". Each
 * error starts with the line. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)

#define LMP_STORAGE_FOR_EACH(item, list)                                                           \
  for (xmlNode * (item) = xmlFirstElementChild (list); (item) != NULL;                             \
       (item) = xmlNextElementSibling (item))

/* Fetches nothing and expands no entities. The root is <opencv_storage>. */
xmlDoc *lmp_storage_parse (GBytes *bytes, GError **error);

/* The child called @name, or NULL. */
xmlNode *lmp_storage_find (xmlNode *parent, const char *name);
/* The same, but its absence is an error. */
xmlNode *lmp_storage_get (xmlNode *parent, const char *name, GError **error);

/* The text of @parent's child @name, without spaces or quotes around it. */
char *lmp_storage_get_word (xmlNode *parent, const char *name, GError **error);
/* The numbers in @element, each finite in single precision, as an array of double. */
GArray *lmp_storage_read_list (xmlNode *element, GError **error);
/* The same for exactly @count numbers. */
gboolean lmp_storage_read_numbers (xmlNode *element, double *numbers, guint count, GError **error);
/* The one number in @parent's child @name. */
gboolean lmp_storage_get_number (xmlNode *parent, const char *name, double *number, GError **error);

/* Checks that @number is whole and from @low to @high. @what names it, translated. */
gboolean lmp_storage_check_whole (xmlNode *element, const char *what, double number, double low,
                                  double high, GError **error);
/* Puts @element's line before the error that is set, and returns FALSE. */
gboolean lmp_storage_blame (xmlNode *element, GError **error);
