// The cost, the accuracy and the status of cases that share their arguments.
#pragma once

#include <tensorbench/records.hpp>

#include "calls/accuracy.hpp"
#include "calls/runner.hpp"

namespace tensorbench::calls {

struct CallCase {
  Function function;
  Load load;
};

/// Runs the timed kernel once on all of a problem, whose size is a multiple of `threads`.
Accuracy check_function(Runner& runner, const Function& function, const Problem& problem,
                        int threads);

/// The cases take turns, a launch each, so that a drift in the device's speed touches all alike.
/// Max ULP is over `arguments`; the edges of the type can only make a result wrong. Fills in all
/// but the range. Throws if the device fails.
std::vector<CallResult> measure_cases(Runner& runner, const std::vector<CallCase>& cases,
                                      const Arguments& arguments);

}  // namespace tensorbench::calls
