/* The trainer's program. */
#include "kernels/detect/train/boost.cl"
#include "kernels/detect/train/examples.cl"
