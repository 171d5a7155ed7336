/* A whole choice of detector: a cascade and its options, by names that can be saved or typed. */
#pragma once

#include "core/detect/cascade.h"
#include "core/detect/options.h"

/* Counted references. Change only a fresh copy; once shared, any thread may read it. */
typedef struct {
  char *name;               /* a stock cascade or a path; NULL for one that has no file */
  char *mask_path;          /* nullable */
  LmpCascade *cascade;      /* NULL until it is loaded */
  LmpDetectOptions options; /* it owns the mask, which is NULL until it is loaded */
} LmpSetting;

/* With the default options. */
LmpSetting *lmp_setting_new (const char *name);
LmpSetting *lmp_setting_copy (const LmpSetting *self);
LmpSetting *lmp_setting_ref (LmpSetting *self);
void lmp_setting_unref (LmpSetting *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpSetting, lmp_setting_unref)

/* Both are nullable. */
void lmp_setting_set_cascade (LmpSetting *self, const char *name, LmpCascade *cascade);
void lmp_setting_set_mask (LmpSetting *self, const char *path);
/* Reads the files that are not yet loaded, and fits the sizes. It blocks. */
gboolean lmp_setting_load (LmpSetting *self, GError **error);
/* Gives the smallest and largest size the heights that go with their widths in the cascade's shape.
 */
void lmp_setting_fit_sizes (LmpSetting *self);

/* A floating a{sv}, and back. Entries that are missing or of another type keep their defaults. */
GVariant *lmp_setting_to_variant (const LmpSetting *self);
LmpSetting *lmp_setting_from_variant (GVariant *variant);

/* For a setting that has a name. Free the results with g_free(). */
/* The flags of `limpet-cli detect` that differ from the defaults, each after a space. */
char *lmp_setting_format_flags (const LmpSetting *self);
/* A command for a shell. @source is what to scan, already quoted. */
char *lmp_setting_format_command (const LmpSetting *self, const char *source);
/* Python that calls OpenCV, with a comment on any option that OpenCV lacks. */
char *lmp_setting_format_opencv (const LmpSetting *self, GError **error);
