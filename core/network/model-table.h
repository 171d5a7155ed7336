/* The models that Limpet knows: where their makers publish them, and what each file must hold. */
#pragma once

#include <glib.h>

#define LMP_MAX_MODEL_FILES 2

typedef struct {
  const char *name;    /* in the model's folder */
  const char *address; /* the makers' own, pinned to a commit or a release */
  const char *sha256;  /* in lower case */
  gsize size;
} LmpModelFile;

/* A row of the table. Rows never change, and last as long as the process. */
typedef struct LmpModel {
  const char *name;    /* for the command line, and of its folder in the store */
  const char *purpose; /* one line, marked with N_() */
  const char *licence; /* an SPDX identifier */
  LmpModelFile files[LMP_MAX_MODEL_FILES + 1]; /* up to one without a name */
} LmpModel;

/* Every row, and then NULL. */
const LmpModel *const *lmp_model_list (void);
/* The row called @name. Otherwise the error is LMP_ERROR_INVALID, and lists the names. */
const LmpModel *lmp_model_find (const char *name, GError **error);
/* The bytes in all of its files. */
gsize lmp_model_get_size (const LmpModel *self);
