/* The program that runs networks. Sizes are arguments, so one build serves every layer of all. */
#include "kernels/network/attend.cl"
#include "kernels/network/crop.cl"
#include "kernels/network/resample.cl"
#ifdef FORM_CPU
#include "kernels/network/convolve-cpu.cl"
#else
#include "kernels/network/convolve-gpu.cl"
#endif
