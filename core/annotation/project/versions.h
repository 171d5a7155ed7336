/* The earlier versions of a project: whole copies of its file, in the hidden folder
 * .NAME.limpet.versions beside it. Whoever adds one must be the only one to change the project. */
#pragma once

#include <gio/gio.h>

/* So many of the latest versions are kept, and as many of the older ones: those with the most
 * hand-placed boxes. So a script that replaces a project again and again spares the hand work. */
#define LMP_LATEST_VERSIONS 10

/* How much work a project holds. Interpolated boxes do not count. */
typedef struct {
  gint64 tracks, boxes, placed;
} LmpContents;

typedef struct {
  char *path;
  guint64 serial;
  gint64 saved; /* when it was last changed, in seconds since 1970 */
  LmpContents contents;
} LmpVersion;

/* An array of LmpVersion, the latest first. */
GArray *lmp_versions_list (const char *project);

/* Copies the file @project, which holds @contents, unless the latest version is the same. */
gboolean lmp_versions_keep (const char *project, const LmpContents *contents, GError **error);

/* Gives the versions of @project to the project @heir; with NULL, deletes them. */
void lmp_versions_hand_over (const char *project, const char *heir);
