// Equality of stored structs, member by member. A structured binding must name every member, so one
// that is added to a struct cannot be forgotten here, as it could be in the list of JSON fields.
#pragma once

#include <tuple>

#include "results/results.hpp"

#define TENSORBENCH_EQUALITY(Struct, ...)                    \
  inline bool operator==(const Struct& x, const Struct& y) { \
    const auto members = [](const Struct& object) {          \
      const auto& [__VA_ARGS__] = object;                    \
      return std::tie(__VA_ARGS__);                          \
    };                                                       \
    return members(x) == members(y);                         \
  }

namespace tensorbench {

TENSORBENCH_EQUALITY(Device, a, b, c, d, e)
TENSORBENCH_EQUALITY(CallResult, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)

namespace driver {

TENSORBENCH_EQUALITY(Machine, a, b, c, d, e, f, g, h, i)
TENSORBENCH_EQUALITY(RunSettings, a, b, c, d, e, f, g, h, i, j, k, l)
TENSORBENCH_EQUALITY(Source, a, b, c)
TENSORBENCH_EQUALITY(VariantInfo, a, b, c, d, e, f)
TENSORBENCH_EQUALITY(LibraryInfo, a, b, c, d, e, f, g)
TENSORBENCH_EQUALITY(Ceiling, a, b, c, d, e, f, g)
TENSORBENCH_EQUALITY(Result, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w,
                     aa, ab, ac, ad, ae)
TENSORBENCH_EQUALITY(Results, a, b, c, d, e, f, g)

}  // namespace driver
}  // namespace tensorbench
