#include "harness/catch2/benchmark.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "harness/catch2/internals.hpp"
#include "support/stopwatch.hpp"

namespace tensorbench::catch2 {
namespace {

using Clock = Catch::Benchmark::default_clock;
using Environment = decltype(Catch::Benchmark::Detail::measure_environment<Clock>());

/// The benchmark in progress. Catch2 gives its listeners and its clock no other way to reach it.
struct Progress {
  bool single_calls = false;
  bool sampling = false;  ///< False while Catch2 is still estimating.
  Samples samples;
} progress;

/// The time from one reading of the clock to the next: the best of a few batches.
double clock_tick_ns() {
  constexpr int readings = 2000;
  double best = HUGE_VAL;
  for (int batch = 0; batch < 10; ++batch) {
    const Stopwatch stopwatch;
    for (int reading = 0; reading < readings; ++reading) {
      Catch::Benchmark::deoptimize_value(Clock::now());
    }
    best = std::min(best, stopwatch.ns() / readings);
  }
  return best;
}

}  // namespace
}  // namespace tensorbench::catch2

// Catch2's own calibration takes over a second in every process; this takes a millisecond. A sample
// lasts a thousand times the resolution, so a resolution near zero makes it one call.
template <>
tensorbench::catch2::Environment
Catch::Benchmark::Detail::TENSORBENCH_CATCH2_CALIBRATION<tensorbench::catch2::Clock>() {
  static const double tick_ns = tensorbench::catch2::clock_tick_ns();
  tensorbench::catch2::Environment environment{};
  using Duration = decltype(environment.clock_cost.mean);
  environment.clock_resolution.mean =
      Duration(tensorbench::catch2::progress.single_calls ? 0.002 : tick_ns);
  environment.clock_cost.mean = Duration(tick_ns);
  return environment;
}

namespace tensorbench::catch2 {
namespace {

class SampleListener final : public Listener {
 public:
  using Listener::Listener;

  void benchmarkStarting(const Catch::BenchmarkInfo& /*info*/) override {
    progress.sampling = true;
  }

  void benchmarkEnded(const Catch::BenchmarkStats<>& stats) override {
    progress.samples.iterations = stats.info.iterations;
    for (const auto& sample : stats.samples) {
      progress.samples.ns.push_back(sample.count());
    }
  }
};

/// Stands in for the session's configuration during one benchmark. Catch2 asks for the number of
/// samples only after it has estimated a sample's length, so that estimate can decide it.
class BudgetConfig final : public Catch::Config {
 public:
  BudgetConfig() : session_(Catch::getCurrentContext().getConfig()) {
    Catch::getCurrentMutableContext().setConfig(config_pointer(*this));
  }
  ~BudgetConfig() override { Catch::getCurrentMutableContext().setConfig(session_); }

  void fit(double budget_ns, double sample_ns) {
    // Three samples let a median drop an outlier. Slow cases get theirs from the rounds.
    const double least = sample_ns < 25e6 || !benchmarkNoAnalysis() ? 3 : 1;
    const double most = progress.single_calls ? 5 : 40;
    samples_ = static_cast<Count>(std::clamp(std::ceil(budget_ns / sample_ns), least, most));
  }

  using Count = decltype(std::declval<Catch::Config>().benchmarkSamples());
  Count benchmarkSamples() const override {
    return session_->benchmarkSamples() > 0 ? session_->benchmarkSamples() : samples_;
  }
  bool benchmarkNoAnalysis() const override { return session_->benchmarkNoAnalysis(); }
  unsigned benchmarkResamples() const override { return session_->benchmarkResamples(); }
  double benchmarkConfidenceInterval() const override {
    return session_->benchmarkConfidenceInterval();
  }
  std::chrono::milliseconds benchmarkWarmupTime() const override {
    return session_->benchmarkWarmupTime();
  }
#if TENSORBENCH_CATCH2 != 2
  bool skipBenchmarks() const override { return session_->skipBenchmarks(); }
#endif

 private:
  ConfigPointer session_;
  Count samples_ = 1;
};

}  // namespace

CATCH_REGISTER_LISTENER(SampleListener)

Samples benchmark(const std::string& name, const Sampling& sampling,
                  const std::function<void()>& call) {
  progress = {static_cast<bool>(sampling.before_sample), false, {}};
  BudgetConfig config;
  Stopwatch since_sample;
  bool rewarm = false;
  BENCHMARK_ADVANCED(std::string(name))(Catch::Benchmark::Chronometer meter) {
    if (sampling.before_sample) {
      sampling.before_sample();
    } else if (progress.sampling) {
      // Catch2 has been at work since its estimate, which a short case would feel.
      if (std::exchange(rewarm, false)) {
        since_sample = {};
        call();
      }
      // Short samples are spread over the budget, so that one disturbance cannot reach them all.
      while (since_sample.ns() < sampling.budget_ns / config.benchmarkSamples()) {
        call();
      }
    }
    since_sample = {};
    meter.measure([&] { call(); });
    if (!progress.sampling) {
      config.fit(sampling.budget_ns, since_sample.ns());
      rewarm = since_sample.ns() < sampling.budget_ns;
    }
  };
  return std::move(progress.samples);
}

}  // namespace tensorbench::catch2
