// A dense tensor in device memory.
#pragma once

#include <tensorbench/shape.hpp>

#include "runtime/buffer.hpp"

namespace tensorbench::gpu {

template <class T, std::size_t Rank>
struct Tensor {
  explicit Tensor(Extents<Rank> extents)
      : extents(extents), buffer(static_cast<std::size_t>(element_count(extents))) {}

  [[nodiscard]] T* data() { return buffer.data(); }
  [[nodiscard]] const T* data() const { return buffer.data(); }
  [[nodiscard]] std::int64_t size() const { return element_count(extents); }

  Extents<Rank> extents;
  Buffer<T> buffer;
};

template <class T>
using Vector = Tensor<T, 1>;
template <class T>
using Matrix = Tensor<T, 2>;

}  // namespace tensorbench::gpu
