/* Constants that `./dev bench fit` may change. Each stands in the file that uses it. */
#pragma once

#include <glib.h>

#ifdef LMP_FITTING
/* The benchmark's own build takes a trial value from the variable LIMPET_FIT_name. */
#define LMP_FITTED(name, value)                                                                    \
  static float name;                                                                               \
  __attribute__ ((constructor)) static void try_##name (void)                                      \
  {                                                                                                \
    const char *trial = g_getenv ("LIMPET_FIT_" #name);                                            \
    (name) = trial != NULL ? g_ascii_strtod (trial, NULL) : (value);                               \
  }                                                                                                \
  G_STATIC_ASSERT (TRUE)
#else
#define LMP_FITTED(name, value) static const float name = value
#endif
