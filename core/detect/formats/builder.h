/* Collects a cascade tree by tree, as a reader meets them. */
#pragma once

#include "core/detect/cascade.h"

#define LMP_NO_LINK (-1)

/* A node as a file has it. */
typedef struct {
  LmpTreeNode node; /* its children and its place are not used */
  gint64 links[2];  /* each side's child among the file's nodes, or LMP_NO_LINK for a leaf */
  gboolean taken;   /* set by the builder */
} LmpLinkedNode;

typedef struct {
  LmpCascade fields; /* the reader fills in the kind and the window */
  GArray *stages, *nodes;
} LmpCascadeBuilder;

void lmp_cascade_builder_init (LmpCascadeBuilder *self);
void lmp_cascade_builder_clear (LmpCascadeBuilder *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LmpCascadeBuilder, lmp_cascade_builder_clear)

void lmp_cascade_builder_add_stage (LmpCascadeBuilder *self, float threshold);
/* Adds the tree under @root to the last stage. Refuses links that loop or leave @pool, an array of
 * LmpLinkedNode. */
gboolean lmp_cascade_builder_add_tree (LmpCascadeBuilder *self, GArray *pool, guint root,
                                       GError **error);
LmpCascade *lmp_cascade_builder_end (LmpCascadeBuilder *self, GError **error);
