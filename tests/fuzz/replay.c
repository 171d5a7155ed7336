/* Runs a harness without libFuzzer: on its seeds, on seeded damage to them, and on each input in
 * findings/FUZZ_NAME/, which once showed a fault. */
#include "tests/fuzz/fuzz.h"

#define MOST_CHANGES 3

static void
test_seeds (gconstpointer data)
{
  const GPtrArray *seeds = data;

  g_assert_cmpuint (seeds->len, >, 0);
  for (guint i = 0; i < seeds->len; i++) {
    if (!fuzz_run (seeds->pdata[i]))
      g_error ("Seed %u was refused", i);
  }
}

/* A byte from elsewhere in the input is more often of the right kind than a random one. */
static GBytes *
damage (GBytes *seed, GRand *random)
{
  gsize size;
  guint8 *data = g_bytes_unref_to_data (g_bytes_ref (seed), &size);

  for (int i = g_rand_int_range (random, 0, MOST_CHANGES); i >= 0; i--) {
    guint8 byte =
        g_rand_boolean (random) ? g_rand_int (random) : data[g_rand_int_range (random, 0, size)];

    data[g_rand_int_range (random, 0, size)] = byte;
  }
  return g_bytes_new_take (data, size);
}

static void
test_damage (gconstpointer data)
{
  const GPtrArray *seeds = data;
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint accepted = 0;

  for (guint round = 0; round < FUZZ_ROUNDS; round++) {
    g_autoptr (GBytes) input = damage (seeds->pdata[round % seeds->len], random);

    accepted += fuzz_run (input);
  }
  g_assert_cmpuint (accepted, >, 0);
  g_assert_cmpuint (accepted, <, FUZZ_ROUNDS);
}

static void
test_finding (gconstpointer path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GBytes) input = g_file_load_bytes (file, NULL, NULL, NULL);

  g_assert_nonnull (input);
  fuzz_run (input);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autoptr (GPtrArray) seeds = fuzz_make_seeds ();
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "fuzz/findings", FUZZ_NAME, NULL);
  g_autoptr (GDir) findings = g_dir_open (folder, 0, NULL);

  g_test_add_data_func ("/fuzz/seeds", seeds, test_seeds);
  g_test_add_data_func ("/fuzz/damage", seeds, test_damage);
  for (const char *name; findings != NULL && (name = g_dir_read_name (findings)) != NULL;) {
    g_autofree char *test = g_strconcat ("/fuzz/findings/", name, NULL);

    g_test_add_data_func_full (test, g_build_filename (folder, name, NULL), test_finding, g_free);
  }
  return g_test_run ();
}
