// Times one case, a launch at a time, on the arguments that the runner holds.
#pragma once

#include <tensorbench/records.hpp>

#include "calls/runner.hpp"
#include "calls/statistics.hpp"

namespace tensorbench::calls {

class Sampler {
 public:
  /// Warms the function's kernel up.
  Sampler(Runner& runner, const Function& function, const Launch& launch);

  [[nodiscard]] const Launch& launch() const { return launch_; }
  /// Runs whichever of the baseline and the function needs more data. False if neither does.
  bool take_turn();
  /// Fills in the timings, or fails the result if the clock gave none.
  void report(CallResult& result) const;

 private:
  void run_function();

  Runner* runner_;
  Function function_;
  Function baseline_;
  Launch launch_;
  LoopCounts baseline_counts_;
  LoopCounts counts_;
  StoppingRule rule_;
  int sample_launches_ = 0;
  double sample_ns_ = 0;
  double total_ns_ = 0;
};

}  // namespace tensorbench::calls
