// Estimates of a change. Callers work in logarithms of times, where a ratio is a difference and
// noise is about the same at every size.
#pragma once

#include <span>

#include "statistics/distributions.hpp"

namespace tensorbench::driver {

/// The mean of two or more values, less the share `trim` at each end, with Tukey and McLaughlin's
/// standard error. A disturbed value then neither moves the estimate nor widens its interval.
Estimate trimmed_mean(std::span<const double> values, double trim);

/// The mean of `candidate` less that of `baseline`, from two or more independent values each.
/// Groups of one size get Student's test, which then bears unequal variances; others get Welch's.
Estimate change_of_mean(std::span<const double> baseline, std::span<const double> candidate);

}  // namespace tensorbench::driver
