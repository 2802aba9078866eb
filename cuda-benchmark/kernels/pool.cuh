// Pooling: a thread for each output. Neighbouring windows share their cache lines through L1.
#pragma once

#include <cmath>

#include "kernels/arithmetic.cuh"
#include "kernels/blocks.cuh"
#include "kernels/kernels.hpp"

namespace tensorbench::gpu::kernels {

struct PoolShape {
  Index rows;
  Index cols;
  Index out_rows;
  Index out_cols;
  Index out_count;
  Window window;
};

/// A FixedSize other than 0 is the window's size. It unrolls the loops, which overlaps the loads.
template <class T, bool Max, int FixedSize>
__global__ void __launch_bounds__(block_size)
    pool_windows(const T* __restrict__ a, T* __restrict__ out, PoolShape shape) {
  const Index index = thread_in_grid();
  if (index >= shape.out_count) {
    return;
  }
  const Index size = FixedSize != 0 ? FixedSize : shape.window.size;
  const Index line = index / shape.out_cols;
  const Index plane = line / shape.out_rows;
  const Index top = plane * shape.rows + (line - plane * shape.out_rows) * shape.window.stride;
  const T* corner = a + top * shape.cols + (index - line * shape.out_cols) * shape.window.stride;
  T result = Max ? -INFINITY : 0;
  for (Index i = 0; i < size; ++i) {
    for (Index j = 0; j < size; ++j) {
      const T value = corner[i * shape.cols + j];
      result = Max ? Larger{}(result, value) : result + value;
    }
  }
  out[index] = Max ? result : result / static_cast<T>(size * size);
}

template <class T, bool Max>
auto pool_kernel(Index size) {
  if (size == 2) {
    return &pool_windows<T, Max, 2>;
  }
  return size == 3 ? &pool_windows<T, Max, 3> : &pool_windows<T, Max, 0>;
}

template <std::floating_point T>
void pool(Pooling pooling, const T* a, Extents<4> extents, Window window, T* out,
          Extents<4> out_extents) {
  const PoolShape shape{
      extents[2], extents[3], out_extents[2], out_extents[3], element_count(out_extents), window};
  launch("pool_windows",
         pooling == Pooling::max ? pool_kernel<T, true>(window.size)
                                 : pool_kernel<T, false>(window.size),
         blocks_for(shape.out_count, block_size), block_size, a, out, shape);
}

}  // namespace tensorbench::gpu::kernels
