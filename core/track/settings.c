#include "core/track/settings.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"

#define AT(field) G_STRUCT_OFFSET (LmpTrackerSettings, field)

const LmpTrackerSetting lmp_tracker_setting_list[] = {
  { "adaptation", N_ ("Adaptation"),
    N_ ("Higher follows a changing appearance sooner, and drifts more easily"), 0.25, 4, 0.05,
    AT (adaptation) },
  { "caution", N_ ("Caution"), N_ ("Higher says “lost” sooner, lower holds on to a hidden target"),
    0.5, 1.5, 0.05, AT (caution) },
  { "match", N_ ("Match needed"),
    N_ ("The NCC score that a place needs to be tried for a lost target"), 0.4, 0.8, 0.01,
    AT (match) },
  { "colour-weight", N_ ("Colour weight"),
    N_ ("Higher trusts colour over shape, for targets that bend or turn"), 0, 0.8, 0.05,
    AT (colour_weight) },
  { "search-budget", N_ ("Search budget"),
    N_ ("Thousands of windows scanned on each frame for a lost target"), 10, 1000, 10,
    AT (search_budget) },
  { NULL },
};

LmpTrackerSettings
lmp_tracker_settings_default (void)
{
  return (LmpTrackerSettings){
    .adaptation = 1,
    .caution = 1,
    .match = 0.46,
    .colour_weight = 0.45,
    .search_budget = 60,
  };
}

guint
lmp_tracker_settings_get_budget (const LmpTrackerSettings *self)
{
  return 1000 * self->search_budget;
}

static gboolean
set_number (LmpTrackerSettings *self, const LmpTrackerSetting *setting, const char *text,
            GError **error)
{
  char *end;
  double value = g_ascii_strtod (text, &end);

  if (end == text || *end != '\0' || !(value >= setting->low && value <= setting->high)) {
    char low[G_ASCII_DTOSTR_BUF_SIZE], high[G_ASCII_DTOSTR_BUF_SIZE];
    g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
                 _ ("%s must be a number from %s to %s, not “%s”"), setting->name,
                 g_ascii_formatd (low, sizeof low, "%g", setting->low),
                 g_ascii_formatd (high, sizeof high, "%g", setting->high), text);
    return FALSE;
  }
  G_STRUCT_MEMBER (double, self, setting->offset) = value;
  return TRUE;
}

gboolean
lmp_tracker_settings_parse (LmpTrackerSettings *self, const char *text, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, "=", 2);
  g_autoptr (GString) names = g_string_new (NULL);

  for (const LmpTrackerSetting *setting = lmp_tracker_setting_list; setting->name; setting++) {
    if (g_strv_length (parts) == 2 && g_str_equal (parts[0], setting->name))
      return set_number (self, setting, parts[1], error);
    g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", setting->name);
  }
  g_set_error (error, LMP_ERROR, LMP_ERROR_INVALID,
               _ ("“%s” is not NAME=VALUE with one of the names %s"), text, names->str);
  return FALSE;
}
