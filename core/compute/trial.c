#include "core/compute/trial.h"

#include <dlfcn.h>
#include <glib/gstdio.h>

#include "core/base/draft.h"

#define TRUST_VARIABLE "LIMPET_TRUST_DEVICES"
#define PROGRAM "limpet-check-device"
#define LIBRARY_INDEX "/etc/ld.so.cache"

/* subject -> LmpOutcome, which serves even if the cache cannot be written. */
static GHashTable *outcomes;
static GStrv kept_environment;
static GMutex lock;

void
lmp_trial_keep_environment (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (kept_environment == NULL)
    kept_environment = g_get_environ ();
}

gboolean
lmp_trial_is_wanted (void)
{
  const char *trust = g_getenv (TRUST_VARIABLE);

  return trust == NULL || *trust == '\0' || g_str_equal (trust, "0");
}

GPtrArray *
lmp_trial_list_drivers (void)
{
  const char *named = g_getenv (LMP_DRIVERS_VARIABLE), *usual = g_getenv ("OPENCL_VENDOR_PATH");
  const char *folder = named != NULL && *named != '\0' ? named
                       : usual != NULL                 ? usual
                                                       : "/etc/OpenCL/vendors";
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  GPtrArray *libraries = g_ptr_array_new ();

  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;) {
    g_autofree char *path = g_build_filename (folder, name, NULL), *library = NULL;

    if (g_str_has_suffix (name, ".icd") && g_file_get_contents (path, &library, NULL, NULL))
      g_ptr_array_add (libraries, (gpointer) g_intern_string (g_strstrip (library)));
  }
  return libraries;
}

/* Changes with each installation. Most drivers are found through the index, and some by a path. */
static guint64
stamp_installation (void)
{
  g_autoptr (GPtrArray) files = lmp_trial_list_drivers ();
  guint64 stamp = 0;
  GStatBuf status;

  g_ptr_array_add (files, LIBRARY_INDEX);
  for (guint i = 0; i < files->len; i++)
    if (g_path_is_absolute (files->pdata[i]) && g_stat (files->pdata[i], &status) == 0)
      stamp += status.st_mtim.tv_sec + status.st_mtim.tv_nsec + status.st_size;
  return stamp;
}

static char *
locate_records (void)
{
  return g_build_filename (g_get_user_cache_dir (), "limpet", "devices", NULL);
}

static char *
locate_record (const char *subject)
{
  g_autofree char *folder = locate_records ();
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, subject, -1);

  return g_build_filename (folder, name, NULL);
}

/* A driver that loads is stamped too, since its subject is only a name that outlives updates. */
static char *
format_record (const char *subject, LmpOutcome outcome)
{
  gboolean lasts = outcome == LMP_OUTCOME_PASSED && strchr (subject, '\n') != NULL;

  return g_strdup_printf ("%d %" G_GUINT64_FORMAT "\n", outcome, lasts ? 0 : stamp_installation ());
}

LmpOutcome
lmp_trial_recall (const char *subject)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  g_autofree char *path = locate_record (subject), *record = NULL;

  if (outcomes != NULL && g_hash_table_contains (outcomes, subject))
    return GPOINTER_TO_INT (g_hash_table_lookup (outcomes, subject));
  if (!g_file_get_contents (path, &record, NULL, NULL))
    return LMP_OUTCOME_UNKNOWN;

  gint64 outcome = g_ascii_strtoll (record, NULL, 10);
  if (outcome < LMP_OUTCOME_PASSED || outcome >= LMP_OUTCOME_UNFINISHED)
    return LMP_OUTCOME_UNKNOWN;
  g_autofree char *current = format_record (subject, outcome);
  return g_str_equal (record, current) ? outcome : LMP_OUTCOME_UNKNOWN;
}

static void
remember (const char *subject, LmpOutcome outcome)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  g_autofree char *path = locate_record (subject), *folder = locate_records ();
  g_autofree char *record = format_record (subject, outcome);

  if (outcomes == NULL)
    outcomes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_hash_table_insert (outcomes, g_strdup (subject), GINT_TO_POINTER (outcome));
  g_mkdir_with_parents (folder, 0700);
  g_file_set_contents (path, record, -1, NULL);
}

void
lmp_trial_forget (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  g_autofree char *folder = locate_records ();

  g_clear_pointer (&outcomes, g_hash_table_unref);
  lmp_draft_remove (folder);
}

/* The folder of the program or the library that this code is a part of. */
static char *
find_home (void)
{
  Dl_info home;
  gboolean is_library = dladdr (&lock, &home) != 0 && strstr (home.dli_fname, ".so") != NULL;
  g_autofree char *file = realpath (is_library ? home.dli_fname : "/proc/self/exe", NULL);

  return g_path_get_dirname (file != NULL ? file : "/");
}

/* It is found from an installed library or program under any prefix, and in the build tree. */
static char *
find_program (void)
{
  static const char *const places[] = { LMP_API_NAME, "../" LMP_LIB_SUBDIR "/" LMP_API_NAME, ".",
                                        "../../app" };
  g_autofree char *home = find_home ();

  for (guint i = 0; i < G_N_ELEMENTS (places); i++) {
    g_autofree char *path = g_build_filename (home, places[i], PROGRAM, NULL);

    if (g_file_test (path, G_FILE_TEST_IS_EXECUTABLE))
      return g_steal_pointer (&path);
  }
  return g_build_filename (LMP_LIB_DIR, LMP_API_NAME, PROGRAM, NULL);
}

/* The number on the last line of @printed. */
static LmpOutcome
read_outcome (char *printed)
{
  const char *last = strrchr (g_strchomp (printed), '\n');
  gint64 number = LMP_OUTCOME_UNKNOWN;

  g_ascii_string_to_signed (last != NULL ? last + 1 : printed, 10, LMP_OUTCOME_PASSED,
                            LMP_OUTCOME_INTERRUPTED, &number, NULL);
  return number;
}

/* Compilers fail or abort for these too, and then only their words tell. */
static gboolean
blames_shortage (const char *log)
{
  static const char *const signs[] = { "out of memory", "bad_alloc", "allocate memory",
                                       "failed to allocate", "no space left" };

  for (guint i = 0; i < G_N_ELEMENTS (signs); i++)
    if (strcasestr (log, signs[i]) != NULL)
      return TRUE;
  return FALSE;
}

LmpOutcome
lmp_trial_run (const char *subject, const char *const *arguments, const char *drivers, char **log)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *program = find_program (), *printed = NULL, *complaints = NULL;
  g_auto (GStrv) environment = g_strdupv (kept_environment);

  g_strv_builder_add (builder, program);
  g_strv_builder_addv (builder, (const char **) arguments);
  if (drivers != NULL) {
    environment = g_environ_setenv (environment, LMP_DRIVERS_VARIABLE, drivers, TRUE);
    environment = g_environ_setenv (environment, TRUST_VARIABLE, "1", TRUE);
  }
  g_auto (GStrv) command = g_strv_builder_end (builder);
  if (!g_spawn_sync (NULL, command, environment, G_SPAWN_DEFAULT, NULL, NULL, &printed, &complaints,
                     NULL, NULL))
    return LMP_OUTCOME_UNKNOWN;

  LmpOutcome outcome = read_outcome (printed);
  if (outcome > LMP_OUTCOME_PASSED && blames_shortage (complaints))
    outcome = LMP_OUTCOME_UNFINISHED;
  if (outcome != LMP_OUTCOME_UNKNOWN && outcome < LMP_OUTCOME_UNFINISHED)
    remember (subject, outcome);
  if (log != NULL)
    *log = g_utf8_make_valid (complaints, -1);
  return outcome;
}
