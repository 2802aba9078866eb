// Pooling over threads, and when to stop sampling.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace tensorbench::calls {

/// A running summary that stays accurate when the spread is tiny beside the mean.
struct Moments {
  std::int64_t count = 0;
  double mean = 0;
  double squared_deviations = 0;
  double min = std::numeric_limits<double>::infinity();
  double max = -std::numeric_limits<double>::infinity();

  void add(double value);
  /// Becomes the summary of both sets of values, so each counts by its size.
  void merge(const Moments& other);
  [[nodiscard]] double stddev() const;
};

/// The counts of repeated launches, kept by thread. Every launch times the same loops on the same
/// inputs, so a loop far slower than its own best was interrupted, and is left out.
class LoopCounts {
 public:
  /// `warm_up` is a first launch, which only sets each loop's best. Pass `p` of thread `t` is at
  /// `p * threads + t`.
  LoopCounts(std::vector<double> warm_up, int threads);

  void add(std::span<const double> launch);
  /// Everything since the last call, over all threads.
  Moments take_pooled();

 private:
  std::vector<double> best_;
  std::vector<Moments> threads_;
};

/// Samples grow by 1.4 until there are 4, 500 us have passed and the last moved the mean by at most
/// 1%; or until 1 s has passed.
class StoppingRule {
 public:
  /// The size of the next sample.
  [[nodiscard]] int launches() const;
  /// `mean` is over all samples so far, and `sample_ns` is the time of the last.
  void record(double mean, double sample_ns);
  [[nodiscard]] bool done() const;

 private:
  int samples_ = 0;
  double elapsed_ns_ = 0;
  double mean_ = 0;
  bool stable_ = false;
};

}  // namespace tensorbench::calls
