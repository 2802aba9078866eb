#include <fstream>
#include <sstream>

#include "calls/function.hpp"
#include "calls/tests/ptx.hpp"
#include "harness/catch2/catch2.hpp"

using namespace tensorbench;

namespace {

const std::string& timed_module() {
  static const std::string text =
      (std::ostringstream() << std::ifstream(TENSORBENCH_CALLS_PTX).rdbuf()).str();
  return text;
}

const std::string load = "ld.global.f32 %f1, [%rd1];\n";
const std::string call = "sin.approx.f32 %f2, %f1;\n";
const std::string store = "st.global.f32 [%rd2], %f2;\n";
const std::string rolled = ".pragma \"nounroll\";\n";

std::string fault_of(const std::string& before, const std::string& loop,
                     const std::string& after = "") {
  const std::string module = ".entry k()\n{\n" + before + "mov.u64 %rd3, %clock64;\n$L1:\n" + loop +
                             "@%p1 bra $L1;\nmov.u64 %rd4, %clock64;\n" + after + "ret;\n}\n";
  return ptx::inspect_timed_loop(module, "k").fault;
}

}  // namespace

TEST_CASE("every call lies in one rolled loop between the two counter reads") {
  for (const calls::Function& function : calls::registered_functions(calls::Api::cuda)) {
    INFO(function.kernel_name());
    const ptx::TimedLoop loop = ptx::inspect_timed_loop(timed_module(), function.kernel_name());
    CHECK(loop.fault == "");  // NOLINT(readability-container-size-empty): shows the fault.
    CHECK(loop.work.empty() == (function.expression == "x"));
  }
}

TEST_CASE("a chain keeps each of its steps, once") {
  for (const int steps : {32, 64}) {
    const std::string kernel = "timed_sanity_chain_" + std::to_string(steps);
    CHECK(ptx::inspect_timed_loop(timed_module(), kernel).work ==
          std::vector<std::string>(steps, "fma.rn.f32"));
  }
}

TEST_CASE("the check notices a hoisted, sunk, unrolled or constant call") {
  CHECK(fault_of("", rolled + load + call + store).empty());
  CHECK(fault_of(load + call, rolled + store) == "outside the loop: sin.approx.f32");
  CHECK(fault_of("", rolled + load, call + store) == "no result between the reads");
  CHECK(fault_of("", rolled + load + call + store + load + call + store) == "unrolled");
  CHECK(fault_of("", load + call + store) == "no loop that ptxas must leave rolled");
  CHECK(fault_of(load, rolled + call + store) ==
        "the result does not come from a load in the loop");
  CHECK(ptx::inspect_timed_loop("", "k").fault == "not two counter reads");
}
