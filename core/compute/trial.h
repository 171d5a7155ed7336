/* Tries a driver or a device in a process of its own (app/check-device), where a crash does no harm
 * and the driver's messages are not seen, and remembers the outcome. Safe on any thread.
 *
 * A @subject is a driver's library, or several lines that name a device with its driver's version.
 * A device's pass holds for good. All else is remembered only until a library or a driver is
 * installed, since any of them may be the mend. */
#pragma once

#include <glib.h>

#define LMP_DRIVERS_VARIABLE "OCL_ICD_VENDORS" /* the loader's */

/* The numbers are stored, and are what the program prints. */
typedef enum {
  LMP_OUTCOME_UNKNOWN = 0,
  LMP_OUTCOME_PASSED = 40,
  LMP_OUTCOME_NOT_COMPILED,
  LMP_OUTCOME_WRONG,
  LMP_OUTCOME_CRASHED,
  LMP_OUTCOME_HUNG,
  /* These may pass, so they are never remembered. */
  LMP_OUTCOME_UNFINISHED, /* as for lack of memory */
  LMP_OUTCOME_INTERRUPTED,
} LmpOutcome;

/* FALSE if $LIMPET_TRUST_DEVICES is set. */
gboolean lmp_trial_is_wanted (void);

/* Call it before the drivers are loaded. Trials get the environment as it is then, since Khronos's
 * loader cuts $OCL_ICD_FILENAMES off after the first driver as it reads it. */
void lmp_trial_keep_environment (void);

LmpOutcome lmp_trial_recall (const char *subject);
/* Forgets every outcome. Drivers are tried again only if they have not been loaded yet. */
void lmp_trial_forget (void);
/* Runs the program with @arguments, and waits. If there is a folder of @drivers, it loads those,
 * untried. @log (nullable) gets all its messages. The outcome is unknown if it cannot be run,
 * or does not see the device. */
LmpOutcome lmp_trial_run (const char *subject, const char *const *arguments, const char *drivers,
                          char **log);

/* The interned names of the libraries that the loader would load. */
GPtrArray *lmp_trial_list_drivers (void);
