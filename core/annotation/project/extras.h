/* The tables that format 2 has added beside the boxes: attributes, the series of tracks, kept
 * elements, the calibration and the workspace. The caller holds a transaction. */
#pragma once

#include "core/annotation/annotation.h"
#include "core/annotation/project/sql.h"

/* Into an @annotation that has its classes, tracks and marks. */
gboolean lmp_extras_read (sqlite3 *db, LmpAnnotation *annotation, GError **error);
/* Turns tables that hold @saved (nullable) into ones that hold @annotation. */
gboolean lmp_extras_write (sqlite3 *db, const LmpAnnotation *saved, const LmpAnnotation *annotation,
                           GError **error);
gboolean lmp_extras_write_workspace (sqlite3 *db, const LmpAnnotation *annotation, GError **error);
