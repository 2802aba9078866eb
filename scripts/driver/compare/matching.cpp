#include "compare/matching.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace tensorbench::driver {
namespace {

auto case_identity(const Result& result) {
  return std::tie(result.library, result.variant, result.op, result.dtype, result.shape);
}

}  // namespace

std::vector<Match> match_results(const Results& baseline, const Results& candidate) {
  std::vector<Match> matches;
  std::map<decltype(case_identity(baseline.results[0])), std::vector<std::size_t>> positions;
  for (const Result& result : baseline.results) {
    positions[case_identity(result)].push_back(matches.size());
    matches.push_back({.baseline = &result});
  }
  std::map<decltype(positions)::key_type, int> candidate_counts;
  for (const Result& result : candidate.results) {
    ++candidate_counts[case_identity(result)];
  }
  for (const Result& result : candidate.results) {
    const std::vector<std::size_t>& alike = positions[case_identity(result)];
    const bool once_each = alike.size() == 1 && candidate_counts[case_identity(result)] == 1;
    const auto partner = std::ranges::find_if(alike, [&](std::size_t position) {
      const Match& match = matches[position];
      return match.candidate == nullptr && (once_each || match.baseline->threads == result.threads);
    });
    if (partner == alike.end()) {
      matches.push_back({.candidate = &result});
    } else {
      matches[*partner].candidate = &result;
    }
  }
  return matches;
}

}  // namespace tensorbench::driver
