// Tensor cores want the channel to vary fastest, and plain FMA kernels want it not to. An adapter
// declares one layout, so the vendor variant reorders its 16-bit images, on the host and untimed.
#pragma once

#include <cstdint>
#include <span>

namespace tensorbench::gpu {

/// Transposes each of the packed rows × cols matrices in `from`.
template <class T>
void swap_inner_axes(std::span<const T> from, std::span<T> to, std::int64_t rows,
                     std::int64_t cols) {
  for (std::int64_t first = 0; first < std::ssize(from); first += rows * cols) {
    for (std::int64_t row = 0; row < rows; ++row) {
      for (std::int64_t col = 0; col < cols; ++col) {
        to[first + col * rows + row] = from[first + row * cols + col];
      }
    }
  }
}

}  // namespace tensorbench::gpu
