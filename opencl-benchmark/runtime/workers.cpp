#include "runtime/workers.hpp"

#include <sched.h>

#include <algorithm>

namespace tensorbench::opencl {

void spread_new_threads(const std::vector<int>& earlier, int shares) {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_COUNT(&allowed) < shares) {
    return;
  }
  std::vector<cpu_set_t> sets(static_cast<std::size_t>(shares));
  std::size_t turn = 0;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &allowed)) {
      cpu_set_t& set = sets[turn++ % sets.size()];
      CPU_SET(cpu, &set);
    }
  }
  for (const pid_t id : thread_ids()) {
    if (std::ranges::count(earlier, id) == 0) {
      // A thread that cannot be confined still runs correctly.
      sched_setaffinity(id, sizeof(cpu_set_t), &sets[turn++ % sets.size()]);
    }
  }
}

}  // namespace tensorbench::opencl
