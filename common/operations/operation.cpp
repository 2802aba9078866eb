#include "operations/operation.hpp"

#include <algorithm>

#include "operations/families.hpp"

namespace tensorbench {
namespace {

template <class... Ts>
Operation listed(Operation operation, std::string_view name, TypeList<Ts...> /*types*/) {
  operation.name = name;
  operation.dtypes = {dtype_of<Ts>...};
  // f32 is the default wherever it is accepted.
  std::stable_partition(operation.dtypes.begin(), operation.dtypes.end(),
                        [](DType dtype) { return dtype >= DType::f32; });
  return operation;
}

}  // namespace

const std::vector<Operation>& operations() {
#define TENSORBENCH_DESCRIBE(op, Types, ...) listed(describe_##op(), #op, Types()),
  static const std::vector<Operation> all{TENSORBENCH_OPERATIONS(TENSORBENCH_DESCRIBE)};
#undef TENSORBENCH_DESCRIBE
  return all;
}

const Operation* find_operation(std::string_view name) {
  const auto found = std::ranges::find(operations(), name, &Operation::name);
  return found == operations().end() ? nullptr : &*found;
}

std::vector<DType> accepted_dtypes(const Operation& operation) {
  const Operation* wider = find_operation(operation.on_real_types);
  return wider != nullptr ? wider->dtypes : operation.dtypes;
}

Problem make_problem(const Operation& operation, const Shape& shape) {
  if (operation.expand(shape) != shape) {
    throw UsageError(std::string(operation.name) + " takes " + std::string(operation.shape_syntax));
  }
  Problem problem = operation.problem(shape);
  std::int64_t largest = checked_count(problem.output);
  for (const Shape& input : problem.inputs) {
    largest = std::max(largest, checked_count(input));
  }
  problem.elements = problem.elements.value_or(largest);
  return problem;
}

Work work_of(const Problem& problem, DType dtype) {
  const auto element_bytes = static_cast<std::int64_t>(info(dtype).bytes);
  Work work{problem.elements.value(), problem.flops, 0,
            element_count(problem.output) * element_bytes};
  for (const Shape& input : problem.inputs) {
    work.bytes_read += element_count(input) * element_bytes;
  }
  return work;
}

}  // namespace tensorbench
