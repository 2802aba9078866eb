#include <tensorbench/tensor_benchmark.hpp>

#include "calls/call_runner.hpp"
#include "runtime/session.hpp"

namespace {

using namespace tensorbench;

std::vector<Device> list_devices() {
  std::vector<Device> devices;
  for (const opencl::DeviceInfo& device : opencl::find_devices()) {
    devices.push_back(device.description);
  }
  return devices;
}

std::vector<Probe> list_probes(const Settings& settings) {
  opencl::Session::open(settings);
  std::vector<Probe> probes = opencl::call_probes(settings);
  return probes;
}

}  // namespace

int main(int argc, char** argv) {
  return run({"opencl", {}, list_devices, list_probes}, argc, argv);
}
