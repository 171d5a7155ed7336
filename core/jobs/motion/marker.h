/* Finds the box of a small marker from a click on it. It works on the host, since a click must be
 * answered before any kernel has compiled. */
#pragma once

#include "core/base/box.h"
#include "core/base/frame.h"

/* A marker is a compact spot of one colour that stands out on all sides, such as a ball or a
 * sticker. Gives a box to track it by, or FALSE if there is none at @x, @y. */
gboolean lmp_marker_find (LmpFrame *frame, double x, double y, LmpBox *box);
