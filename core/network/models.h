/* The store: a folder that has a folder of files for each installed model.
 *
 * It is $LIMPET_MODELS if that is set, and otherwise limpet/models in the user's data folder. It
 * may be missing or read-only. Any thread, and several programs at once, may use it. Nothing here
 * downloads; that is for download.h. */
#pragma once

#include "core/network/model-table.h"

/* Free it with g_free(). */
char *lmp_models_get_folder (void);

/* Whether all of its files are there. It reads none of them, so a damaged model counts as
 * installed, and is reported when it is read. */
gboolean lmp_model_is_installed (const LmpModel *self);

/* The contents of the model's file called @file, which have the table's checksum. A file that is
 * missing gives LMP_ERROR_UNAVAILABLE, and a damaged one LMP_ERROR_FORMAT. Both messages name it,
 * and say how to mend it. */
GBytes *lmp_model_read (const LmpModel *self, const char *file, GError **error);
/* Reads each of its files in that way. */
gboolean lmp_model_verify (const LmpModel *self, GError **error);

/* Whether @contents have the size and the checksum of @file. */
gboolean lmp_model_file_matches (const LmpModelFile *file, GBytes *contents);
/* Whether its files could be written. It makes nothing. */
gboolean lmp_model_check_writable (const LmpModel *self, GError **error);
/* Puts @contents, which must match @file, into the store. The file appears whole or not at all. */
gboolean lmp_model_write (const LmpModel *self, const LmpModelFile *file, GBytes *contents,
                          GError **error);

/* Removes its files, and its folder if nothing else is in it. Those that are missing are no error.
 */
gboolean lmp_model_remove (const LmpModel *self, GError **error);
