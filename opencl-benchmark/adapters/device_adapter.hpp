// What both variants have in common: tensors in device memory, and the queue.
#pragma once

#include <array>
#include <span>
#include <tensorbench/shape.hpp>

#include "runtime/buffer.hpp"

namespace tensorbench::opencl {

/// Row-major and contiguous. The buffer is longer than the data, so that kernels may round their
/// last access up to a whole vector.
struct DeviceTensor {
  Buffer buffer;
  std::array<std::int64_t, 4> extents{};
  std::int64_t size = 0;
  /// Whether it has been cleared since it was allocated or uploaded to, and so holds no stray NaN.
  bool cleared = false;

  [[nodiscard]] std::int64_t rows() const { return extents[0]; }
  [[nodiscard]] std::int64_t cols() const { return extents[1]; }
};

class DeviceAdapter {
 public:
  static constexpr Layout layout{};

  template <class T, std::size_t Rank>
  using Tensor = DeviceTensor;

  explicit DeviceAdapter(const Settings& settings);

  template <class T, std::size_t Rank>
  DeviceTensor allocate(Extents<Rank> extents, Lifetime lifetime = Lifetime::kept) {
    return allocate_tensor(extents, sizeof(T), lifetime);
  }

  template <class T, std::size_t Rank>
  void upload(std::span<const T> host, DeviceTensor& tensor) {
    tensor.buffer.write(host.data(), host.size_bytes());
    tensor.cleared = false;
  }

  template <class T, std::size_t Rank>
  void download(const DeviceTensor& tensor, std::span<T> host) {
    tensor.buffer.read(host.data(), host.size_bytes());
  }

  void synchronize() { session_.finish(); }

  bool evict_cache();

 protected:
  /// The device and its details, for a variant to add to.
  [[nodiscard]] Description describe_device() const;

  /// Why the device cannot compute in the type, if it cannot.
  [[nodiscard]] std::optional<std::string> missing_type(DType dtype) const;

  Session& session_;

 private:
  DeviceTensor allocate_tensor(std::span<const std::int64_t> extents, std::size_t element_bytes,
                               Lifetime lifetime);

  int threads_;
  Buffer eviction_;
};

}  // namespace tensorbench::opencl
