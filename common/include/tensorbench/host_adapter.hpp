// What the adapters of libraries that compute on the calling CPU have in common.
#pragma once

#include <string>
#include <tensorbench/tensor_benchmark.hpp>

namespace tensorbench {

/// memcpy, on several threads if it is large. Most of its time goes to first touching the pages.
void copy_bytes(void* to, const void* from, std::size_t bytes);

/// A base for an adapter whose tensors are contiguous in host memory, at `data()` or `memptr()`,
/// and that widens 16-bit floats before it adds many of them up.
struct HostAdapter {
  template <class T, std::size_t Rank>
  void upload(std::span<const T> host, auto& tensor) {
    copy_bytes(memory(tensor), host.data(), host.size_bytes());
  }

  template <class T, std::size_t Rank>
  void download(const auto& tensor, std::span<T> host) {
    copy_bytes(host.data(), memory(tensor), host.size_bytes());
  }

  void synchronize() {}

  static Precision precision(std::string_view op, DType dtype) {
    const bool sums = op == "sum" || op == "mean" || op == "dot" || op == "matmul";
    return {sums && info(dtype).bytes == 2 ? DType::f32 : dtype, std::nullopt};
  }

 private:
  static auto* memory(auto& tensor) {
    if constexpr (requires { tensor.data(); }) {
      return tensor.data();
    } else {
      return tensor.memptr();
    }
  }
};

/// The type in which a HostAdapter sums values of type T.
template <class T>
using Accumulator = std::conditional_t<Half<T>, float, T>;

inline std::string version_text(int major, int minor, int patch) {
  return std::to_string(major) + '.' + std::to_string(minor) + '.' + std::to_string(patch);
}

}  // namespace tensorbench
