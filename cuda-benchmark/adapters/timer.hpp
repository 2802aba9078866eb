// Device time, from events.
#pragma once

#include <functional>

#include "kernels/probes.hpp"
#include "runtime/device.hpp"

namespace tensorbench::gpu {

class Timer {
 public:
  double time_ns(const std::function<void()>& enqueue) {
    // While the device is held up, the host queues everything, so that its own share of the
    // launches is not counted. The hold ends by itself: one that waited for the host would
    // deadlock with a library that synchronizes or loads a module.
    kernels::delay(hold_cycles);
    start_.record(device().stream);
    enqueue();
    stop_.record(device().stream);
    return stop_.ns_since(start_);
  }

 private:
  static constexpr std::int64_t hold_cycles = 400'000;  ///< 200 µs at 2 GHz.

  Event start_;
  Event stop_;
};

}  // namespace tensorbench::gpu
