/* Finds the files of a folder or an archive that hold its boxes. */
#pragma once

#include "core/annotation/formats/read/datasets/bundle.h"
#include "core/annotation/formats/read/reader.h"

/* Their names, which the bundle owns; never none. It sets the reader's syntax, unless they are
 * one table, and fails if there are boxes in several formats and the reader names none. */
GPtrArray *lmp_survey (LmpBundle *bundle, LmpReader *reader, GError **error);

/* Whether the file at @path stands for the dataset that it describes, as "data.yaml" does. */
gboolean lmp_path_is_description (const char *path);
/* Turns a @bundle of the one such file at @path into that of its dataset. */
gboolean lmp_survey_follow_description (LmpBundle *bundle, const char *path, GError **error);
