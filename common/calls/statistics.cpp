#include "calls/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tensorbench::calls {

void Moments::add(double value) { merge({1, value, 0, value, value}); }

void Moments::merge(const Moments& other) {
  if (other.count == 0) {
    return;
  }
  const double share = static_cast<double>(other.count) / static_cast<double>(count + other.count);
  const double gap = other.mean - mean;
  squared_deviations += other.squared_deviations + gap * gap * static_cast<double>(count) * share;
  mean += gap * share;
  count += other.count;
  min = std::min(min, other.min);
  max = std::max(max, other.max);
}

double Moments::stddev() const {
  return count < 2 ? 0 : std::sqrt(squared_deviations / static_cast<double>(count - 1));
}

LoopCounts::LoopCounts(std::vector<double> warm_up, int threads)
    : best_(std::move(warm_up)), threads_(threads) {}

void LoopCounts::add(std::span<const double> launch) {
  // More than any cache miss, and less than an interrupt.
  constexpr double slack_cycles = 2000;
  // A launch's first pass fetches the code. Where it is the only one, it is long enough to hide
  // that.
  const std::size_t first = launch.size() > threads_.size() ? threads_.size() : 0;
  for (std::size_t loop = first; loop < launch.size(); ++loop) {
    best_[loop] = std::min(best_[loop], launch[loop]);
    if (launch[loop] <= 2 * best_[loop] + slack_cycles) {
      threads_[loop % threads_.size()].add(launch[loop]);
    }
  }
}

Moments LoopCounts::take_pooled() {
  Moments pooled;
  for (Moments& thread : threads_) {
    pooled.merge(std::exchange(thread, {}));
  }
  return pooled;
}

int StoppingRule::launches() const {
  return static_cast<int>(std::lround(std::pow(1.4, samples_)));
}

void StoppingRule::record(double mean, double sample_ns) {
  stable_ = std::abs(mean - mean_) <= 0.01 * std::abs(mean);
  mean_ = mean;
  elapsed_ns_ += sample_ns;
  ++samples_;
}

bool StoppingRule::done() const {
  // The last bound ends the sampling on a device whose events report no time.
  return (samples_ >= 4 && elapsed_ns_ >= 500e3 && stable_) || elapsed_ns_ >= 1e9 || samples_ >= 20;
}

}  // namespace tensorbench::calls
