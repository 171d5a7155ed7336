/* Works round a race in GTK's cache of icons.
 *
 * The cache holds no reference, and a thread that has loaded an icon ahead of time may drop the
 * last one. If the main thread looks that icon up just then, it gets freed memory. So an icon that
 * another thread would free is kept for good, and the cache hands it out again. */
#pragma once

/* Call it on the main thread, before the first window. */
void lmp_icons_protect (void);
