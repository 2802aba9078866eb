// The places where an operation's inputs and output can live.
#pragma once

#include <cstring>
#include <tensorbench/detail/backend.hpp>

namespace tensorbench::detail {

/// A backend that owns an adapter of type A.
template <class A>
class Holder : public Backend {
 public:
  explicit Holder(const Settings& settings) : adapter(make(settings)) {}

  A adapter;

 private:
  static A make(const Settings& settings) {
    if constexpr (std::constructible_from<A, const Settings&>) {
      return A(settings);
    } else {
      return A();
    }
  }
};

template <class A>
A& adapter_of(Backend& backend) {
  return static_cast<Holder<A>&>(backend).adapter;
}

template <class A, class T, std::size_t Rank>
using TensorOf = typename A::template Tensor<T, Rank>;

template <std::size_t Rank>
Extents<Rank> to_extents(const Shape& shape) {
  Extents<Rank> extents{};
  for (std::size_t axis = 0; axis < Rank; ++axis) {
    extents[axis] = shape[axis];
  }
  return extents;
}

/// A tensor of the library's own type.
template <class A, class T, std::size_t Rank>
class LibraryOperand final : public Operand {
 public:
  LibraryOperand(Backend& backend, const Shape& shape)
      : adapter_(adapter_of<A>(backend)),
        tensor_(adapter_.template allocate<T, Rank>(to_extents<Rank>(shape))) {}

  void write(std::span<const std::byte> bytes) override {
    const std::span values(reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T));
    adapter_.template upload<T, Rank>(values, get());
    adapter_.synchronize();
  }

  void read(std::span<std::byte> bytes) override {
    const std::span values(reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T));
    adapter_.template download<T, Rank>(get(), values);
    adapter_.synchronize();
  }

  TensorOf<A, T, Rank>& get() { return tensor_.value(); }

  /// Frees the old tensor first, as a loop that makes and drops a result would.
  template <class Make>
  void replace(const Make& make) {
    tensor_.reset();
    tensor_.emplace(make());
  }

 private:
  A& adapter_;
  std::optional<TensorOf<A, T, Rank>> tensor_;
};

/// Ordinary host memory: a returned scalar, or the far end of a transfer.
template <class T>
class HostOperand final : public Operand {
 public:
  HostOperand(Backend& /*backend*/, const Shape& shape)
      : values_(static_cast<std::size_t>(element_count(shape))) {}

  void write(std::span<const std::byte> bytes) override {
    std::memcpy(static_cast<void*>(values_.data()), bytes.data(), bytes.size());
  }
  void read(std::span<std::byte> bytes) override {
    std::memcpy(bytes.data(), values_.data(), bytes.size());
  }

  std::span<T> get() { return values_; }

 private:
  std::vector<T> values_;
};

template <class O>
std::unique_ptr<Operand> make_operand(Backend& backend, const Shape& shape) {
  return std::make_unique<O>(backend, shape);
}

}  // namespace tensorbench::detail
