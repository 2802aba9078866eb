#include "support/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tensorbench::driver {

std::string format_number(double value) {
  const double size = std::abs(value);
  if (size == 0 || !std::isfinite(size)) {
    return fmt::format("{}", size);
  }
  if (size < 1e-4 || size >= 1e15) {
    return fmt::format("{:.2e}", value);
  }
  // 9.996 rounds up to a number with another digit before the point.
  const int exponent = static_cast<int>(std::floor(std::log10(size / 0.9995)));
  return fmt::format("{:.{}f}", value, std::max(0, 2 - exponent));
}

std::string format_time(double ns) {
  for (const char* unit : {" ns", " µs", " ms"}) {
    if (std::abs(ns) < 999.5) {
      return format_number(ns) + unit;
    }
    ns /= 1000;
  }
  return format_number(ns) + " s";
}

std::string format_duration(double seconds) {
  const long long whole = std::llround(std::clamp(seconds, 0.0, 1e15));
  if (whole < 60) {
    return fmt::format("{} s", whole);
  }
  if (whole < 3600) {
    return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  }
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

std::string format_ratio(double ratio) { return format_number(ratio) + "×"; }

std::string format_percent(double fraction) {
  const int decimals = fraction != 0 && std::abs(fraction) < 0.0095 ? 1 : 0;
  return fmt::format("{:.{}f}%", 100 * fraction, decimals);
}

std::string format_exact(std::optional<double> value) {
  return value && std::isfinite(*value) ? fmt::format("{}", *value) : "";
}

}  // namespace tensorbench::driver
