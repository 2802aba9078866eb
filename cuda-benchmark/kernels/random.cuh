// Random fill with Philox4x32-10, a counter-based generator: it has no state to load or store.
#pragma once

#include "kernels/blocks.cuh"
#include "kernels/kernels.hpp"

namespace tensorbench::gpu::kernels {

__device__ inline uint4 philox(std::uint64_t index, std::uint64_t draw, std::uint64_t seed) {
  const auto low = [](std::uint64_t value) { return static_cast<unsigned>(value); };
  const auto high = [](std::uint64_t value) { return static_cast<unsigned>(value >> 32); };
  uint4 state{low(index), high(index), low(draw), high(draw)};
#pragma unroll
  for (unsigned round = 0; round < 10; ++round) {
    const std::uint64_t first = std::uint64_t{0xD2511F53} * state.x;
    const std::uint64_t second = std::uint64_t{0xCD9E8D57} * state.z;
    state = {high(second) ^ state.y ^ (low(seed) + round * 0x9E3779B9U), low(second),
             high(first) ^ state.w ^ (high(seed) + round * 0xBB67AE85U), low(first)};
  }
  return state;
}

/// As many bits as the type's mantissa holds, so the conversion is exact and never gives 1.
template <class T>
__device__ Pack<T, full_width<T>> to_uniform(uint4 bits) {
  if constexpr (std::same_as<T, float>) {
    const auto unit = [](unsigned word) { return static_cast<float>(word >> 8) * 0x1p-24F; };
    return {{unit(bits.x), unit(bits.y), unit(bits.z), unit(bits.w)}};
  } else {
    const auto unit = [](std::uint64_t high, unsigned low) {
      return static_cast<double>((high << 32 | low) >> 11) * 0x1p-53;
    };
    return {{unit(bits.x, bits.y), unit(bits.z, bits.w)}};
  }
}

template <class T>
__global__ void __launch_bounds__(block_size)
    fill_philox(T* out, Index count, std::uint64_t seed, std::uint64_t draw) {
  constexpr int width = full_width<T>;
  const Index first = thread_in_grid() * width;
  const Pack<T, width> pack = to_uniform<T>(philox(thread_in_grid(), draw, seed));
  if (first + width <= count) {
    store(out + first, pack);
    return;
  }
#pragma unroll
  for (int lane = 0; lane < width; ++lane) {
    if (first + lane < count) {
      out[first + lane] = pack.lanes[lane];
    }
  }
}

template <std::floating_point T>
void fill_uniform(T* out, std::int64_t count, std::uint64_t seed, std::uint64_t draw) {
  launch("fill_philox", fill_philox<T>, blocks_for(count, block_size * full_width<T>), block_size,
         out, count, seed, draw);
}

}  // namespace tensorbench::gpu::kernels
