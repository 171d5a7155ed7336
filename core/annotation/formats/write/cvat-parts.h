/* What the two forms of CVAT's XML share. */
#pragma once

#include "core/annotation/formats/write/writer.h"
#include "core/annotation/kept.h"

/* The frames of the video that a task shows. */
typedef struct {
  gint64 start, last, step;
} LmpCvatFrames;

/* The first of @frames' steps that is on or after @frame. */
gint64 lmp_cvat_frames_round_up (const LmpCvatFrames *frames, gint64 frame);

/* Begins the document, up to the end of its <meta>: that of an import, or else a new one in @mode.
 * Gives the frames of its task, which is widened if boxes lie beyond it. */
LmpCvatFrames lmp_cvat_begin (LmpExport *export, const char *mode);

/* Appends ` key="value"`, unless @value is NULL. */
void lmp_cvat_append_field (GString *text, const char *key, const char *value);
/* The corners of @mark's box, and its rotation. */
void lmp_cvat_append_place (GString *text, const LmpMark *mark);
/* The layer of a <box> of @track on @frame, its attributes, and its end. */
void lmp_cvat_end_box (LmpExport *export, const LmpTrack *track, gint64 frame);

/* The frame of a kept element, or -1. */
gint64 lmp_cvat_get_frame (const LmpElement *element);

/* The kept shapes and tags of single frames, to be written in <image>s. */
typedef struct LmpCvatImages LmpCvatImages;

/* With @of_tracks it also has the kept tracks' shapes, and what was in no <image>. */
LmpCvatImages *lmp_cvat_images_new (const LmpExport *export, gboolean of_tracks);
void lmp_cvat_images_free (LmpCvatImages *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LmpCvatImages, lmp_cvat_images_free)

/* The first frame with a shape, or with an imported <image>, that is yet to be written; or -1. */
gint64 lmp_cvat_images_peek (const LmpCvatImages *self);
/* Opens the <image> of @frame. Frames must rise, and leave out none that was peeked at. */
gboolean lmp_cvat_images_open (LmpCvatImages *self, LmpExport *export, gint64 frame,
                               GError **error);
/* Appends its kept shapes, and closes it. */
void lmp_cvat_images_close (LmpCvatImages *self, LmpExport *export, gint64 frame);
