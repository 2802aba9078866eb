// Stands in for the toolkit's header: only the conversions, by way of the harness's own.
#pragma once

#include <cuda_runtime.h>

#include <tensorbench/dtype.hpp>

// NOLINTBEGIN(bugprone-reserved-identifier): these are CUDA's names.
struct __nv_bfloat16_raw {
  unsigned short x;
};
using __nv_bfloat16 = __nv_bfloat16_raw;

inline float __bfloat162float(__nv_bfloat16 value) {
  tensorbench::bf16 same;
  same.bits = value.x;
  return static_cast<float>(static_cast<double>(same));
}

inline __nv_bfloat16 __float2bfloat16_rn(float value) { return {tensorbench::bf16(value).bits}; }
// NOLINTEND(bugprone-reserved-identifier)
