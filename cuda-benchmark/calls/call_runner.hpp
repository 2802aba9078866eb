// Cycles per call on the chosen GPU.
#pragma once

#include <memory>
#include <tensorbench/library.hpp>
#include <vector>

#include "calls/runner.hpp"

namespace tensorbench::gpu {

std::shared_ptr<calls::Runner> make_call_runner();

std::vector<Probe> call_probes(const Settings& settings);

}  // namespace tensorbench::gpu
