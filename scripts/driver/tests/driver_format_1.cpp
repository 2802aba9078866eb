// format-1/ is the output of a real run. It is never made again: every later version must open it.
#include "results/names.hpp"
#include "tests/sandbox.hpp"

using namespace tensorbench::driver;
using namespace tensorbench::driver::test;

TEST_CASE("a folder in format 1 opens, with its figures") {
  const Results results = Sandbox().results(TENSORBENCH_TEST_DATA "/format-1");
  CHECK(results.settings.label == "fixture");
  CHECK(results.machine.cache_bytes.at("L1d") == 32768);
  CHECK(results.results.size() == 10);
  CHECK(results.calls.size() == 8);
  CHECK_FALSE(results.ceilings.empty());
  const Result add = only_result(results, "eigen", "add/f32/64x64/matrix");
  CHECK(add.median_ns == 656.2739016884531);
  CHECK(add.peak_bytes == 0);
  CHECK_FALSE(add.device_ns);
  CHECK(add.rounds.size() == 2);
  CHECK(contender_name(results, only_result(results, "opencl", "add/f32/64x64/kernel")) ==
        "opencl/kernel (CPU)");
}

TEST_CASE("a report is made from format 1, and from its XML") {
  Sandbox box;
  const std::string input = GENERATE("/format-1", "/format-1/merged.xml");
  CHECK(box.tensorbench({"report", TENSORBENCH_TEST_DATA + input, "--out", "out"}).status == 0);
  CHECK_THAT(read_file(box.path("out/summary.md")), has("matmul") && has("armadillo"));
}
