// A CUDA runtime on host memory, for tests alone. Work is done at once, and events give no time.
//
// It has two devices, which lead the kernels into different launch geometries: 0 has 132
// multiprocessors and memory pools, and 1 has 2 and none.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

namespace shim {

/// What cudaGetDeviceCount and cudaDriverGetVersion report.
inline cudaError_t driver_status = cudaSuccess;
inline int driver_version = CUDART_VERSION;

/// Whether those bytes lie within one live allocation.
bool is_on_device(const void* memory, std::size_t bytes = 1);

}  // namespace shim
