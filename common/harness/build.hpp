// What the program's build means for its measurements.
#pragma once

#include <map>
#include <string>
#include <tensorbench/detail/build_info.hpp>
#include <vector>

namespace tensorbench {

/// "compiler", "flags", "build_type", "simd" and "catch2".
std::map<std::string, std::string> build_details(const detail::BuildInfo& build);

std::vector<std::string> build_warnings(const detail::BuildInfo& build);

}  // namespace tensorbench
