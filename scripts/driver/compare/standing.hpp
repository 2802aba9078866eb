// The verdicts that need no timing: a case that is not `ok` on both sides.
#pragma once

#include <optional>
#include <string>
#include <tensorbench/records.hpp>

#include "compare/comparison.hpp"

namespace tensorbench::driver {

/// How a case fared on one side.
struct Standing {
  std::optional<Status> status = std::nullopt;  ///< Empty if the side does not have the case.
  std::string reason = {};

  [[nodiscard]] bool ok() const { return status == Status::ok; }
  [[nodiscard]] bool faulty() const { return status == Status::wrong || status == Status::failed; }
  [[nodiscard]] bool ran() const { return ok() || faulty(); }
};

/// Sets the verdict and its reason for a case that ran on a side but is not `ok` on both.
void judge_standings(ComparedCase& compared, const Standing& baseline, const Standing& candidate);

}  // namespace tensorbench::driver
