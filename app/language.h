/* Makes a program speak its user's language. */
#pragma once

/* Sets the locale and finds the translations. Call it first, before any thread starts. */
void lmp_language_init (void);
