#include "runtime/devices.hpp"

#include "harness/catch2/catch2.hpp"

namespace tensorbench::opencl {
namespace {

using Catch::Matchers::ContainsSubstring;

DeviceInfo made_up_device(const std::string& name, const std::string& kind,
                          const std::string& driver, const std::string& version, bool integrated) {
  return {nullptr, {name, kind, driver + " " + version, {}, {}}, version, "", integrated};
}

std::vector<DeviceInfo> workstation() {
  std::vector devices{made_up_device("cpu-EPYC", "cpu", "Intel", "2024.1", true),
                      made_up_device("UHD Graphics", "gpu", "Intel", "23.1", true),
                      made_up_device("pthread-EPYC", "cpu", "PoCL", "3.1+debian", true),
                      made_up_device("GeForce RTX 4090", "gpu", "NVIDIA CUDA", "550", false)};
  sort_by_preference(devices);
  return devices;
}

std::string chosen(std::string_view wanted) {
  return choose_device(workstation(), wanted).description.name;
}

}  // namespace

TEST_CASE("a discrete GPU is preferred, then an integrated one, then CPUs in the loader's order") {
  CHECK(chosen("") == "GeForce RTX 4090");
  CHECK(chosen("1") == "UHD Graphics");
  CHECK(chosen("2") == "cpu-EPYC");
  CHECK(chosen("3") == "pthread-EPYC");
}

TEST_CASE("a device is found by part of its name, its kind or its driver, in any letter case") {
  CHECK(chosen("uhd") == "UHD Graphics");
  CHECK(chosen("4090") == "GeForce RTX 4090");
  CHECK(chosen("CPU") == "cpu-EPYC");
  CHECK(chosen("pocl 3.1") == "pthread-EPYC");
}

TEST_CASE("when no device matches, the library is unavailable and the devices are listed") {
  CHECK_THROWS_AS(chosen("4"), Unavailable);
  CHECK_THROWS_AS(chosen("99999999999999999999999"), Unavailable);
  CHECK_THROWS_WITH(chosen("Radeon"), ContainsSubstring("'Radeon'") &&
                                          ContainsSubstring("0: GeForce RTX 4090") &&
                                          ContainsSubstring("3: pthread-EPYC (cpu, PoCL 3.1"));
  CHECK_THROWS_AS(choose_device({}, ""), Unavailable);
}

TEST_CASE("an extension is matched by its whole name") {
  DeviceInfo device;
  device.extensions = "cl_khr_fp64 cl_khr_fp16_storage";
  CHECK(device.has_extension("cl_khr_fp64"));
  CHECK_FALSE(device.has_extension("cl_khr_fp16"));
}

}  // namespace tensorbench::opencl
