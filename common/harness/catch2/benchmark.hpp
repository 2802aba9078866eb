// Catch2's BENCHMARK, with a time budget in place of a fixed count of samples.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace tensorbench::catch2 {

struct Sampling {
  double budget_ns = 0;
  /// If set, it runs untimed before each sample, and a sample is then a single call.
  std::function<void()> before_sample = nullptr;
};

struct Samples {
  std::vector<double> ns;  ///< For one call. Empty under `--skip-benchmarks`.
  std::int64_t iterations = 0;
};

/// Must be called inside a test case.
Samples benchmark(const std::string& name, const Sampling& sampling,
                  const std::function<void()>& call);

}  // namespace tensorbench::catch2
