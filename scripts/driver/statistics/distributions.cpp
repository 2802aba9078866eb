#include "statistics/distributions.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "statistics/summary.hpp"

namespace tensorbench::driver {
namespace {

/// The regularized incomplete beta function I_x(a, b), with y = 1 - x, from its continued fraction
/// by Lentz's method.
double incomplete_beta(double a, double b, double x, double y) {
  if (x <= 0) {
    return 0;
  }
  // The fraction converges quickly only on this side of the mode.
  if (x > (a + 1) / (a + b + 2) && y <= (b + 1) / (a + b + 2)) {
    return 1 - incomplete_beta(b, a, y, x);
  }
  const auto off_zero = [](double value) { return std::abs(value) < 1e-300 ? 1e-300 : value; };
  double fraction = 1;
  double c = 1;
  double d = 0;
  for (int step = 1; step < 2000; ++step) {
    const double m = std::floor(step / 2.0);
    const double term =
        x * (step % 2 == 1 ? -(a + m) * (a + b + m) : m * (b - m)) / ((a + step - 1) * (a + step));
    d = 1 / off_zero(1 + term * d);
    c = off_zero(1 + term / c);
    fraction *= c * d;
    if (std::abs(c * d - 1) < 1e-14) {
      break;
    }
  }
  const double log_beta = std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b);
  return std::exp(a * std::log(x) + b * std::log(y) - log_beta) / (a * fraction);
}

}  // namespace

double student_t_cdf(double t, double degrees) {
  const double total = degrees + t * t;
  const double tail = incomplete_beta(degrees / 2, 0.5, degrees / total, t * t / total) / 2;
  return t > 0 ? 1 - tail : tail;
}

double student_t_quantile(double probability, double degrees) {
  // Bisecting the arc tangent covers the whole line, and the lower tail has the finer numbers.
  const double tail = std::min(probability, 1 - probability);
  double low = -std::numbers::pi / 2;
  double high = 0;
  for (int step = 0; step < 48; ++step) {
    const double middle = (low + high) / 2;
    (student_t_cdf(std::tan(middle), degrees) < tail ? low : high) = middle;
  }
  return std::tan(probability < 0.5 ? high : -high);
}

Interval Estimate::interval(double confidence) const {
  const double margin = student_t_quantile((1 + confidence) / 2, degrees) * standard_error;
  return {value - margin, value + margin};
}

double Estimate::p_value(double null_value) const {
  if (standard_error == 0) {
    return value == null_value ? 1 : 0;
  }
  return 2 * student_t_cdf(-std::abs(value - null_value) / standard_error, degrees);
}

Estimate estimate_mean(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  return {mean(values), std::sqrt(variance(values) / count), count - 1};
}

Estimate welch_difference(std::span<const double> a, std::span<const double> b) {
  const Estimate first = estimate_mean(a);
  const Estimate second = estimate_mean(b);
  const double error = std::hypot(first.standard_error, second.standard_error);
  const auto weight = [&](const Estimate& side) {
    return std::pow(side.standard_error / error, 4) / side.degrees;
  };
  return {first.value - second.value, error,
          error > 0 ? 1 / (weight(first) + weight(second)) : first.degrees + second.degrees};
}

}  // namespace tensorbench::driver
