// What CUDA and OpenCL each provide: a way to run a function's timed kernel.
#pragma once

#include <string>
#include <vector>

#include "calls/arguments.hpp"

namespace tensorbench::calls {

/// One work-group, in which each thread times `passes` loops of `n` calls, every call on arguments
/// of its own.
struct Launch {
  int threads = 32;
  int n = 1;
  int passes = 1;

  [[nodiscard]] std::size_t loops() const { return static_cast<std::size_t>(threads) * passes; }
  [[nodiscard]] std::size_t calls() const { return loops() * n; }
};

struct LaunchTimes {
  std::vector<double> cycles;  ///< Of each loop. Pass `p` of thread `t` is at `p * threads + t`.
  double kernel_ns = 0;
};

struct RunnerTraits {
  std::string device;
  std::string clock;
  bool has_f64 = true;
  bool flushes_f32 = false;  ///< Takes subnormals for zero.
};

class Runner {
 public:
  virtual ~Runner() = default;

  /// May compile the kernels, to learn which clock they can read.
  virtual RunnerTraits traits() = 0;
  /// Copies all three to the device, for the launches that follow.
  virtual void upload(const Arguments& arguments, const Values& results) = 0;
  virtual LaunchTimes launch(const Function& function, const Launch& launch) = 0;
  virtual void download(Values& results) = 0;
};

}  // namespace tensorbench::calls
