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

}  // namespace tensorbench::calls
