/* Searches the editor's video for faces and adds their tracks, with its progress on show. Without
 * the face model it offers the download. It refreshes the editor whenever its state changes. */
#pragma once

#include "ui/annotate/editor.h"

#define LMP_TYPE_FACE_SEARCH_BAR (lmp_face_search_bar_get_type ())
G_DECLARE_FINAL_TYPE (LmpFaceSearchBar, lmp_face_search_bar, LMP, FACE_SEARCH_BAR, GtkBox)

void lmp_face_search_bar_set_editor (LmpFaceSearchBar *self, LmpEditor *editor);
/* Starts a search, unless the model is missing or the document has faces already. */
void lmp_face_search_bar_begin (LmpFaceSearchBar *self);
void lmp_face_search_bar_stop (LmpFaceSearchBar *self);

/* Whether the model is there, and no search is running. */
gboolean lmp_face_search_bar_is_ready (LmpFaceSearchBar *self);
/* Whether a search of this document has come to its end. */
gboolean lmp_face_search_bar_has_searched (LmpFaceSearchBar *self);
