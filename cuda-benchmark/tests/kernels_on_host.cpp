// The very source that nvcc compiles, as C++ against the shim.
#include "kernels/kernels.cu"  // NOLINT(bugprone-suspicious-include)
