/* A made-up model of two files, and a store of the test's own. */
#pragma once

#include "core/network/models.h"

typedef struct {
  LmpModel model; /* called "sample", with the files "first" and "second" */
  GBytes *contents[2];
  char *sha256[2];
} Sample;

/* Needs G_TEST_OPTION_ISOLATE_DIRS, which gives the store its place and removes it afterwards. */
void sample_init (Sample *self);
void sample_clear (Sample *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sample, sample_clear)

void sample_install (const Sample *self);
/* The path of @file in the store, or of the sample's folder for NULL. It lasts for the test. */
const char *sample_get_path (const char *file);
/* Counts hidden files too. */
guint sample_count_files (void);
