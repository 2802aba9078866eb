// `tensorbench run`.
#pragma once

#include <filesystem>
#include <string>

#include "run/options.hpp"

namespace tensorbench::driver {

/// `results/<started>`, with a suffix if that is taken.
std::filesystem::path default_folder(std::string started);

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
