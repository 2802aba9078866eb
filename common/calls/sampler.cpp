#include "calls/sampler.hpp"

#include <algorithm>
#include <utility>

namespace tensorbench::calls {

Sampler::Sampler(Runner& runner, const Function& function, const Launch& launch)
    : runner_(&runner),
      function_(function),
      baseline_(baseline_function(function.dtype)),
      launch_(launch),
      baseline_counts_(runner.launch(baseline_, launch).cycles, launch.threads),
      counts_(runner.launch(function, launch).cycles, launch.threads) {}

bool Sampler::take_turn() {
  const bool needs_baseline = baseline_means_.count < 5 && baseline_tries_ < 50;
  const bool needs_function = !rule_.done();
  if (needs_baseline) {
    run_baseline();
  }
  if (needs_function) {
    run_function();
  }
  return needs_baseline || needs_function;
}

void Sampler::run_baseline() {
  ++baseline_tries_;
  baseline_counts_.add(runner_->launch(baseline_, launch_).cycles);
  // A launch's mean, since its least loop would be too low where the counter moves in steps.
  if (const Moments run = baseline_counts_.take_pooled(); run.count > 0) {
    baseline_means_.add(run.mean);
  }
}

void Sampler::run_function() {
  const LaunchTimes times = runner_->launch(function_, launch_);
  counts_.add(times.cycles);
  passes_ += launch_.passes;
  total_ns_ += times.kernel_ns;
  sample_ns_ += times.kernel_ns;
  if (++sample_launches_ == rule_.launches()) {
    sample_launches_ = 0;
    loops_.merge(counts_.take_pooled());
    rule_.record(loops_.mean, std::exchange(sample_ns_, 0));
  }
}

void Sampler::report(CallResult& result) const {
  if (baseline_means_.count == 0 || loops_.max <= 0) {
    result.status = Status::failed;
    result.reason = "the clock gave no usable reading";
    return;
  }
  // Noise can put a very cheap loop below the baseline.
  const auto per_call = [&](double cycles) {
    return std::max(0.0, cycles - baseline_means_.min) / launch_.n;
  };
  result.cycles = per_call(loops_.mean);
  result.min = per_call(loops_.min);
  result.max = per_call(loops_.max);
  result.stddev = loops_.stddev() / launch_.n;
  result.iterations = passes_;
  result.time_per_iteration_ns = total_ns_ / static_cast<double>(passes_);
}

}  // namespace tensorbench::calls
