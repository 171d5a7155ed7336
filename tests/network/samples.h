/* Tiny files of both formats, in the notation of wire.h. */
#pragma once

/* An ONNX file with the input "x", of 2 channels and 4 by 4 pixels, and the output "y". */
#define SAMPLE_ONNX(graph)                                                                         \
  "1=6 7{" graph " 11{1'x' 2{1{1=1 2{1{1=1} 1{1=2} 1{1=4} 1{1=4}}}}} 12{1'y'}} 8{2=11}"

/* A Core ML file with the inputs "x", a picture of 4 by 4, and "z", and the output "y". */
#define SAMPLE_COREML(network)                                                                     \
  "1=4 2{1{1'x' 3{4{1=4 2=4 3=20}}} 1{1'z' 3{5{1<01030202>}}} 10{1'y'}} 500{" network "}"

/* Between them, the files of a format use every operator. Each list ends with NULL. */
extern const char *const onnx_samples[];
extern const char *const coreml_samples[];
