// `tensorbench run`.
#pragma once

#include <string>

#include "run/options.hpp"

namespace tensorbench::driver {

int run_command(const RunOptions& options);

struct CeilingsOptions {
  std::string profile = "standard";
  int threads = 1;
  std::string records;
};

/// What `run` starts to measure the CPU's ceilings: in a process of its own, the measurement is
/// supervised and recorded like any library's.
int ceilings_command(const CeilingsOptions& options);

}  // namespace tensorbench::driver
