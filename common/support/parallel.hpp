// Spreads the harness's own untimed work over the cores. No thread outlives a call, so none can
// disturb a measurement.
#pragma once

#include <cstdint>
#include <functional>

namespace tensorbench {

/// Calls `work(begin, end)` on ranges that together cover [0, count). `elements` is how many the
/// whole job touches; a small one stays on this thread. `work` must not throw.
void parallel_ranges(std::int64_t count, std::int64_t elements,
                     const std::function<void(std::int64_t, std::int64_t)>& work);

}  // namespace tensorbench
