#include "core/detect/network/model.h"

#include <glib/gi18n.h>

#include "core/base/input.h"

#define LONGEST_LIST 1000 /* characters */

void
lmp_detector_model_free (LmpDetectorModel *self)
{
  g_clear_pointer (&self->graph, lmp_graph_unref);
  g_strfreev (self->classes);
  g_free (self->name);
  g_free (self);
}

static char
fold (char c)
{
  return c == '_' || c == '-' ? ' ' : g_ascii_tolower (c);
}

static gboolean
are_alike (const char *a, const char *b)
{
  for (; *a != '\0' && fold (*a) == fold (*b); a++)
    b++;
  return *a == *b;
}

int
lmp_classes_find (const char *const *classes, const char *name)
{
  int found = -1;

  for (int i = 0; classes[i] != NULL; i++) {
    if (g_str_equal (classes[i], name))
      return i;
    if (found < 0 && are_alike (classes[i], name))
      found = i;
  }
  return found;
}

int
lmp_detector_model_find_class (const LmpDetectorModel *self, const char *name, GError **error)
{
  int index = lmp_classes_find ((const char *const *) self->classes, name);

  if (index < 0) {
    g_autofree char *all = g_strjoinv (", ", self->classes);
    g_autofree char *list = lmp_input_fit (all, LONGEST_LIST), *quoted = lmp_input_quote (name);

    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("%s: There is no class “%s”; choose from %s"), self->name, quoted, list);
  }
  return index;
}
