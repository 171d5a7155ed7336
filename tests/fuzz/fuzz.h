/* A harness is one file that defines the first two functions. Linked with libFuzzer it is a fuzzer,
 * and with replay.c a test. */
#pragma once

#include <gio/gio.h>
#include <stdint.h>

/* Adds valid inputs, as GBytes. */
void fuzz_add_seeds (GPtrArray *seeds);
/* Parses @input and uses the result. Returns whether it was accepted, and aborts at a fault. */
gboolean fuzz_run (GBytes *input);

GPtrArray *fuzz_make_seeds (void);
/* Checks that @error is one line of UTF-8, and returns FALSE. */
gboolean fuzz_check_refusal (const GError *error);

/* What libFuzzer calls. The first writes the seeds into the folder $LIMPET_FUZZ_SEEDS. */
int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);
