// What two build trees have to compare, found by asking their programs.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "ab/contest.hpp"
#include "run/filters.hpp"

namespace tensorbench::driver {

/// One library at one thread count.
struct Bout {
  std::string library;
  int threads = 1;
  BothSides<std::filesystem::path> programs;
  std::vector<std::string> arguments;
  std::vector<Entrant> entrants = {};
};

/// Also gives `comparison` its differences, its notes, and the cases that only one side can run.
/// Throws UsageError if a library that `filters` names is skipped, or if no case is in common.
std::vector<Bout> line_up(const BothSides<std::filesystem::path>& trees, const Filters& filters,
                          Comparison& comparison);

}  // namespace tensorbench::driver
