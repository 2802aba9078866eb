#include "compare/standing.hpp"

#include <fmt/format.h>

#include "results/names.hpp"

namespace tensorbench::driver {
namespace {

std::string standing_text(const Standing& standing, std::string_view side) {
  if (!standing.status) {
    return fmt::format("not in the {}", side);
  }
  return fmt::format("{} in the {}{}{}", status_word(*standing.status), side,
                     standing.reason.empty() ? "" : ": ", standing.reason);
}

}  // namespace

void judge_standings(ComparedCase& compared, const Standing& baseline, const Standing& candidate) {
  if (baseline.ok()) {
    compared.change = candidate.faulty() ? Change::broken : Change::removed;
    compared.reason = standing_text(candidate, "candidate");
  } else if (candidate.ok()) {
    compared.change = Change::added;
    compared.reason = standing_text(baseline, "baseline");
  } else {
    compared.change = !baseline.ran()    ? Change::added
                      : !candidate.ran() ? Change::removed
                                         : Change::inconclusive;
    compared.reason =
        standing_text(baseline, "baseline") + "; " + standing_text(candidate, "candidate");
  }
}

}  // namespace tensorbench::driver
