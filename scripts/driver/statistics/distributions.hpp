// Student's t distribution, and the estimates that follow it.
#pragma once

#include <span>

namespace tensorbench::driver {

/// `degrees` of freedom are positive, and need not be whole.
double student_t_cdf(double t, double degrees);
double student_t_quantile(double probability, double degrees);

struct Interval {
  double low = 0;
  double high = 0;
};

/// A quantity whose error, over `standard_error`, has a t distribution.
struct Estimate {
  double value = 0;
  double standard_error = 0;
  double degrees = 1;

  /// Two-sided.
  [[nodiscard]] Interval interval(double confidence = 0.95) const;
  /// Two-sided, against the hypothesis that the quantity is `null_value`.
  [[nodiscard]] double p_value(double null_value = 0) const;
};

/// The mean of two or more values.
Estimate estimate_mean(std::span<const double> values);

/// mean(a) - mean(b), of two or more values each, without assuming equal variances.
Estimate welch_difference(std::span<const double> a, std::span<const double> b);

}  // namespace tensorbench::driver
