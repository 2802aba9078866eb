// Cycles per call on an OpenCL device.
#pragma once

#include <memory>
#include <tensorbench/library.hpp>
#include <vector>

#include "calls/runner.hpp"
#include "runtime/session.hpp"

namespace tensorbench::opencl {

enum class Counter : std::uint8_t { best_offered, none };

/// Compiles nothing until it is first used. With no counter, cycles are estimated from event times.
std::shared_ptr<calls::Runner> make_call_runner(Session& session,
                                                std::vector<calls::Function> functions,
                                                Counter counter = Counter::best_offered);

std::vector<Probe> call_probes(const Settings& settings);

}  // namespace tensorbench::opencl
