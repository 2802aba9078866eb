#include "ab/cpu_pin.hpp"

#include <vector>

namespace tensorbench::driver {

CpuPin::CpuPin(int cpus, std::size_t turn) {
  if (::sched_getaffinity(0, sizeof before_, &before_) != 0 || CPU_COUNT(&before_) <= cpus) {
    return;
  }
  std::vector<int> allowed;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &before_)) {
      allowed.push_back(cpu);
    }
  }
  const auto count = static_cast<std::size_t>(cpus);
  const std::size_t first = turn % (allowed.size() / count) * count;
  cpu_set_t chosen{};
  for (std::size_t index = first; index < first + count; ++index) {
    CPU_SET(allowed[index], &chosen);
  }
  pinned_ = ::sched_setaffinity(0, sizeof chosen, &chosen) == 0;
}

CpuPin::~CpuPin() {
  if (pinned_) {
    ::sched_setaffinity(0, sizeof before_, &before_);
  }
}

}  // namespace tensorbench::driver
