// The limits of the chosen GPU.
#pragma once

#include <functional>
#include <tensorbench/library.hpp>
#include <vector>

namespace tensorbench::gpu {

/// Gives the time of the work that its argument queues.
using TimeWork = std::function<double(const std::function<void()>& enqueue)>;

/// In FLOP/s, for f32, f64 and f16, and for bf16 and tf32 where the device has them.
std::vector<CeilingSample> arithmetic_ceilings(const TimeWork& time_ns);

/// Read and copy bandwidth, at working sets from within L2 to far beyond it.
std::vector<CeilingSample> bandwidth_ceilings(const TimeWork& time_ns);

/// Both of the above, timed with events.
std::vector<Probe> ceiling_probes();

}  // namespace tensorbench::gpu
