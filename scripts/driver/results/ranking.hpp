// Who is fastest at each task, and who cannot be told apart from the fastest.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "results/aggregate.hpp"
#include "results/names.hpp"
#include "results/results.hpp"

namespace tensorbench::driver {

struct Place {
  const Result* result = nullptr;
  double ratio = 1;    ///< Its time over the fastest one's.
  bool leads = false;  ///< It is the fastest, or tied with the fastest.
};

/// The results of one operation, type, shape and thread count. It points into the results.
struct Ranking {
  std::string op;
  std::string dtype;
  Shape shape;
  std::optional<int> threads;
  std::vector<Place> places;            ///< Fastest first.
  std::vector<const Result*> unranked;  ///< Wrong, failed, suspect, unsupported or skipped.

  /// None if nothing is ranked, one for a winner, more for a tie.
  [[nodiscard]] std::vector<const Result*> leaders() const;
  /// The ratio of the fastest that does not lead.
  [[nodiscard]] std::optional<double> margin() const;
};

/// Verified, timed and not suspect.
bool is_rankable(const Result& result);

/// Whether the spread between rounds shows that `slower` really is. Both must be rankable.
bool told_apart(const Result& faster, const Result& slower);

/// Sorts rankable results from the fastest, and sets their ratios and who leads.
void settle_places(std::vector<Place>& places);

/// In the order of the operation list, then by type, size and thread count.
std::vector<Ranking> rank(const std::vector<const Result*>& results);
std::vector<Ranking> rank(const Results& results);

}  // namespace tensorbench::driver
