/* One program for all that follows a scan, since each further program costs time to load. */
#include "kernels/detect/collect.cl"
#include "kernels/detect/grouping.cl"
