/* The application: one window, in a process of its own, so that it needs no session bus. */
#pragma once

#include "ui/shell/view.h"

/* What to open at the start. Each field may be NULL. */
typedef struct {
  const char *path;
  LmpSource *source;
  const char *device; /* goes before the one in the preferences */
  LmpStartup startup;
} LmpLaunch;

/* Runs until the window is closed. FALSE if it could not be opened. */
gboolean lmp_application_run (const LmpLaunch *launch, GError **error);
