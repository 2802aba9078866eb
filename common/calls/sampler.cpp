#include "calls/sampler.hpp"

#include <algorithm>
#include <utility>

namespace tensorbench::calls {

Sampler::Sampler(Runner& runner, const Function& function, const Launch& launch)
    : runner_(&runner),
      function_(function),
      baseline_(baseline_function(function.dtype)),
      launch_(launch),
      baseline_counts_(launch.threads),
      counts_(launch.threads) {
  runner.launch(function, launch);
}

bool Sampler::take_turn() {
  const bool needs_baseline = baseline_counts_.launches() < 5;
  const bool needs_function = !rule_.done();
  if (needs_baseline) {
    baseline_counts_.add(runner_->launch(baseline_, launch_).cycles);
  }
  if (needs_function) {
    run_function();
  }
  return needs_baseline || needs_function;
}

void Sampler::run_function() {
  LaunchTimes times = runner_->launch(function_, launch_);
  counts_.add(std::move(times.cycles));
  total_ns_ += times.kernel_ns;
  sample_ns_ += times.kernel_ns;
  if (++sample_launches_ == rule_.launches()) {
    sample_launches_ = 0;
    rule_.record(counts_.pooled().mean, std::exchange(sample_ns_, 0));
  }
}

void Sampler::report(CallResult& result) const {
  const Moments loops = counts_.pooled();
  if (loops.max <= 0) {
    result.status = Status::failed;
    result.reason = "the clock gave no usable reading";
    return;
  }
  // Noise can put a very cheap loop below the baseline.
  const auto per_call = [&, baseline = baseline_counts_.least_mean()](double cycles) {
    return std::max(0.0, cycles - baseline) / launch_.n;
  };
  result.cycles = per_call(loops.mean);
  result.min = per_call(loops.min);
  result.max = per_call(loops.max);
  result.stddev = loops.stddev() / launch_.n;
  result.iterations = static_cast<std::int64_t>(counts_.launches()) * launch_.passes;
  result.time_per_iteration_ns = total_ns_ / static_cast<double>(*result.iterations);
}

}  // namespace tensorbench::calls
