// The devices that the installed drivers offer, and the choice between them.
#pragma once

#include <string>
#include <string_view>
#include <tensorbench/description.hpp>
#include <vector>

#include "runtime/handle.hpp"

namespace tensorbench::opencl {

struct DeviceInfo {
  cl_device_id id = nullptr;
  Device description;
  std::string driver_version;
  std::string extensions;
  bool shares_host_memory = false;
  std::int64_t cache_bytes = 0;

  [[nodiscard]] bool is_cpu() const { return description.kind == "cpu"; }
  [[nodiscard]] bool is_pocl() const { return description.platform.starts_with("PoCL"); }
  [[nodiscard]] bool has_extension(std::string_view name) const;
};

template <class Value>
Value device_property(cl_device_id device, cl_device_info property) {
  Value value{};
  check(clGetDeviceInfo(device, property, sizeof value, &value, nullptr), "clGetDeviceInfo");
  return value;
}

/// Every usable device, in the order of `sort_by_preference`. Empty if no driver is installed.
std::vector<DeviceInfo> find_devices();

/// GPUs with their own memory, other GPUs, accelerators, then CPUs.
void sort_by_preference(std::vector<DeviceInfo>& devices);

/// `wanted` is an index, part of a device's or a platform's name, a kind, or empty for the first.
/// Throws Unavailable, listing the devices, if none matches.
const DeviceInfo& choose_device(const std::vector<DeviceInfo>& devices, std::string_view wanted);

}  // namespace tensorbench::opencl
