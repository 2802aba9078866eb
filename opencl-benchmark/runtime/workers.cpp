#include "runtime/workers.hpp"

#include <sched.h>

#include <filesystem>
#include <string>
#include <vector>

namespace tensorbench::opencl {

std::set<pid_t> thread_ids() {
  std::set<pid_t> ids;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/task", ignored)) {
    ids.insert(std::stoi(entry.path().filename().string()));
  }
  return ids;
}

void spread_new_threads(const std::set<pid_t>& earlier, int shares) {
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
    if (!earlier.contains(id)) {
      // A thread that cannot be confined still runs correctly.
      sched_setaffinity(id, sizeof(cpu_set_t), &sets[turn++ % sets.size()]);
    }
  }
}

}  // namespace tensorbench::opencl
