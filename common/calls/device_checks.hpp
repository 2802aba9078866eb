// For tests: right answers from every timed kernel, whatever runs it.
#pragma once

#include "calls/measure.hpp"
#include "harness/catch2/catch2.hpp"

namespace tensorbench::calls {

/// Every function keeps its promise at the edges and on `samples` arguments of each range.
inline void check_every_function(Runner& runner, const std::vector<Function>& functions,
                                 std::size_t samples) {
  for (const Function& function : functions) {
    if (function.dtype == DType::f64 && !runner.traits().has_f64) {
      continue;
    }
    std::vector<Arguments> sets{edge_arguments(function.dtype)};
    if (function.dtype != DType::s32) {
      for (const Range& range : exponent_ranges(function.dtype)) {
        sets.push_back(random_arguments(function.dtype, range, samples, 5));
      }
    }
    for (const Arguments& arguments : sets) {
      const Accuracy accuracy = check_function(runner, function, {function, arguments}, 32);
      INFO(function.kernel_name() << ": " << accuracy.worst);
      CHECK(accuracy.all_written);
      CHECK(accuracy.max_ulp <= function.max_ulp);
    }
  }
}

/// With several passes, so that a slip in the kernel's indexing leaves a result unwritten.
inline void check_measured_case(Runner& runner) {
  const CallResult result = measure_cases(runner, {{baseline_function(DType::f32), {8, 32}}},
                                          random_arguments(DType::f32, {"one", 0, 0}, 768, 5))[0];
  INFO(result.reason);
  CHECK(result.status == Status::ok);
  CHECK(result.max_ulp == 0);
  CHECK(result.iterations >= 4 * 3);
}

}  // namespace tensorbench::calls
