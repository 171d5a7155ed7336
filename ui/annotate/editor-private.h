/* What the files that make up the editor share. */
#pragma once

#include "ui/annotate/editor.h"

struct _LmpEditor {
  GObject parent;

  LmpView *view;
  LmpDocument *document;
  guint64 revision;
  gint64 left_on; /* the workspace's frame, until lmp_editor_resume() has gone there */
  gboolean held;
  guint selected;
  gboolean is_chosen;               /* by the user */
  GHashTable *selection;            /* ids, with the selected one among them */
  GHashTable *flagged[LMP_N_FLAGS]; /* ids */
  gint64 in, out;                   /* -1 where there is none */
  guint last_class;
  AdwToast *toast;
  gboolean joinable; /* whether the last step may still grow */
};

static inline gboolean
lmp_ids_have (GHashTable *ids, guint id)
{
  return g_hash_table_contains (ids, GUINT_TO_POINTER (id));
}

/* The rest is in editor-workspace.c, and signals nothing. */

/* Adds @id unless it is 0, or removes it. */
void lmp_ids_put (GHashTable *ids, guint id, gboolean in);
/* A new array of the tracks that are in @ids, or with NULL of all. */
GArray *lmp_editor_list_ids (LmpEditor *self, GHashTable *ids);

/* Selects this track alone. A solo moves on with it, so that what is picked can be seen. */
void lmp_editor_pick (LmpEditor *self, guint id);
/* Adds a track to the solo, if there is one. */
void lmp_editor_join_solo (LmpEditor *self, guint id);
/* Forgets the ids that have no track. They may be given out again, and must not pass flags on. */
void lmp_editor_prune (LmpEditor *self);

/* Takes the selection, the flags and the points from the document's workspace, or clears them. */
void lmp_editor_load_workspace (LmpEditor *self);
/* The other way round, and the frame too unless it is -1. */
void lmp_editor_store_workspace (LmpEditor *self, gint64 frame);
