/* Settles what FFmpeg and OpenCL keep for a whole process, which only a program may decide. */
#pragma once

/* Call it once the program has its name and its language, before any thread starts. */
void lmp_libraries_init (void);
