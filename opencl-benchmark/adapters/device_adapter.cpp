#include "adapters/device_adapter.hpp"

#include <algorithm>

namespace tensorbench::opencl {

DeviceAdapter::DeviceAdapter(const Settings& settings)
    : session_(Session::open(settings)), threads_(settings.threads) {}

DeviceTensor DeviceAdapter::allocate_tensor(std::span<const std::int64_t> extents,
                                            std::size_t element_bytes, Lifetime lifetime) {
  constexpr std::size_t widest_vector_bytes = 64;
  DeviceTensor tensor;
  std::copy(extents.begin(), extents.end(), tensor.extents.begin());
  tensor.size = element_count(extents);
  const std::size_t vectors =
      static_cast<std::size_t>(tensor.size) * element_bytes / widest_vector_bytes + 1;
  tensor.buffer = Buffer(session_, vectors * widest_vector_bytes, lifetime);
  return tensor;
}

bool DeviceAdapter::evict_cache() {
  const DeviceInfo& device = session_.device();
  if (device.is_cpu()) {
    return false;
  }
  if (eviction_.bytes() == 0) {
    // Drivers may report a cache below their last level, so the size has a generous floor.
    const std::int64_t bytes = std::min(std::max<std::int64_t>(2 * device.cache_bytes, 256 << 20),
                                        *device.description.max_allocation_bytes);
    eviction_ = Buffer(session_, static_cast<std::size_t>(bytes));
  }
  eviction_.fill(0x5A);  // A GPU may compress zeros rather than store them.
  return true;
}

Description DeviceAdapter::describe_device() const {
  const DeviceInfo& device = session_.device();
  const std::string units = std::to_string(session_.compute_units());
  Description description;
  description.device = device.description;
  description.details = {{"driver", device.description.platform}, {"compute_units", units}};
  if (device.is_cpu() && session_.compute_units() != static_cast<std::size_t>(threads_)) {
    description.warnings.push_back("The OpenCL driver runs " + units + " threads, not the " +
                                   std::to_string(threads_) + " that were asked for.");
  }
  return description;
}

std::optional<std::string> DeviceAdapter::missing_type(DType dtype) const {
  if (session_.computes_in(dtype)) {
    return std::nullopt;
  }
  if (dtype == DType::bf16) {
    return "OpenCL has no bf16 arithmetic";
  }
  return dtype == DType::f16 ? "the device lacks cl_khr_fp16" : "the device lacks cl_khr_fp64";
}

}  // namespace tensorbench::opencl
