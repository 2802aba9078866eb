// The very source that nvcc compiles, as C++ against the model of CUB and Thrust's real iterators.
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP
#include "vendor/cub.cu"  // NOLINT(bugprone-suspicious-include)

#include <cuda_runtime.h>
