// From samples to the figures of a result. The round, one process, is the unit of evidence.
#pragma once

#include <optional>
#include <vector>

#include "results/results.hpp"

namespace tensorbench::driver {

/// Of each round that has samples.
std::vector<double> round_medians(const Result& result);

/// Fills in, from `rounds`: the median of the rounds' medians; the mean and deviation of all
/// samples; and, from two rounds on, a 95% t interval on the logarithms of the rounds' medians,
/// widened if need be to hold the median.
void aggregate(Result& result);

/// One case's result from what each of its rounds recorded, aggregated. A single wrong or failed
/// round makes it wrong or failed, with no time.
Result merge_rounds(const std::vector<Result>& rounds);

/// The median, or else the mean, which is all that plain Catch2 XML has. Positive, or nothing.
std::optional<double> typical_ns(const Result& result);

std::optional<double> elements_per_second(const Result& result);
std::optional<double> gigabytes_per_second(const Result& result);
std::optional<double> gigaflops_per_second(const Result& result);

}  // namespace tensorbench::driver
