#include "core/detect/find-settings.h"

#include <glib/gi18n-lib.h>

#include "core/detect/network/stock.h"

LmpFindSettings
lmp_find_settings_default (void)
{
  return (LmpFindSettings){ .scan = lmp_detect_options_default (),
                            .least_score = LMP_DEFAULT_LEAST_SCORE,
                            .detail = 1 };
}

LmpFindSettings
lmp_find_settings_for_classes (const char *list)
{
  LmpFindSettings self = lmp_find_settings_default ();

  self.classes = g_strsplit (list, ",", -1);
  for (char **name = self.classes; *name != NULL; name++)
    g_strstrip (*name);
  return self;
}

LmpFindSettings
lmp_find_settings_copy (const LmpFindSettings *self)
{
  LmpFindSettings copy = *self;

  copy.classes = g_strdupv (self->classes);
  copy.model_path = g_strdup (self->model_path);
  if (self->cascade != NULL)
    lmp_cascade_ref (self->cascade);
  if (self->scan.mask != NULL)
    lmp_frame_ref (self->scan.mask);
  return copy;
}

void
lmp_find_settings_clear (LmpFindSettings *self)
{
  g_clear_pointer (&self->classes, g_strfreev);
  g_clear_pointer (&self->cascade, lmp_cascade_unref);
  g_clear_pointer (&self->model_path, g_free);
  g_clear_pointer (&self->scan.mask, lmp_frame_unref);
}

static gboolean
uses_store (const LmpFindSettings *self)
{
  return self->cascade == NULL && self->model_path == NULL;
}

static gboolean
refuse (const char *problem, GError **error)
{
  g_set_error_literal (error, LMP_ERROR, LMP_ERROR_INVALID, problem);
  return FALSE;
}

gboolean
lmp_find_check_score (double least_score, GError **error)
{
  return (least_score >= LMP_MIN_LEAST_SCORE && least_score <= 1) ||
         refuse (_ ("The minimum score must be from 0.01 to 1"), error);
}

gboolean
lmp_find_check_detail (double detail, GError **error)
{
  return (detail >= LMP_MIN_DETAIL && detail <= LMP_MAX_DETAIL) ||
         refuse (_ ("The detail must be from 0.25 to 4"), error);
}

gboolean
lmp_find_settings_check (const LmpFindSettings *self, GError **error)
{
  if (!lmp_find_check_score (self->least_score, error) ||
      !lmp_find_check_detail (self->detail, error))
    return FALSE;
  if (self->classes != NULL ? self->classes[0] == NULL : uses_store (self))
    return refuse (_ ("Name a class to find, such as face or person"), error);
  for (guint i = 0; uses_store (self) && self->classes[i] != NULL; i++)
    if (lmp_stock_network_for_class (self->classes[i], error) == NULL)
      return FALSE;
  return lmp_detect_options_check (&self->scan, error);
}

gboolean
lmp_find_settings_check_installed (const LmpFindSettings *self, GError **error)
{
  if (!lmp_find_settings_check (self, error))
    return FALSE;
  for (guint i = 0; uses_store (self) && self->classes[i] != NULL; i++) {
    const LmpModel *model =
        lmp_stock_network_get_model (lmp_stock_network_for_class (self->classes[i], NULL));

    if (!lmp_model_is_installed (model)) {
      g_set_error (error, LMP_ERROR, LMP_ERROR_UNAVAILABLE,
                   _ ("Finding “%s” needs the model %s; “limpet-cli models get %s” downloads it"),
                   self->classes[i], model->name, model->name);
      return FALSE;
    }
  }
  return TRUE;
}
