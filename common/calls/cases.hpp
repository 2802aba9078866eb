// Which inputs, how many, and on how many threads each function is timed.
#pragma once

#include <string_view>
#include <vector>

#include "calls/function.hpp"

namespace tensorbench::calls {

/// Floating-point inputs with exponents from `low` to `high`; for a character, the one value `low`.
struct Range {
  std::string_view name;
  int low = 0;
  int high = 0;
};

struct Load {
  int n = 1;  ///< Inputs a thread, in one timed loop.
  int threads = 32;
};

/// Cases that share their inputs.
struct CaseGroup {
  Range range;
  std::vector<Load> loads;
};

/// For f32 or f64: `full`, `two_pi`, `two_pow_30` and `very_large`.
std::vector<Range> exponent_ranges(DType dtype);

/// Empty if `profile` leaves the function out.
std::vector<CaseGroup> case_groups(const Function& function, Profile profile);

}  // namespace tensorbench::calls
