// Pooling over threads, and when to stop sampling.
#pragma once

#include <cstdint>
#include <limits>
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

/// The counts of repeated launches. Every launch times the same loops on the same inputs, so a loop
/// much slower than its own best was disturbed, and is left out.
class LoopCounts {
 public:
  explicit LoopCounts(int threads) : threads_(threads) {}

  /// Pass `p` of thread `t` is at `p * threads + t`.
  void add(std::vector<double> launch);
  [[nodiscard]] std::size_t launches() const { return launches_.size(); }
  /// Over all threads and launches.
  [[nodiscard]] Moments pooled() const;
  /// The least mean of a launch. The least loop would be too low where the counter moves in steps.
  [[nodiscard]] double least_mean() const;

 private:
  [[nodiscard]] Moments pool_threads(const std::vector<double>& launch) const;

  std::size_t threads_;
  std::vector<double> best_;
  std::vector<std::vector<double>> launches_;
};

/// Samples grow by 1.4 until there are 4, 500 us have passed and the last moved the mean by at most
/// 1%; or until 1 s or 16 samples.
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
