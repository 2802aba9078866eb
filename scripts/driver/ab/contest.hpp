// One library's cases, through fresh pairs of processes until each has its verdict.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "ab/visit.hpp"
#include "compare/comparison.hpp"

namespace tensorbench::driver {

struct ContestRules {
  double threshold = 0.05;  ///< A fraction.
  double budget_s = 10;     ///< For each case. The first look is always reached.
  std::size_t cases = 1;    ///< In the whole comparison, for the significance.
  std::uint64_t seed = 1;
  bool cold_cache = false;
};

struct ContestHooks {
  /// Starts the baseline's and the candidate's process. Pairs count from 0.
  std::function<BothSides<std::unique_ptr<Responder>>(std::size_t pair)> start_pair;
  /// After each visit, with the number of cases that are still open.
  std::function<void(std::size_t pair, std::size_t open)> on_progress = nullptr;
};

/// A case that both sides offer.
struct Entrant {
  std::string name;  ///< `op/dtype/shape/variant`.
  ComparedCase compared;
  BothSides<Standing> standings = {};  ///< After its last visit.
};

/// Fills in each entrant's verdict. After an interrupt, the open ones are inconclusive.
void run_contest(std::span<Entrant> entrants, const ContestRules& rules, const ContestHooks& hooks);

}  // namespace tensorbench::driver
