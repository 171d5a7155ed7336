/* The detector and the options that were last set in the Tune view. They are kept from run to run,
 * and automatic starting uses them. */
#pragma once

#include <gio/gio.h>

#include "core/jobs/tuning/setting.h"

/* The key of the application's settings, for following its changes. */
#define LMP_TUNED_KEY "tuned-detector"

/* The stored setting, which is not yet loaded; NULL if nothing was ever tuned. */
LmpSetting *lmp_tuned_get (GSettings *settings);
/* A cascade that has no file is not stored. */
void lmp_tuned_set (GSettings *settings, const LmpSetting *setting);
