/* Lets one header declare a struct for both C and OpenCL C. Such structs hold only 32-bit and
 * smaller scalars, and arrays of them, so that both compilers lay them out alike. */
#ifndef LMP_SHARED_H
#define LMP_SHARED_H

#ifdef __OPENCL_VERSION__
typedef char int8_t;
typedef uchar uint8_t;
typedef short int16_t;
typedef ushort uint16_t;
typedef int int32_t;
typedef uint uint32_t;
#else
#include <stdint.h>
#endif

#endif
