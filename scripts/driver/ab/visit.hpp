// One case in one pair of live processes: set up on both sides, timed in turns, and verified.
#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <string>

#include "ab/server.hpp"
#include "compare/standing.hpp"

namespace tensorbench::driver {

/// The baseline's, then the candidate's.
template <class T>
using BothSides = std::array<T, 2>;

inline constexpr BothSides<std::string_view> side_names{"baseline", "candidate"};

enum class Scrutiny : std::uint8_t {
  none,
  timed_output,  ///< Judge what the timed calls wrote.
  exact_too,     ///< Also run the exact pass.
};

struct VisitPlan {
  std::string name;
  Scrutiny scrutiny = Scrutiny::none;
  bool cold_cache = false;
};

struct Visit {
  BothSides<Standing> standings = {Standing{Status::ok}, Standing{Status::ok}};
  /// These two hold only if both sides are ok.
  BothSides<double> call_ns = {};
  double log_ratio = 0;

  [[nodiscard]] bool ok() const { return standings[0].ok() && standings[1].ok(); }
};

/// A side that fails is not asked again, but the other is still verified.
Visit visit_case(const BothSides<Responder*>& sides, const VisitPlan& plan,
                 std::mt19937_64& random);

}  // namespace tensorbench::driver
