// The inputs of calls, and their results.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "calls/cases.hpp"

namespace tensorbench::calls {

/// An array of f64, f32 or s32, as a device holds it.
class Values {
 public:
  /// Every element starts out unwritten, with bits that no function here returns.
  Values(DType dtype, std::size_t size);

  [[nodiscard]] DType dtype() const { return dtype_; }
  [[nodiscard]] std::size_t size() const { return bytes_.size() / info(dtype_).bytes; }
  [[nodiscard]] std::span<std::byte> bytes() { return bytes_; }
  [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }

  [[nodiscard]] double get(std::size_t index) const;
  [[nodiscard]] bool written(std::size_t index) const;
  void set(std::size_t index, double value);
  void set_bits(std::size_t index, std::uint64_t bits);

 private:
  DType dtype_;
  std::vector<std::byte> bytes_;
};

/// A function of one argument ignores `y`.
struct Arguments {
  Values x;
  Values y;
};

/// A uniform exponent, and a random sign and mantissa. Never zero, infinite or NaN.
Arguments random_arguments(DType dtype, const Range& range, std::size_t size, std::uint64_t seed);

/// What random inputs miss. For characters, EOF and all 256 values. For reals, every pair of zeros,
/// subnormals, extremes, infinities and NaN, and the values nearest to multiples of pi/2. Repeats
/// from the start to fill a multiple of 64.
Arguments edge_arguments(DType dtype);

}  // namespace tensorbench::calls
