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

std::optional<double> median_over_rounds(const std::vector<Result>& rounds,
                                         std::optional<double> Result::* field) {
  std::vector<double> values;
  for (const Result& round : rounds) {
    if (round.status == Status::ok && round.*field) {
      values.push_back(*(round.*field));
    }
  }
  return values.empty() ? std::nullopt : std::optional(median(values));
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

Result merge_rounds(const std::vector<Result>& rounds) {
  // The first round has what is measured only once, such as the memory pass.
  Result merged = rounds.at(0);
  merged.rounds.clear();
  for (const Result& round : rounds) {
    merged.rel_error = std::max(merged.rel_error, round.rel_error);
    if (round.status == Status::wrong || round.status == Status::failed) {
      merged.status = round.status;
      merged.reason = round.reason;
    } else {
      merged.rounds.insert(merged.rounds.end(), round.rounds.begin(), round.rounds.end());
    }
  }
  merged.device_ns = median_over_rounds(rounds, &Result::device_ns);
  merged.cpu_per_wall = median_over_rounds(rounds, &Result::cpu_per_wall);
  if (merged.status != Status::ok) {
    merged.rounds.clear();
    merged.device_ns = merged.cpu_per_wall = std::nullopt;
  }
  aggregate(merged);
  return merged;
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
