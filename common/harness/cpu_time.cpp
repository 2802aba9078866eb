#include "harness/cpu_time.hpp"

#include <dlfcn.h>

#include <ctime>
#include <thread>

#include "support/stopwatch.hpp"
#include "support/threads.hpp"

namespace tensorbench {

double threads_cpu_ns() {
  double total = 0;
  for (const int thread : thread_ids()) {
    // Linux's encoding of a thread's CPU clock, as pthread_getcpuclockid makes it.
    const auto id = static_cast<unsigned>(thread);
    timespec time{};
    if (clock_gettime(static_cast<clockid_t>((~id << 3) | 6), &time) == 0) {
      total += static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
    }
  }
  return total;
}

void wait_for_idle_threads() {
  // LLVM's OpenMP spins for 200 ms by default. 2 ms still bridges the gap between two timed calls.
  if (void* set_blocktime = dlsym(RTLD_DEFAULT, "kmp_set_blocktime")) {
    reinterpret_cast<void (*)(int)>(set_blocktime)(2);
  }
  for (const Stopwatch waited; waited.ns() < 3e8;) {
    const double before = threads_cpu_ns();
    const Stopwatch nap;
    std::this_thread::sleep_for(std::chrono::microseconds(500));
    if (threads_cpu_ns() - before < nap.ns() / 2) {
      return;
    }
  }
}

}  // namespace tensorbench
