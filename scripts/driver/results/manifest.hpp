// raw/run.json: what a run set out to do. With the records beside it, it gives the results again.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "results/results.hpp"

namespace tensorbench::driver {

struct PlannedProgram {
  std::string library;
  std::string path;         ///< Absolute.
  std::string fingerprint;  ///< Of the file's content.
  std::vector<std::string> cases;
  std::vector<std::string> probes;
  std::set<std::string> unsupported;  ///< Cases that will take no time. Not stored.
};

/// As typed. A name that is empty was not given.
struct BaselineOptions {
  std::string compare_with;
  std::string save_as;
  std::string threshold = "5";
};

struct Manifest {
  Results header;  ///< Everything but the measurements.
  std::vector<PlannedProgram> programs;
  std::vector<std::string> arguments;  ///< For every program, all but `--threads`.
  std::vector<std::string> required;   ///< Libraries asked for by name, which must not be skipped.
  double timeout_s = 0;
  bool ceilings = true;
  BaselineOptions baselines;
};

std::string to_json(const Manifest& manifest);

/// Throws UsageError.
Manifest manifest_from_json(std::string_view text);

}  // namespace tensorbench::driver
