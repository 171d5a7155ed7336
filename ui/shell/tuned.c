#include "ui/shell/tuned.h"

LmpSetting *
lmp_tuned_get (GSettings *settings)
{
  g_autoptr (GVariant) stored = g_settings_get_value (settings, LMP_TUNED_KEY);

  return g_variant_n_children (stored) > 0 ? lmp_setting_from_variant (stored) : NULL;
}

void
lmp_tuned_set (GSettings *settings, const LmpSetting *setting)
{
  if (!lmp_setting_has_name (setting))
    return;

  g_autoptr (GVariant) stored = g_settings_get_value (settings, LMP_TUNED_KEY);
  g_autoptr (GVariant) value = g_variant_ref_sink (lmp_setting_to_variant (setting));
  if (!g_variant_equal (stored, value))
    g_settings_set_value (settings, LMP_TUNED_KEY, value);
}
