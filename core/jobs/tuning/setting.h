/* A whole choice of detector: a cascade or a network, and its options, by names that can be saved
 * or typed. */
#pragma once

#include "core/detect/find-settings.h"

/* Counted references. Change only a fresh copy; once shared, any thread may read it. */
typedef struct {
  char *name;       /* a stock cascade or a path; NULL for a network, or if it has no file */
  char *classes;    /* a network's, with commas, or empty for all of its own; NULL for a cascade */
  char *model_path; /* the user's own network, or NULL for those of the store */
  char *mask_path;  /* nullable */
  LmpCascade *cascade;        /* NULL until it is loaded */
  LmpDetectOptions options;   /* it owns the mask, which is NULL until it is loaded */
  double least_score, detail; /* for a network */
} LmpSetting;

/* The classes that the networks of the store know. Free them with g_strfreev(). */
GStrv lmp_setting_list_classes (void);

/* With the default options. */
LmpSetting *lmp_setting_new (const char *name);
LmpSetting *lmp_setting_copy (const LmpSetting *self);
LmpSetting *lmp_setting_ref (LmpSetting *self);
void lmp_setting_unref (LmpSetting *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpSetting, lmp_setting_unref)

/* Whether @stages, which may be 0 for all, leaves out part of a loaded setting's cascade. */
gboolean lmp_setting_is_cut_by (const LmpSetting *self, int stages);
/* A copy whose cascade ends after so many @stages; or a new reference if that leaves none out. */
LmpSetting *lmp_setting_cut (LmpSetting *self, int stages);

/* Each of these two replaces the detector. All but @classes are nullable. */
void lmp_setting_set_cascade (LmpSetting *self, const char *name, LmpCascade *cascade);
void lmp_setting_set_network (LmpSetting *self, const char *classes, const char *model_path);
/* Gives it the detector of @other, and keeps its own options. */
void lmp_setting_copy_detector (LmpSetting *self, const LmpSetting *other);
void lmp_setting_set_mask (LmpSetting *self, const char *path);
/* Reads the files that are not yet loaded, and fits the sizes. It blocks. */
gboolean lmp_setting_load (LmpSetting *self, GError **error);
/* Gives the smallest and largest size the heights that go with their widths in the cascade's shape.
 * A network's objects may have any height. */
void lmp_setting_fit_sizes (LmpSetting *self);

static inline gboolean
lmp_setting_is_network (const LmpSetting *self)
{
  return self->classes != NULL;
}

/* Whether it can be saved or typed, which a cascade without a file cannot. */
static inline gboolean
lmp_setting_has_name (const LmpSetting *self)
{
  return self->name != NULL || lmp_setting_is_network (self);
}

/* Whether it is ready for use. A network's own files are read only by a finder. */
gboolean lmp_setting_is_loaded (const LmpSetting *self);
/* Whether both have the same loaded cascade, or the same network and classes. */
gboolean lmp_setting_same_detector (const LmpSetting *a, const LmpSetting *b);
/* A loaded setting as a finder takes it. Clear the result. */
LmpFindSettings lmp_setting_to_find (const LmpSetting *self);

/* A floating a{sv}, and back. Entries that are missing or of another type keep their defaults. */
GVariant *lmp_setting_to_variant (const LmpSetting *self);
LmpSetting *lmp_setting_from_variant (GVariant *variant);

/* For a setting that has a name. Free the results with g_free(). */
/* The flags of `limpet-cli detect` that differ from the defaults, each after a space. */
char *lmp_setting_format_flags (const LmpSetting *self);
/* A command for a shell. @source is what to scan, already quoted. */
char *lmp_setting_format_command (const LmpSetting *self, const char *source);
/* For a cascade: Python that calls OpenCV, with a comment on any option that OpenCV lacks. */
char *lmp_setting_format_opencv (const LmpSetting *self, GError **error);
