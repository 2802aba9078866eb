// This project's kernels, as host code sees them. Each function queues its work on the device's
// stream. Pointers are to the start of a Buffer, and matrices are row-major.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <tensorbench/dtype.hpp>
#include <tensorbench/shape.hpp>

#include "kernels/elementwise.hpp"
#include "runtime/buffer.hpp"

namespace tensorbench::gpu::kernels {

struct PackedMap;
template <class T>
using Map = Elementwise<T, PackedMap>;

template <std::floating_point T>
void broadcast_add(const T* a, const T* row, T* out, Extents<2> extents);

/// Where the blocks that share a row meet.
struct Scratch {
  Scratch();

  Workspace partial_sums;
  Buffer<unsigned> arrivals;  ///< A count for each row, which is zero between launches.
};

/// out[i] is the sum over j of a[i][j] * weights[j], over `divisor`. Null weights are all 1.
template <class T>
void row_sums(const T* a, const T* weights, T* out, Extents<2> extents, Scratch& scratch,
              std::int64_t divisor = 1);

template <std::floating_point T>
void column_sums(const T* a, T* out, Extents<2> extents, Workspace& workspace);

template <std::floating_point T>
void softmax(const T* a, T* out, Extents<2> extents);

/// Moves bits, so only the size of an element matters. `extents` are those of `a`.
void transpose(const void* a, void* out, Extents<2> extents, std::size_t element_bytes,
               bool conjugate);

/// Uniform in [0, 1). An element depends on `seed`, `draw` and its index alone.
template <std::floating_point T>
void fill_uniform(T* out, std::int64_t count, std::uint64_t seed, std::uint64_t draw);

enum class Pooling : std::uint8_t { max, average };

/// On (batch, channels, rows, cols), with no padding.
template <std::floating_point T>
void pool(Pooling pooling, const T* a, Extents<4> extents, Window window, T* out,
          Extents<4> out_extents);

}  // namespace tensorbench::gpu::kernels
