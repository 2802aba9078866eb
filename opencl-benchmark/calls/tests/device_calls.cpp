#include "calls/call_program.hpp"
#include "calls/call_runner.hpp"
#include "calls/device_checks.hpp"

using namespace tensorbench;
using namespace tensorbench::opencl;
using Catch::Matchers::ContainsSubstring;

namespace {

/// Null with no device.
std::shared_ptr<calls::Runner> runner_for(const std::vector<calls::Function>& functions,
                                          Counter counter = Counter::best_offered) {
  try {
    return make_call_runner(Session::open({}), functions, counter);
  } catch (const Unavailable&) {
    return nullptr;
  }
}

}  // namespace

TEST_CASE("every timed kernel keeps its promised accuracy") {
  const std::vector<calls::Function> functions = calls::registered_functions(calls::Api::opencl);
  const auto runner = runner_for(functions);
  if (!runner) {
    SKIP("no OpenCL device");
  }
  calls::check_every_function(*runner, functions, 4096);
  calls::check_measured_case(*runner);
}

TEST_CASE("with no counter, cycles are estimated from events and marked as an estimate") {
  const auto runner = runner_for({calls::baseline_function(DType::f32)}, Counter::none);
  if (!runner) {
    SKIP("no OpenCL device");
  }
  CHECK_THAT(runner->traits().clock, ContainsSubstring("estimate"));
  calls::check_measured_case(*runner);
}

TEST_CASE("a function that does not compile is reported with the compiler's words") {
  calls::Function broken = calls::baseline_function(DType::f32);
  broken.expression = "no_such_name";
  const auto runner = runner_for({broken});
  if (!runner) {
    SKIP("no OpenCL device");
  }
  CHECK_THROWS_WITH(runner->traits(), ContainsSubstring("no_such_name"));
}

TEST_CASE("NVIDIA's devices try the PTX clock before the compiler's") {
  DeviceInfo device;
  device.description.kind = "gpu";
  device.extensions = "cl_khr_fp64 cl_nv_device_attribute_query";
  const std::vector<Clock> clocks = candidate_clocks(device);
  REQUIRE(clocks.size() == 2);
  CHECK_THAT(clocks[0].description, ContainsSubstring("PTX"));
}
