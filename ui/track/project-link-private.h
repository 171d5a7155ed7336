/* What the two files of the link share. */
#pragma once

#include "ui/track/project-link.h"

/* What joins a target to the track of the same id. */
typedef struct {
  guint id;
  gboolean is_own; /* the track holds nothing but what Track has made */
  gboolean is_leaving;
  gboolean is_cut;     /* the target is gone, though results of it may be on their way */
  gboolean was_absent; /* on its last frame, and the user has been told */
  LmpSpell spell;
  gint64 guided; /* the frame on which the project last put it right, or -1 */
} Tie;

struct _LmpProjectLink {
  GObject parent;

  LmpView *view;
  LmpPlayer *player;
  LmpEditor *editor;      /* NULL until the first source */
  GHashTable *ties;       /* Tie, by id */
  guint reserved;         /* the first id that the session may give */
  const LmpStep *step;    /* the one that results may join, or NULL */
  gboolean plays_on;      /* Track was left while playing, and there has been no pause since */
  gboolean skips_results; /* those on their way belong to work that has been undone */
  LmpAnnotation *as_left; /* while another view is on show */
};

/* NULL unless a file is open. */
static inline const LmpAnnotation *
get_annotation (LmpProjectLink *self)
{
  return self->editor != NULL && lmp_player_get_video (self->player) != NULL
             ? lmp_editor_get_annotation (self->editor)
             : NULL;
}

static inline const LmpTrack *
find_track (LmpProjectLink *self, guint id)
{
  return lmp_annotation_find_track (get_annotation (self), id);
}

static inline Tie *
find_tie (LmpProjectLink *self, guint id)
{
  return g_hash_table_lookup (self->ties, GUINT_TO_POINTER (id));
}

static inline Tie *
add_tie (LmpProjectLink *self, Tie fields)
{
  fields.guided = -1;
  g_hash_table_insert (self->ties, GUINT_TO_POINTER (fields.id),
                       g_memdup2 (&fields, sizeof fields));
  return find_tie (self, fields.id);
}

static inline const LmpStep *
get_last_step (LmpProjectLink *self)
{
  return lmp_document_get_undo (lmp_editor_get_document (self->editor));
}

/* project-writing.c: writes what is to be kept of @trace, an array of LmpTraceEntry. */
void lmp_project_link_take_trace (LmpProjectLink *self, const GArray *trace);
