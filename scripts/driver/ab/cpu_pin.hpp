// Cores differ in speed and in what else they run, so both sides get the same ones.
#pragma once

#include <sched.h>

#include <cstddef>

namespace tensorbench::driver {

/// Confines this process, and the children that it starts meanwhile, to some of its CPUs.
class CpuPin {
 public:
  /// Successive values of `turn` move through the CPUs. With too few CPUs it does nothing.
  CpuPin(int cpus, std::size_t turn);
  CpuPin(const CpuPin&) = delete;
  CpuPin& operator=(const CpuPin&) = delete;
  ~CpuPin();

 private:
  cpu_set_t before_{};
  bool pinned_ = false;
};

}  // namespace tensorbench::driver
