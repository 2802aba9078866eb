// results.json, the stored format.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "results/results.hpp"

namespace tensorbench::driver {

std::string to_json(const Results& results);

/// Throws UsageError, naming the field and the cause, for anything but valid results in a format
/// that this version knows. Unknown fields are ignored, and absent optional ones are unknown.
Results results_from_json(std::string_view text);

/// The same for a file, or a folder that has a results.json. The error names the file too.
Results load_results(const std::filesystem::path& path);

}  // namespace tensorbench::driver
