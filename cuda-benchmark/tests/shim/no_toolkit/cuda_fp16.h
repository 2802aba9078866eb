// Stands in for the toolkit's header: only the conversions, by way of the harness's own.
#pragma once

#include <cuda_runtime.h>

#include <tensorbench/dtype.hpp>

// NOLINTBEGIN(bugprone-reserved-identifier): these are CUDA's names.
struct __half_raw {
  unsigned short x;
};
using __half = __half_raw;

inline float __half2float(__half value) {
  tensorbench::f16 same;
  same.bits = value.x;
  return static_cast<float>(static_cast<double>(same));
}

inline __half __float2half_rn(float value) { return {tensorbench::f16(value).bits}; }
// NOLINTEND(bugprone-reserved-identifier)
