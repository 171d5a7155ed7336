/* The program that trains each target's cascade and picks the best of its windows. */
#include "kernels/track/boost.cl"
#include "kernels/track/select.cl"
