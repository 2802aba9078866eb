// The timed kernels, one for each line of calls/function_list.h.
#pragma once

#include <cstdint>

namespace tensorbench::gpu {

struct TimedArguments {
  const void* xs;
  const void* ys;
  void* results;
  std::int64_t* cycles;
  int n;
  int passes;
  unsigned zero;  ///< 0, which the compiler cannot know.
};

using TimedKernel = void (*)(TimedArguments);

/// By `Function::kernel_name`. Null if there is none.
TimedKernel find_timed_kernel(const char* name);

}  // namespace tensorbench::gpu
