// From the words of a command line to the cases that they select. The driver and the benchmark
// programs share it, so both refuse the same mistakes. Every parser throws UsageError.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "operations/operation.hpp"

namespace tensorbench {

/// Trims the spaces round each item.
std::vector<std::string> split(std::string_view text, char separator);

/// Splits at commas, trims spaces, and drops empty items.
std::vector<std::string> split_list(std::string_view text);

/// The index in `valid` of `word`, in any letter case. The error names `what` and lists `valid`.
std::size_t parse_choice(std::string_view word, const std::vector<std::string>& valid,
                         std::string_view what);

Profile parse_profile(std::string_view word);
std::string_view to_string(Profile profile);

/// Also takes `float`, `double`, `half` and the like.
DType parse_dtype(std::string_view word);

/// `300`, `640x480`, `512X512`, `512×512`, `1k` (1000), `1M`, `1Ki` (1024).
Shape parse_shape(std::string_view text);
std::string shape_name(const Shape& shape);

/// The filters as typed. An empty one selects what the profile has.
struct Selection {
  std::string profile = "standard";
  std::string ops;
  std::string dtypes;
  std::string sizes;
};

/// A case, less its variant.
struct Task {
  const Operation* operation = nullptr;
  DType dtype = DType::f32;
  Shape shape;

  bool operator==(const Task&) const = default;
};

struct Plan {
  Profile profile = Profile::standard;
  std::vector<Task> tasks;
  bool calls = false;  ///< Whether the cycles-per-call cases are selected.
};

/// Throws if a filter is malformed or if the filters select nothing.
Plan make_plan(const Selection& selection);

struct Case {
  Task task;
  std::string variant;
};

/// `op/dtype/shape/variant`.
std::string case_name(const Case& named);

/// Nothing if `name` is not a case's name.
std::optional<Case> parse_case_name(std::string_view name);

}  // namespace tensorbench
