/* limpettrack in a harness, with a made-up scene in which one object can be put anywhere. */
#pragma once

#include <gst/check/gstharness.h>
#include <gst/video/video.h>

#include "core/base/box.h"

/* The scene's size and the object's side, at a scale of 1. Both sides of the scene are odd. */
#define RIG_WIDTH 161
#define RIG_HEIGHT 121
#define RIG_SIDE 32
#define RIG_NOWHERE (-100.0)

typedef struct {
  GstHarness *harness;
  GstElement *element;
  GstBus *bus;
  GstVideoInfo info;
  int scale;
  GstClockTime time;

  /* Of the last frame that passed. */
  GstBuffer *input, *output;
  GstStructure *report;
} Rig;

/* @properties are as for gst-launch-1.0. It starts with I420. */
Rig *rig_new (const char *properties);
void rig_free (Rig *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Rig, rig_free)

void rig_set_format (Rig *self, GstVideoFormat format, int scale);
/* As a flushing seek does. */
void rig_flush (Rig *self);

/* The object's box when its left edge is at @x, at a scale of 1. */
LmpBox rig_get_box (const Rig *self, double x);
/* A frame with the object there. Its rows are padded, as a GstVideoMeta tells. */
GstBuffer *rig_draw (Rig *self, double x);
/* Pushes such a frame, which must pass with just one message. */
void rig_play (Rig *self, double x);

/* The text of the next message of @type, which must be there. Free it with g_free(). */
char *rig_take_complaint (GstBus *bus, GstMessageType type);

guint rig_count_objects (const Rig *self);
const GstStructure *rig_get_object (const Rig *self, guint index);
const char *rig_get_state (const Rig *self, guint index);
/* Whether the last message has that object as tracked, and at @x. */
gboolean rig_is_at (const Rig *self, guint index, double x);

/* The mean change of the grey level or of green in @area, from the last input to its output. */
double rig_measure_change (const Rig *self, LmpBox area);
/* The mean squared difference between neighbours in @area of @buffer. */
double rig_measure_detail (const Rig *self, GstBuffer *buffer, LmpBox area);
