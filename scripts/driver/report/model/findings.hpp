// What follows from the standings: margins, overall scores, changes of lead, break-even sizes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/model/standings.hpp"

namespace tensorbench::driver {

/// The best entry of a library that does not lead; failing that, the best that does not lead.
const Entry* runner_up(const Contest& contest);

struct MeanSlowdown {
  double factor = 1;  ///< The geometric mean, over the sizes at which the contender is ranked.
  std::size_t sizes = 0;
  std::size_t leads = 0;  ///< The sizes at which it is the fastest or tied.
};

MeanSlowdown mean_slowdown(const Discipline& discipline, const Contender& contender);

struct LibraryScore {
  const Contender* first = nullptr;  ///< Names the library and its setup.
  double factor = 1;                 ///< The geometric mean of its best variant's slowdown.
  std::size_t leads = 0;
};

struct OverallScores {
  std::size_t common_cases = 0;      ///< Those in which every ranked library is ranked.
  std::vector<LibraryScore> scores;  ///< From the best. Empty with no common case or one library.
};

OverallScores overall_scores(const Standings& standings);

/// The decided contests whose shapes differ in size alone, so that a line may join them.
struct SizeLadder {
  std::vector<const Contest*> steps;   ///< Rising. Empty rather than a single step.
  std::vector<const Contest*> others;  ///< The shapes that are not on it.
  bool regular = false;  ///< Each step's extents are all equal: vectors, squares or cubes.
};

SizeLadder size_ladder(const Discipline& discipline);

/// Sizes in a row, and those who lead or tie at every one of them.
struct Reign {
  const Contest* from = nullptr;
  const Contest* to = nullptr;
  std::vector<const Contender*> leaders;
};

/// The lead changes hands only where nobody who held it so far is even tied.
std::vector<Reign> reigns(const std::vector<const Contest*>& steps);

/// The time to upload a case's inputs and download its output, from the contender's library's own
/// `upload` and `download` results. Empty if it has none.
std::optional<double> transfer_ns(const Standings& standings, const Contender& contender,
                                  const Result& result);

/// Each is the least size from which a GPU beats every host contender of its setup, there and at
/// all larger sizes, or null if it loses at the largest.
struct BreakEven {
  const Contest* resident = nullptr;
  const Contest* with_transfers = nullptr;
  bool transfers_known = true;
};

/// Empty if the GPU and the host have no size in common.
std::optional<BreakEven> break_even(const Standings& standings,
                                    const std::vector<const Contest*>& steps, const Contender& gpu);

}  // namespace tensorbench::driver
