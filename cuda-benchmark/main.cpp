#include "adapters/kernel_adapter.hpp"
#include "adapters/tf32_adapter.hpp"
#include "adapters/vendor_adapter.hpp"
#include "calls/call_runner.hpp"
#include "ceilings/ceilings.hpp"

namespace {

using namespace tensorbench;

std::vector<Probe> probes(const Settings& settings) {
  std::vector<Probe> all = gpu::ceiling_probes();
  for (Probe& probe : gpu::call_probes(settings)) {
    all.push_back(std::move(probe));
  }
  return all;
}

}  // namespace

int main(int argc, char** argv) {
  return run({.name = "cuda",
              .variants = {variant<gpu::VendorAdapter>(), variant<gpu::KernelAdapter>(),
                           variant<gpu::Tf32Adapter>()},
              .devices = gpu::list_devices,
              .probes = probes},
             argc, argv);
}
