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

void LoopCounts::add(std::vector<double> launch) {
  best_.resize(launch.size(), HUGE_VAL);
  for (std::size_t loop = 0; loop < launch.size(); ++loop) {
    best_[loop] = std::min(best_[loop], launch[loop]);
  }
  launches_.push_back(std::move(launch));
}

Moments LoopCounts::pool_threads(const std::vector<double>& launch) const {
  // More than any cache miss, and less than an interrupt.
  constexpr double slack_cycles = 2000;
  // The first pass fetches the code. Where it is the only one, it is long enough to hide that.
  const std::size_t first = launch.size() > threads_ ? threads_ : 0;
  std::vector<Moments> threads(threads_);
  for (std::size_t loop = first; loop < launch.size(); ++loop) {
    if (launch[loop] <= 1.25 * best_[loop] + slack_cycles) {
      threads[loop % threads_].add(launch[loop]);
    }
  }
  Moments all;
  for (const Moments& thread : threads) {
    all.merge(thread);
  }
  return all;
}

Moments LoopCounts::pooled() const {
  Moments all;
  for (const std::vector<double>& launch : launches_) {
    all.merge(pool_threads(launch));
  }
  return all;
}

double LoopCounts::least_mean() const {
  double least = HUGE_VAL;
  for (const std::vector<double>& launch : launches_) {
    if (const Moments kept = pool_threads(launch); kept.count > 0) {
      least = std::min(least, kept.mean);
    }
  }
  return least;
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
  // The last bound limits memory, and ends the sampling if events report no time.
  return (samples_ >= 4 && elapsed_ns_ >= 500e3 && stable_) || elapsed_ns_ >= 1e9 || samples_ >= 16;
}

}  // namespace tensorbench::calls
