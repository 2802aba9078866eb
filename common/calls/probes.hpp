// The cases as the harness runs them.
#pragma once

#include <memory>
#include <tensorbench/library.hpp>
#include <vector>

#include "calls/runner.hpp"

namespace tensorbench::calls {

/// A probe `calls/<function>/<range>` for each pair that the profile has. It measures all the
/// function's implementations, at each load, on the same arguments.
std::vector<Probe> make_probes(const std::vector<Function>& functions,
                               const std::shared_ptr<Runner>& runner, const Settings& settings);

/// A probe's figures, for Catch2's own report when a benchmark program is run by itself.
std::string summary_lines(const std::vector<CallResult>& results);

}  // namespace tensorbench::calls
