/* The program that follows, refines, verifies and learns. */
#include "kernels/track/locate.cl"
#include "kernels/track/ncc.cl"
#include "kernels/track/segment.cl"
#include "kernels/track/shape.cl"
