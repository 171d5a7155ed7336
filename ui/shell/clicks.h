/* Keeps GTK from dropping clicks and drags on a busy machine.
 *
 * After a layout, GTK makes up a motion event from the pointer's present state. If the button has
 * just come up, that event overtakes the release, and gestures take it as a sign to cancel. */
#pragma once

/* Call it before the first window. It covers every window and popover of the program. */
void lmp_clicks_protect (void);
