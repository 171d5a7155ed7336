/* Keeps GTK from dropping clicks and drags.
 *
 * After a layout, GTK makes up a motion event from the pointer's present state. That does harm in
 * two ways. If the button has just come up, the event overtakes the release, and gestures take it
 * as a sign to cancel. And if it goes to a popover that has closed, so does the next click. */
#pragma once

/* Call it before the first window. It covers every window and popover of the program. */
void lmp_clicks_protect (void);
