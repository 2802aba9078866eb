// Cycles per call, for the terminal and as calls.csv.
#pragma once

#include <string>
#include <vector>

#include "results/results.hpp"

namespace tensorbench::driver {

/// For each library, a table, the reasons for its gaps, and the checks. Empty if there are no
/// calls.
std::string calls_text(const Results& results);

std::string calls_csv(const Results& results);

}  // namespace tensorbench::driver
