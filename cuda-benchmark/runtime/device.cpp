#include "runtime/device.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <limits>

namespace tensorbench::gpu {
namespace {

int driver_version() {
  int version = 0;  // Stays 0 with no driver.
  return cudaDriverGetVersion(&version) == cudaSuccess ? version : 0;
}

std::string why_no_device(cudaError_t status) {
  const std::string code = " (CUDA error " + std::to_string(status) + ")";
  switch (status) {
    case cudaErrorStubLibrary:
      return "the NVIDIA driver that was loaded is only the toolkit's stub" + code;
    case cudaErrorInsufficientDriver:
      if (driver_version() == 0) {
        return "no NVIDIA driver is installed" + code;
      }
      return "the NVIDIA driver is for CUDA " + cuda_version_text(driver_version()) +
             ", but this program needs " + cuda_version_text(CUDART_VERSION) + code;
    case cudaErrorNoDevice:
      return "no CUDA device is visible" + code;
    default:
      return "CUDA cannot start: " + status_text(status);
  }
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  return lower;
}

/// By default the pool gives freed memory back to the driver at every synchronization.
void keep_freed_memory(int ordinal) {
  cudaMemPool_t pool = nullptr;
  check(cudaDeviceGetDefaultMemPool(&pool, ordinal), "cudaDeviceGetDefaultMemPool");
  std::uint64_t threshold = std::numeric_limits<std::uint64_t>::max();
  check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold),
        "cudaMemPoolSetAttribute");
}

Gpu open_device(std::string_view wanted) {
  const std::vector<Device> devices = require_devices();
  const int ordinal = match_device(devices, wanted);
  if (const cudaError_t status = cudaSetDevice(ordinal); status != cudaSuccess) {
    throw Unavailable(devices[ordinal].name + " cannot be used: " + status_text(status));
  }
  const auto attribute = [&](cudaDeviceAttr which) {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, which, ordinal), "cudaDeviceGetAttribute");
    return value;
  };
  Gpu gpu;
  gpu.ordinal = ordinal;
  gpu.description = devices[ordinal];
  gpu.compute_capability = 10 * attribute(cudaDevAttrComputeCapabilityMajor) +
                           attribute(cudaDevAttrComputeCapabilityMinor);
  gpu.multiprocessors = attribute(cudaDevAttrMultiProcessorCount);
  gpu.threads_per_multiprocessor = attribute(cudaDevAttrMaxThreadsPerMultiProcessor);
  gpu.l2_bytes = attribute(cudaDevAttrL2CacheSize);
  gpu.has_memory_pools = attribute(cudaDevAttrMemoryPoolsSupported) != 0;
  if (gpu.has_memory_pools) {
    keep_freed_memory(ordinal);
  }
  return gpu;
}

const Gpu* chosen = nullptr;

}  // namespace

std::vector<Device> require_devices() {
  int count = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
    throw Unavailable(why_no_device(status));
  }
  std::vector<Device> devices;
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, ordinal), "cudaGetDeviceProperties");
    const auto bytes = static_cast<std::int64_t>(properties.totalGlobalMem);
    devices.push_back({properties.name, "gpu", "CUDA driver " + cuda_version_text(driver_version()),
                       bytes, bytes});
  }
  return devices;
}

std::vector<Device> list_devices() {
  try {
    return require_devices();
  } catch (const Unavailable&) {
    return {};
  }
}

int match_device(const std::vector<Device>& devices, std::string_view wanted) {
  if (devices.empty()) {
    throw Unavailable(why_no_device(cudaErrorNoDevice));
  }
  std::size_t index = 0;
  const auto parsed = std::from_chars(wanted.data(), wanted.data() + wanted.size(), index);
  const bool is_number = parsed.ec == std::errc() && parsed.ptr == wanted.data() + wanted.size();
  if (is_number && index < devices.size()) {
    return static_cast<int>(index);
  }
  // "4090" is part of a name, but "1" is a missing index and must not pick an A100.
  const bool is_index = is_number && wanted.size() < 3;
  std::string listed;
  for (index = 0; index < devices.size(); ++index) {
    const std::string& name = devices[index].name;
    if (!is_index && lower_case(name).find(lower_case(wanted)) != std::string::npos) {
      return static_cast<int>(index);
    }
    listed += (index == 0 ? "" : ", ") + std::to_string(index) + " (" + name + ")";
  }
  throw Unavailable("no CUDA device matches '" + std::string(wanted) + "'; the devices are " +
                    listed);
}

const Gpu& choose_device(const Settings& settings) {
  // Made after the runtime has started, so it is destroyed before the runtime shuts down.
  static const Gpu gpu = open_device(settings.device);
  chosen = &gpu;
  return gpu;
}

const Gpu& device() {
  if (chosen == nullptr) {
    throw std::logic_error("no CUDA device has been chosen yet");
  }
  return *chosen;
}

std::string cuda_version_text(int version) {
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

}  // namespace tensorbench::gpu
