#include "results/aggregate.hpp"

#include <algorithm>
#include <cmath>

#include "statistics/distributions.hpp"
#include "statistics/summary.hpp"

namespace tensorbench::driver {
namespace {

std::optional<double> per_ns(std::optional<double> amount, const Result& result, double scale = 1) {
  const auto time_ns = typical_ns(result);
  if (!amount || *amount <= 0 || !time_ns) {
    return std::nullopt;
  }
  return scale * *amount / *time_ns;
}

}  // namespace

std::vector<double> round_medians(const Result& result) {
  std::vector<double> medians;
  for (const auto& round : result.rounds) {
    if (!round.empty()) {
      medians.push_back(median(round));
    }
  }
  return medians;
}

void aggregate(Result& result) {
  result.median_ns = result.mean_ns = result.stddev_ns = std::nullopt;
  result.ci_low_ns = result.ci_high_ns = std::nullopt;
  const std::vector<double> medians = round_medians(result);
  if (medians.empty()) {
    return;
  }
  std::vector<double> samples;
  for (const auto& round : result.rounds) {
    samples.insert(samples.end(), round.begin(), round.end());
  }
  result.median_ns = median(medians);
  result.mean_ns = mean(samples);
  if (samples.size() > 1) {
    result.stddev_ns = standard_deviation(samples);
  }
  if (medians.size() > 1) {
    const Interval interval = estimate_mean(logs(medians)).interval();
    if (std::isfinite(std::exp(interval.high))) {
      result.ci_low_ns = std::min(std::exp(interval.low), *result.median_ns);
      result.ci_high_ns = std::max(std::exp(interval.high), *result.median_ns);
    }
  }
}

std::optional<double> typical_ns(const Result& result) {
  const auto time_ns = result.median_ns ? result.median_ns : result.mean_ns;
  return time_ns > 0.0 ? time_ns : std::nullopt;
}

std::optional<double> elements_per_second(const Result& result) {
  return per_ns(result.elements, result, 1e9);
}

std::optional<double> gigabytes_per_second(const Result& result) {
  return per_ns(result.bytes, result);
}

std::optional<double> gigaflops_per_second(const Result& result) {
  return per_ns(result.flops, result);
}

}  // namespace tensorbench::driver
