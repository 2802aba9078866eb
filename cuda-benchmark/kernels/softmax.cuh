// Softmax over rows. A row stays in its threads' registers, so it is read once and `exp` is taken
// once. Only the part of a very long row that does not fit is read again.
#pragma once

#include <cmath>

#include "kernels/arithmetic.cuh"
#include "kernels/blocks.cuh"
#include "kernels/kernels.hpp"

namespace tensorbench::gpu::kernels {

inline constexpr int widest_softmax_block = 512;

template <class T>
struct ScaledExp {
  T shift;
  T scale;
  __device__ T operator()(T value) const { return std::exp(value - shift) * scale; }
};

template <class T>
struct Scaled {
  T scale;
  __device__ T operator()(T value) const { return value * scale; }
};

template <class Combine, class T, int Width>
__device__ T fold_lanes(Combine combine, T value, Pack<T, Width> pack) {
#pragma unroll
  for (int lane = 0; lane < Width; ++lane) {
    value = combine(value, pack.lanes[lane]);
  }
  return value;
}

/// Asking for only one resident block keeps ptxas from spilling to make room for more.
template <class T, int Width>
__global__ void __launch_bounds__(widest_softmax_block, 1)
    softmax_rows(const T* __restrict__ a, T* __restrict__ out, Index rows, Index cols) {
  // Threads past the last row have nothing to do, but must take part in the reductions.
  const Index row = row_in_grid();
  const Index end = row < rows ? (row + 1) * cols : 0;
  const Index first = row * cols + threadIdx.x * Width;
  const Index step = blockDim.x * Width;
  const Index first_not_held = first + loads_in_flight * step;

  Pack<T, Width> held[loads_in_flight];
#pragma unroll
  for (int k = 0; k < loads_in_flight; ++k) {
    held[k] = load_within<Width>(a, first + k * step, end);
  }
  T largest = -INFINITY;
#pragma unroll
  for (int k = 0; k < loads_in_flight; ++k) {
    largest = first + k * step < end ? fold_lanes(Larger{}, largest, held[k]) : largest;
  }
  for (Index i = first_not_held; i < end; i += step) {
    largest = fold_lanes(Larger{}, largest, load<Width>(a + i));
  }
  largest = reduce_row(largest, Larger{});

  const ScaledExp<T> exponential{largest, 1};
  T sum = 0;
#pragma unroll
  for (int k = 0; k < loads_in_flight; ++k) {
    if (first + k * step < end) {
      held[k] = map_lanes(exponential, held[k]);
      sum = fold_lanes(Add{}, sum, held[k]);
    }
  }
#pragma unroll 1
  for (Index i = first_not_held; i < end; i += step) {
    sum = fold_lanes(Add{}, sum, map_lanes(exponential, load<Width>(a + i)));
  }
  const T scale = 1 / reduce_row(sum, Add{});

#pragma unroll
  for (int k = 0; k < loads_in_flight; ++k) {
    if (first + k * step < end) {
      store(out + first + k * step, map_lanes(Scaled<T>{scale}, held[k]));
    }
  }
#pragma unroll 1
  for (Index i = first_not_held; i < end; i += step) {
    store(out + i, map_lanes(ScaledExp<T>{largest, scale}, load<Width>(a + i)));
  }
}

template <std::floating_point T>
void softmax(const T* a, T* out, Extents<2> extents) {
  const Index rows = extents[0];
  const Index cols = extents[1];
  with_width<T>(cols % full_width<T> == 0, [&]<int Width>(Constant<Width>) {
    const dim3 block = block_of_rows(cols / Width, widest_softmax_block);
    launch("softmax_rows", softmax_rows<T, Width>, blocks_for(rows, block.y), block, a, out, rows,
           cols);
  });
}

}  // namespace tensorbench::gpu::kernels
