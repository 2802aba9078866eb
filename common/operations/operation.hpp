// The description of an operation, which drives its tests, its timing and its report.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tensorbench/description.hpp>
#include <tensorbench/shape.hpp>
#include <vector>

namespace tensorbench {

class HostTensor;
class Judge;

/// An operation at one shape.
struct Problem {
  std::vector<Shape> inputs;
  Shape output;
  double flops = 0;        ///< The arithmetic that any method must do; 0 where it is not counted.
  std::int64_t terms = 1;  ///< How many terms are summed into one output element.
  Window window = {};
  /// For elements/s. The default is the size of the largest operand.
  std::optional<std::int64_t> elements = std::nullopt;
};

/// How inputs are made, and how the output is judged.
enum class Arithmetic : std::uint8_t {
  copies,    ///< Bit for bit.
  sums,      ///< Sums and products: within rounding, and exactly on small integers.
  function,  ///< Within rounding only: no input makes it exact.
  random,    ///< Range, moments, and a new tensor from every call.
};

/// Cases that a profile has beside its grid: one shape at chosen types.
struct Study {
  Profile profile;  ///< The least profile that has it.
  std::vector<DType> dtypes;
  Shape shape;
};

struct Operation {
  std::string_view name = {};      ///< From the operation list.
  std::vector<DType> dtypes = {};  ///< From the operation list. The first is the default.
  std::string_view summary;
  std::string_view shape_syntax;  ///< What `--sizes` may say, for people.
  std::vector<Shape> quick;
  std::vector<Shape> standard;
  std::vector<Shape> full = {};  ///< Beyond `standard`.
  std::vector<Study> studies = {};
  std::vector<Shape> test_shapes;  ///< Small, odd and non-square.
  /// The full shape that a size from the command line means, or nothing if its rank does not fit.
  std::optional<Shape> (*expand)(const Shape& size) = nullptr;
  /// Throws UsageError for a full shape that is impossible.
  Problem (*problem)(const Shape& shape) = nullptr;
  Arithmetic arithmetic = Arithmetic::sums;
  /// Compares every element of the output with the reference.
  void (*check)(const Problem&, const std::vector<HostTensor>& inputs, const HostTensor& output,
                Judge&) = nullptr;
  double input_range = 1;  ///< Real inputs are uniform between minus this and this.
  /// Whether its speed is told in GFLOP/s rather than GB/s.
  bool compute_bound = false;
  /// The operation that this one equals on real types, which it then accepts too.
  std::string_view on_real_types = {};
};

/// Every operation, in the order of the list.
const std::vector<Operation>& operations();

/// Null for an unknown name.
const Operation* find_operation(std::string_view name);

/// Every type that the operation can be asked for.
std::vector<DType> accepted_dtypes(const Operation& operation);

/// What one call must do at the least.
struct Work {
  std::int64_t elements = 0;
  double flops = 0;
  std::int64_t bytes_read = 0;
  std::int64_t bytes_written = 0;

  /// Each operand is counted once, so this is also the working set.
  [[nodiscard]] std::int64_t bytes() const { return bytes_read + bytes_written; }
};

/// Throws UsageError for a shape that is impossible or whose size overflows.
Problem make_problem(const Operation& operation, const Shape& shape);

Work work_of(const Problem& problem, DType dtype);

}  // namespace tensorbench
