// Summaries of a sample. Too few values give NaN.
#pragma once

#include <span>
#include <vector>

namespace tensorbench::driver {

double mean(std::span<const double> values);
double median(std::span<const double> values);

/// Interpolates linearly between neighbours in sorted order. `fraction` is from 0 to 1.
double quantile(std::span<const double> values, double fraction);

/// With n - 1 in the denominator.
double variance(std::span<const double> values);
double standard_deviation(std::span<const double> values);

/// Natural logarithms. A time of zero counts as the least positive number, so all stay finite.
std::vector<double> logs(std::span<const double> values);

}  // namespace tensorbench::driver
