#include <tensorbench/tensor_benchmark.hpp>

#include "calls/call_runner.hpp"
#include "runtime/device.hpp"

int main(int argc, char** argv) {
  using namespace tensorbench;
  return run(
      {.name = "cuda", .variants = {}, .devices = gpu::list_devices, .probes = gpu::call_probes},
      argc, argv);
}
