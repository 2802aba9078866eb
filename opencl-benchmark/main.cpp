#include <tensorbench/tensor_benchmark.hpp>

#include "adapters/clblast_adapter.hpp"
#include "adapters/kernel_adapter.hpp"
#include "calls/call_runner.hpp"
#include "ceilings/device_ceilings.hpp"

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
  std::vector<Probe> probes = opencl::call_probes(settings);
  probes.insert(probes.begin(), opencl::ceiling_probe(settings));
  return probes;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector variants{variant<opencl::ClblastAdapter>(), variant<opencl::KernelAdapter>()};
  return run({"opencl", variants, list_devices, list_probes}, argc, argv);
}
