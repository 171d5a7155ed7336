/* Stands between Limpet and OpenCL, and makes one call fail: an allocation, a compilation, a
 * transfer, a launch or a wait. Link it into a test, or give it to a program in LD_PRELOAD, where
 *
 *   LIMPET_FAULT=N          fails call N, counted from 1
 *   LIMPET_FAULT_FILE=PATH  fails the first call after that file is made, and removes the file
 *   LIMPET_FAULT_LOG=PATH   gets the name of each call, a line each */
#pragma once

#include <glib.h>

/* Counts calls afresh, and fails call @number; with 0, none. */
void fault_arm (guint number);
guint fault_count_calls (void);
/* How many of those made a buffer. */
guint fault_count_allocations (void);
