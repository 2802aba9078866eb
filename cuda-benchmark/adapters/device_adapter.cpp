#include "adapters/device_adapter.hpp"

#include "runtime/throttling.hpp"

namespace tensorbench::gpu {
namespace {

std::string architecture_text(int architecture) {
  return std::to_string(architecture / 10) + "." + std::to_string(architecture % 10);
}

std::string rebuild_advice(const Gpu& gpu) {
  return "configure with -DCMAKE_CUDA_ARCHITECTURES=" + std::to_string(gpu.compute_capability);
}

}  // namespace

DeviceAdapter::DeviceAdapter(const Settings& settings) : gpu_(choose_device(settings)) {
  const cudaError_t status = kernels::compiled_architecture(compiled_architecture_);
  if (status != cudaSuccess) {
    throw Unavailable("the program has no code that runs on " + gpu_.description.name + ": " +
                      status_text(status) + "; " + rebuild_advice(gpu_));
  }
}

Precision DeviceAdapter::precision(std::string_view /*op*/, DType dtype) {
  return {info(dtype).bytes == 2 ? DType::f32 : dtype, std::nullopt};
}

std::optional<double> DeviceAdapter::device_time_ns(std::string_view op,
                                                    const std::function<void()>& enqueue) {
  if (op == "upload" || op == "download") {
    return std::nullopt;  // The host stages pageable memory, where no event sees it.
  }
  return timer_.time_ns(enqueue);
}

bool DeviceAdapter::evict_cache() {
  constexpr std::int64_t granule = kernels::sweep_granule_bytes;
  const std::int64_t bytes = (2 * gpu_.l2_bytes / granule + 1) * granule;
  if (eviction_.size() == 0) {
    eviction_ = Buffer<unsigned>(bytes / sizeof(unsigned));
  }
  fill_bytes(eviction_.data(), 0, bytes);
  // Reading leaves clean lines. The timed call would otherwise pay to write the dirty ones back.
  kernels::sweep_read(eviction_.data(), bytes, bytes, eviction_.data());
  return true;
}

Description DeviceAdapter::describe_device(std::string summary) const {
  Description description{
      cuda_version_text(CUDART_VERSION), std::move(summary), gpu_.description, {}, {}};
  description.details = {{"compute_capability", architecture_text(gpu_.compute_capability)},
                         {"compiled_for", architecture_text(compiled_architecture_)},
                         {"multiprocessors", std::to_string(gpu_.multiprocessors)},
                         {"l2_bytes", std::to_string(gpu_.l2_bytes)}};
  if (compiled_architecture_ / 10 != gpu_.compute_capability / 10) {
    description.warnings.push_back(
        "CUB and the kernels were compiled for compute capability " +
        architecture_text(compiled_architecture_) + ", but the device has " +
        architecture_text(gpu_.compute_capability) + "; " + rebuild_advice(gpu_));
  }
  if (auto warning = throttling_warning()) {
    description.warnings.push_back(std::move(*warning));
  }
  return description;
}

}  // namespace tensorbench::gpu
