#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <tensorbench/dtype.hpp>

namespace tensorbench {
namespace {

template <int ExponentBits>
struct SmallFormat {
  static constexpr int fraction_bits = 15 - ExponentBits;
  static constexpr int bias = (1 << (ExponentBits - 1)) - 1;
  static constexpr int infinity = ((1 << ExponentBits) - 1) << fraction_bits;
  static constexpr int sign = 0x8000;
};

double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

}  // namespace

template <int ExponentBits>
SmallFloat<ExponentBits>::SmallFloat(double value) {
  using Format = SmallFormat<ExponentBits>;
  const double size = std::abs(value);
  int magnitude = std::isnan(value) ? Format::sign - 1 : Format::infinity;
  if (size < power_of_two(Format::bias + 1)) {
    const int binade = static_cast<int>(std::bit_cast<std::uint64_t>(size) >> 52) - 1023;
    const int exponent = std::max(binade, 1 - Format::bias);
    // The implicit bit, and any carry from rounding, add into the exponent field.
    const auto steps = std::lrint(size * power_of_two(Format::fraction_bits - exponent));
    magnitude = ((exponent + Format::bias - 1) << Format::fraction_bits) + static_cast<int>(steps);
  }
  bits = static_cast<std::uint16_t>(magnitude | (std::signbit(value) ? Format::sign : 0));
}

template <int ExponentBits>
SmallFloat<ExponentBits>::operator double() const {
  using Format = SmallFormat<ExponentBits>;
  const int magnitude = bits & (Format::sign - 1);
  if (magnitude > Format::infinity) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  const int field = std::max(magnitude >> Format::fraction_bits, 1);
  const int steps = magnitude - ((field - 1) << Format::fraction_bits);
  const double size = magnitude == Format::infinity
                          ? std::numeric_limits<double>::infinity()
                          : steps * power_of_two(field - Format::bias - Format::fraction_bits);
  return (bits & Format::sign) != 0 ? -size : size;
}

template struct SmallFloat<5>;
template struct SmallFloat<8>;

}  // namespace tensorbench
