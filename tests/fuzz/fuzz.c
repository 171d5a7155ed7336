#include "tests/fuzz/fuzz.h"

#include <signal.h>

GPtrArray *
fuzz_make_seeds (void)
{
  GPtrArray *seeds = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  fuzz_add_seeds (seeds);
  return seeds;
}

gboolean
fuzz_check_refusal (const GError *error)
{
  g_assert_nonnull (error);
  if (*error->message == '\0' || !g_utf8_validate (error->message, -1, NULL) ||
      strpbrk (error->message, "\r\n") != NULL)
    g_error ("The refusal is not one line of text: “%s”", error->message);
  return FALSE;
}

/* GLib's fatal messages raise SIGTRAP, on which libFuzzer would not save the input. */
static void
on_trap (int number)
{
  abort ();
}

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  const char *folder = g_getenv ("LIMPET_FUZZ_SEEDS");
  g_autoptr (GPtrArray) seeds = fuzz_make_seeds ();

  signal (SIGTRAP, on_trap);
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  for (guint i = 0; folder != NULL && i < seeds->len; i++) {
    g_autofree char *path = g_strdup_printf ("%s/seed-%u", folder, i);

    g_assert_true (g_file_set_contents (path, g_bytes_get_data (seeds->pdata[i], NULL),
                                        g_bytes_get_size (seeds->pdata[i]), NULL));
  }
  return 0;
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GBytes) input = g_bytes_new (data, size);

  fuzz_run (input);
  return 0;
}
