// Reads a timed kernel's PTX, to find what the compiler really put between the counter reads.
#pragma once

#include <string>
#include <vector>

namespace tensorbench::ptx {

struct TimedLoop {
  std::string fault;  ///< Empty if the loop is sound.
  /// The opcodes that turn the loaded arguments into the stored result, less the loop's own.
  std::vector<std::string> work;
};

/// Follows the control flow, because the compiler may put a rare block anywhere in the text.
TimedLoop inspect_timed_loop(const std::string& module, const std::string& kernel);

}  // namespace tensorbench::ptx
