// Transposition through a tile in shared memory, so that both the loads and the stores coalesce.
#pragma once

#include "kernels/blocks.cuh"
#include "kernels/kernels.hpp"

namespace tensorbench::gpu::kernels {

struct alignas(16) Word128 {
  std::uint64_t low;
  std::uint64_t high;

  __device__ Word128 operator^(Word128 other) const { return {low ^ other.low, high ^ other.high}; }
};

/// A tile's row is at least a whole cache line, and a thread has at least 32 bytes in flight.
template <class Word>
inline constexpr int tile_side = sizeof(Word) <= 4 ? 64 : 32;

/// `flip` has the bits to invert in each element.
template <class Word, int Width>
__global__ void __launch_bounds__(block_size)
    transpose_tiles(const Word* __restrict__ a, Word* __restrict__ out, Index rows, Index cols,
                    unsigned tiles_down, Word flip) {
  constexpr int side = tile_side<Word>;
  constexpr int threads_across = side / Width;
  constexpr int lines_at_once = block_size / threads_across;
  constexpr int passes = side / lines_at_once;
  // The padding spreads a column over the banks.
  __shared__ Word tile[side][side + (sizeof(Word) == 2 ? 2 : 1)];

  // Blocks that follow each other write neighbouring memory.
  const Index top = Index{blockIdx.x % tiles_down} * side;
  const Index left = Index{blockIdx.x / tiles_down} * side;
  const unsigned line = threadIdx.x / threads_across;
  const unsigned along = threadIdx.x % threads_across * Width;

  Pack<Word, Width> packs[passes];
  const Index end = left + along < cols ? rows * cols : 0;
#pragma unroll
  for (int pass = 0; pass < passes; ++pass) {
    const Index row = top + line + pass * lines_at_once;
    packs[pass] = load_within<Width>(a, row * cols + left + along, end);
  }
#pragma unroll
  for (int pass = 0; pass < passes; ++pass) {
#pragma unroll
    for (int lane = 0; lane < Width; ++lane) {
      tile[line + pass * lines_at_once][along + lane] = packs[pass].lanes[lane] ^ flip;
    }
  }
  __syncthreads();
#pragma unroll
  for (int pass = 0; pass < passes; ++pass) {
    const unsigned col = line + pass * lines_at_once;
    Pack<Word, Width> pack;
#pragma unroll
    for (int lane = 0; lane < Width; ++lane) {
      pack.lanes[lane] = tile[along + lane][col];
    }
    if (left + col < cols && top + along < rows) {
      store(out + (left + col) * rows + top + along, pack);
    }
  }
}

template <class Word>
void transpose_words(const void* a, void* out, Extents<2> extents, Word flip) {
  const Index rows = extents[0];
  const Index cols = extents[1];
  const unsigned tiles_down = blocks_for(rows, tile_side<Word>);
  const unsigned tiles = blocks_for(tiles_down * ceil_div(cols, tile_side<Word>), 1);
  const bool aligned = rows % full_width<Word> == 0 && cols % full_width<Word> == 0;
  with_width<Word>(aligned, [&]<int Width>(Constant<Width>) {
    launch("transpose_tiles", transpose_tiles<Word, Width>, tiles, block_size,
           static_cast<const Word*>(a), static_cast<Word*>(out), rows, cols, tiles_down, flip);
  });
}

}  // namespace tensorbench::gpu::kernels
