/* Writes protocol buffers from a short notation, without the readers' own .proto files. Each field
 * is its number and then one of these:
 *
 *   =-3  an integer      ~0.5  a float      'text'      {fields}      <3c00>  bytes in hexadecimal
 *   *12  that many floats of noise, as bytes
 */
#pragma once

#include <glib.h>

GBytes *wire_encode (const char *text);
