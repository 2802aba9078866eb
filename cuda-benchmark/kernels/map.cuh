// Element-wise kernels: one 16-byte pack of each operand for a thread.
#pragma once

#include "kernels/blocks.cuh"
#include "kernels/elementwise.cuh"
#include "kernels/kernels.hpp"

namespace tensorbench::gpu::kernels {

template <class Function, class T, class... In>
__global__ void __launch_bounds__(block_size)
    map_packs(Function function, Index count, T* __restrict__ out, const In*... in) {
  constexpr int width = full_width<T>;
  const Index first = thread_in_grid() * width;
  if (first + width <= count) {
    store(out + first, map_lanes(function, load<width>(in + first)...));
  } else {
#pragma unroll 1
    for (Index i = first; i < count; ++i) {
      out[i] = function(in[i]...);
    }
  }
}

struct PackedMap {
  template <class Function, class T, class... In>
  static void map(Function function, Index count, T* out, const In*... in) {
    launch("map_packs", map_packs<Function, T, In...>,
           blocks_for(count, block_size * full_width<T>), block_size, function, count, out, in...);
  }
};

template <class T, int Width>
__global__ void __launch_bounds__(block_size)
    add_row(const T* __restrict__ a, const T* __restrict__ row, T* __restrict__ out, Index count,
            Index cols) {
  const Index first = thread_in_grid() * Width;
  if (first < count) {
    store(out + first, map_lanes(Add{}, load<Width>(a + first), load<Width>(row + first % cols)));
  }
}

template <std::floating_point T>
void broadcast_add(const T* a, const T* row, T* out, Extents<2> extents) {
  const Index count = element_count(extents);
  with_width<T>(extents[1] % full_width<T> == 0, [&]<int Width>(Constant<Width>) {
    launch("add_row", add_row<T, Width>, blocks_for(count, block_size * Width), block_size, a, row,
           out, count, extents[1]);
  });
}

}  // namespace tensorbench::gpu::kernels
