#include "harness/workload.hpp"

#include <algorithm>
#include <cstring>

#include "operations/inputs.hpp"

namespace tensorbench {
namespace {

/// The name of the adapter's method that runs the operation at that type.
std::string_view method_for(const Operation& operation, DType dtype) {
  const bool own = operation.on_real_types.empty() || is_complex(dtype);
  return own ? operation.name : operation.on_real_types;
}

const detail::Binding* find_binding(detail::Backend& backend, std::string_view method,
                                    std::optional<DType> dtype) {
  for (const detail::Binding& binding : backend.bindings()) {
    if (binding.call != nullptr && binding.op == method &&
        binding.dtype == dtype.value_or(binding.dtype)) {
      return &binding;
    }
  }
  return nullptr;
}

const detail::Binding& require_binding(detail::Backend& backend, const Task& task) {
  if (const auto reason = why_unsupported(backend, *task.operation, task.dtype)) {
    throw Unsupported(*reason);
  }
  return *find_binding(backend, method_for(*task.operation, task.dtype), task.dtype);
}

}  // namespace

std::optional<std::string> why_unsupported(detail::Backend& backend, const Operation& operation,
                                           DType dtype) {
  const std::string_view method = method_for(operation, dtype);
  if (auto reason = backend.unsupported(method, dtype)) {
    return reason;
  }
  if (find_binding(backend, method, dtype) != nullptr) {
    return std::nullopt;
  }
  if (method == "upload" || method == "download") {
    return backend.describe().device ? "another variant times this library's transfers"
                                     : "it works in host memory";
  }
  const bool other_types = find_binding(backend, method, std::nullopt) != nullptr;
  return "the adapter has no " + std::string(method) +
         (other_types ? " for " + std::string(info(dtype).name) : "");
}

Workload::Workload(detail::Backend& backend, const Task& task, std::uint64_t seed)
    : backend_(backend),
      operation_(*task.operation),
      binding_(require_binding(backend, task)),
      problem_(make_problem(operation_, task.shape)),
      precision_(backend.precision(binding_.op, task.dtype)),
      seed_(seed),
      output_(task.dtype, problem_.output, backend.layout()) {
  for (std::size_t index = 0; index < problem_.inputs.size(); ++index) {
    inputs_.emplace_back(task.dtype, problem_.inputs[index], backend.layout());
    arguments_.inputs.push_back(binding_.make_inputs[index](backend, problem_.inputs[index]));
  }
  arguments_.output = binding_.make_output(backend, problem_.output);
  arguments_.output_shape = problem_.output;
  arguments_.window = problem_.window;
  use_random_inputs();
  poison();
}

void Workload::upload_inputs() {
  for (std::size_t index = 0; index < inputs_.size(); ++index) {
    arguments_.inputs[index]->write(inputs_[index].bytes());
  }
}

void Workload::use_random_inputs() {
  fill_random(inputs_, seed_, operation_.input_range);
  upload_inputs();
}

void Workload::poison() {
  // All ones is a NaN in every floating-point type.
  const std::span<std::byte> bytes = output_.bytes();
  parallel_ranges(std::ssize(bytes), output_.size(), [&](std::int64_t begin, std::int64_t end) {
    std::memset(bytes.data() + begin, 0xff, static_cast<std::size_t>(end - begin));
  });
  arguments_.output->write(output_.bytes());
}

Verdict Workload::judge_output(Pass pass) {
  arguments_.output->read(output_.bytes());
  Judge judge(pass, output_.dtype(), precision_, problem_.terms);
  operation_.check(problem_, inputs_, output_, judge);
  return judge.verdict();
}

Verdict Workload::verify() {
  Verdict verdict = judge_output(Pass::rounded);
  if (!verdict.right || operation_.arithmetic != Arithmetic::random) {
    return verdict;
  }
  HostTensor next(output_.dtype(), problem_.output, backend_.layout());
  run();
  arguments_.output->read(next.bytes());
  std::int64_t repeated = 0;
  for (std::int64_t offset = 0; offset < next.size(); ++offset) {
    repeated += next.get(offset) == output_.get(offset) ? 1 : 0;
  }
  // Chance repeats about one f32 in 2^24.
  if (repeated == next.size() || repeated > 2 + next.size() / 10'000) {
    return {false,
            "two calls returned the same values in " + std::to_string(repeated) + " of " +
                std::to_string(next.size()) + " places",
            std::nullopt};
  }
  return verdict;
}

Verdict Workload::verify_exactly() {
  if (operation_.arithmetic != Arithmetic::sums) {
    return {};
  }
  const int digits = std::min({info(output_.dtype()).digits, info(precision_.accumulator).digits,
                               precision_.input_digits.value_or(64)});
  fill_exact(inputs_, seed_, problem_.terms, digits);
  upload_inputs();
  poison();
  run();
  Verdict verdict = judge_output(Pass::exact);
  use_random_inputs();
  poison();
  return verdict;
}

}  // namespace tensorbench
