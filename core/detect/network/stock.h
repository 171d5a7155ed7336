/* The detectors in the model store, and the classes that each knows. Safe to call from any thread.
 */
#pragma once

#include "core/detect/network/model.h"
#include "core/network/models.h"

/* At a detail of 1, a frame of more pixels than this is shrunk for the face network. A face of 24
 * pixels in 1080p then keeps 20. */
#define LMP_FACE_INPUT_AREA (1600 * 900)

/* It lasts as long as the process. */
typedef struct LmpStockNetwork LmpStockNetwork;

/* Every class that some stock network knows, "face" first. Free it with g_strfreev(). */
GStrv lmp_stock_network_list_classes (void);
/* The network that knows the class called @name, whether or not it is installed. Otherwise the
 * error is LMP_ERROR_INVALID, and lists the classes. */
const LmpStockNetwork *lmp_stock_network_for_class (const char *name, GError **error);

/* Its row in the table of models. */
const LmpModel *lmp_stock_network_get_model (const LmpStockNetwork *self);
/* Reads it from the store, with the errors of lmp_model_read(). */
LmpDetectorModel *lmp_stock_network_load (const LmpStockNetwork *self, GError **error);
