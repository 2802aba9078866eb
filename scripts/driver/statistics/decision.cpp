#include "statistics/decision.hpp"

#include <algorithm>
#include <cmath>

#include "statistics/changes.hpp"

namespace tensorbench::driver {

double DecisionRule::significance() const {
  const double share = static_cast<double>(discoveries) / static_cast<double>(cases);
  return std::min(0.01, 0.05 * share) / static_cast<double>(looks);
}

std::size_t count_discoveries(std::vector<double> p_values) {
  std::ranges::sort(p_values);
  DecisionRule rule{.cases = p_values.size(), .discoveries = p_values.size()};
  while (rule.discoveries > 1 && p_values[rule.discoveries - 1] >= rule.significance()) {
    --rule.discoveries;
  }
  return std::max<std::size_t>(rule.discoveries, 1);
}

Decision decide(const Estimate& log_ratio, const DecisionRule& rule, Interval drift) {
  // Drift may explain a change away, but it never makes one.
  Estimate unexplained = log_ratio;
  unexplained.value -= std::clamp(log_ratio.value, drift.low, drift.high);
  const Interval sampled = log_ratio.interval(1 - 0.05 / static_cast<double>(rule.looks));
  Decision decision{
      .ratio = std::exp(log_ratio.value),
      .interval = {std::exp(sampled.low - drift.high), std::exp(sampled.high - drift.low)},
      .p_value = unexplained.p_value()};

  // In logarithms, swapping the sides swaps `slower` with `faster` and nothing else.
  const double limit = std::log1p(rule.threshold);
  if (decision.p_value < rule.significance() && std::abs(unexplained.value) > limit) {
    decision.change = unexplained.value > 0 ? Change::slower : Change::faster;
  } else if (sampled.low - drift.high >= -limit && sampled.high - drift.low <= limit) {
    decision.change = Change::same;
  }
  return decision;
}

bool is_look(std::size_t pairs) { return std::ranges::binary_search(looks_at_pairs, pairs); }

Decision decide_on_pairs(std::span<const double> log_ratios, double threshold, std::size_t cases) {
  constexpr double trim = 0.15;
  return decide(trimmed_mean(log_ratios, trim), {threshold, cases, looks_at_pairs.size()});
}

}  // namespace tensorbench::driver
