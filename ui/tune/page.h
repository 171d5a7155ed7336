/* The base of the Tune view's panels, which joins one to the workbench. */
#pragma once

#include "ui/tune/workbench.h"

#define LMP_TUNE_RESOURCE(name) "/app/limpet/Limpet/tune/" name

#define LMP_TYPE_TUNE_PAGE (lmp_tune_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (LmpTunePage, lmp_tune_page, LMP, TUNE_PAGE, AdwBin)

/* All may be left NULL. */
struct _LmpTunePageClass {
  AdwBinClass parent_class;

  /* Ended by a zeroed entry. They become tune.NAME, with the page as their user data. */
  const GActionEntry *actions;

  void (*attached) (LmpTunePage *self, LmpWorkbench *workbench);
  /* After every view has heard of it. */
  void (*source_changed) (LmpTunePage *self);
  /* The workbench's signals. */
  void (*changed) (LmpTunePage *self, const LmpQuestion *question);
  void (*answered) (LmpTunePage *self, const LmpAnswer *answer);
};

void lmp_tune_page_attach (LmpTunePage *self, LmpWorkbench *workbench);

/* These take any page, as a callback gets it. */
LmpWorkbench *lmp_tune_page_get_workbench (gpointer page);
LmpView *lmp_tune_page_get_view (gpointer page);
/* Whether the page may pass a control's new value on: not while it is itself setting its controls.
 */
gboolean lmp_tune_page_is_listening (gpointer page);
/* Puts @text on the clipboard, and says so. */
void lmp_tune_page_copy (gpointer page, const char *text);

void lmp_label_printf (GtkLabel *label, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Adds a plain cell to a table. The first column is set left, and the others right. */
void lmp_grid_printf (GtkGrid *grid, int column, int row, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
/* Removes the rows from @first on. */
void lmp_grid_truncate (GtkGrid *grid, int first);
