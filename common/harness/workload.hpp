// One case, set up in its library: ready to be called, and to have its answer checked.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tensorbench/detail/backend.hpp>
#include <vector>

#include "operations/host_tensor.hpp"
#include "operations/judge.hpp"
#include "operations/selection.hpp"

namespace tensorbench {

/// Why the backend cannot run the operation at that type, or nothing if it can.
std::optional<std::string> why_unsupported(detail::Backend& backend, const Operation& operation,
                                           DType dtype);

class Workload {
 public:
  /// Allocates the operands, uploads the seeded inputs and poisons the output. Throws Unsupported.
  Workload(detail::Backend& backend, const Task& task, std::uint64_t seed);

  /// One call, finished. This is what is timed.
  void run() {
    enqueue();
    backend_.synchronize();
  }

  void enqueue() { binding_.call(backend_, arguments_); }

  /// Fills the output with values that no right answer has.
  void poison();

  /// Judges what the last call wrote.
  Verdict verify();

  /// Runs once on small integers, where the operation allows it, and demands the exact answer.
  /// The seeded inputs are back in place afterwards, and the output is poisoned.
  Verdict verify_exactly();

  [[nodiscard]] const Precision& precision() const { return precision_; }

  /// The name of the adapter's method that is called.
  [[nodiscard]] std::string_view method() const { return binding_.op; }

 private:
  void upload_inputs();
  void use_random_inputs();
  Verdict judge_output(Pass pass);

  detail::Backend& backend_;
  const Operation& operation_;
  const detail::Binding& binding_;
  Problem problem_;
  Precision precision_;
  std::uint64_t seed_;
  std::vector<HostTensor> inputs_;
  HostTensor output_;
  detail::Arguments arguments_;
};

}  // namespace tensorbench
