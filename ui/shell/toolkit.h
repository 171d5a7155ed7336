/* Works round faults of GTK 4.18 and libadwaita 1.7. Those that drop clicks are in clicks.h.
 *
 * A button's tooltip comes up over the menu that the button has opened, and a panel scrolls after
 * the focus in a long menu, which moves the menu. A message dialog measures its heading for widths
 * that it cannot have, with a warning each time. */
#pragma once

/* Call it before the first window. It covers every dialog and popover of the program. */
void lmp_toolkit_mend (void);
