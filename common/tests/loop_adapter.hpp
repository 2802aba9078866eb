// A plain, right adapter, for tests to derive misbehaving ones from.
#pragma once

#include <algorithm>
#include <random>
#include <tensorbench/tensor_benchmark.hpp>
#include <vector>

namespace tensorbench::test {

template <class T, std::size_t Rank>
struct LoopTensor {
  Extents<Rank> extents;
  std::vector<T> values;
};

struct LoopAdapter {
  static constexpr std::string_view name = "loops";
  static constexpr Layout layout{};

  template <class T, std::size_t Rank = 2>
  using Tensor = LoopTensor<T, Rank>;

  static Description describe() { return {"1.0", "plain loops", std::nullopt, {}, {}}; }
  static void synchronize() {}

  template <class T, std::size_t Rank>
  static Tensor<T, Rank> allocate(Extents<Rank> extents) {
    return {extents, std::vector<T>(static_cast<std::size_t>(element_count(extents)))};
  }

  template <class T, std::size_t Rank>
  static void upload(std::span<const T> from, Tensor<T, Rank>& to) {
    std::ranges::copy(from, to.values.begin());
  }

  template <class T, std::size_t Rank>
  static void download(const Tensor<T, Rank>& from, std::span<T> to) {
    std::ranges::copy(from.values, to.begin());
  }

  template <std::floating_point T>
  Tensor<T> create_random(Extents<2> extents) {
    Tensor<T> out = allocate<T>(extents);
    std::uniform_real_distribution<T> uniform;
    std::ranges::generate(out.values, [&] { return uniform(engine); });
    return out;
  }

  template <std::floating_point T>
  static void add(const Tensor<T>& a, const Tensor<T>& b, Tensor<T>& out) {
    for (std::size_t i = 0; i < out.values.size(); ++i) {
      out.values[i] = a.values[i] + b.values[i];
    }
  }

  template <std::floating_point T>
  static T sum(const Tensor<T>& a) {
    T total = 0;
    for (const T value : a.values) {
      total += value;
    }
    return total;
  }

  template <OneOf<float, double, std::uint64_t> T>
  static void transpose(const Tensor<T>& a, Tensor<T>& out) {
    const auto [rows, cols] = a.extents;
    for (std::int64_t i = 0; i < rows; ++i) {
      for (std::int64_t j = 0; j < cols; ++j) {
        out.values[j * rows + i] = a.values[i * cols + j];
      }
    }
  }

  template <std::floating_point T>
  static void matmul(const Tensor<T>& a, const Tensor<T>& b, Tensor<T>& out) {
    const auto [rows, inner] = a.extents;
    const std::int64_t cols = b.extents[1];
    std::ranges::fill(out.values, T{0});
    for (std::int64_t i = 0; i < rows; ++i) {
      for (std::int64_t k = 0; k < inner; ++k) {
        const T factor = a.values[i * inner + k];
        for (std::int64_t j = 0; j < cols; ++j) {
          out.values[i * cols + j] += factor * b.values[k * cols + j];
        }
      }
    }
  }

  std::mt19937_64 engine;
};

}  // namespace tensorbench::test
