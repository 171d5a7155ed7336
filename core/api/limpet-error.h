#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define LIMPET_ERROR (limpet_error_quark ())

/**
 * LimpetError:
 * @LIMPET_ERROR_INVALID: an argument cannot be right, or the call comes at the wrong time
 * @LIMPET_ERROR_FORMAT: a file is damaged, of another kind, or past a limit
 * @LIMPET_ERROR_UNAVAILABLE: something must be installed first: a driver, a codec or a model
 * @LIMPET_ERROR_DEVICE: the device failed; the object gives this error from then on
 * @LIMPET_ERROR_FAILED: any other failure
 *
 * Why a call failed. The message is one translated line that names the cause.
 *
 * A file that cannot be read or written, and a cancelled call, may give one of GLib's errors
 * instead.
 */
typedef enum {
  LIMPET_ERROR_INVALID,
  LIMPET_ERROR_FORMAT,
  LIMPET_ERROR_UNAVAILABLE,
  LIMPET_ERROR_DEVICE,
  LIMPET_ERROR_FAILED,
} LimpetError;

/**
 * limpet_error_quark:
 *
 * Gets the domain of Limpet's errors, for which `LIMPET_ERROR` is short.
 *
 * Returns: the domain
 */
GQuark limpet_error_quark (void);

G_END_DECLS
