// What the tests that need a device share.
#pragma once

#include <vector>

#include "adapters/device_adapter.hpp"
#include "harness/catch2/catch2.hpp"

namespace tensorbench::opencl {

/// The settings of the process's one session. Three threads share few sizes evenly.
inline const Settings test_settings{.threads = 3, .seed = 0, .device = "", .clblast_params = ""};

inline bool has_device() {
  try {
    Session::open(test_settings);
    return true;
  } catch (const Unavailable&) {
    return false;
  }
}

#define SKIP_WITHOUT_DEVICE() \
  if (!has_device()) {        \
    SKIP("no OpenCL device"); \
  }

template <class T>
DeviceTensor to_device(DeviceAdapter& adapter, const std::vector<T>& values, Extents<2> extents) {
  DeviceTensor tensor = adapter.allocate<T, 2>(extents);
  adapter.upload<T, 2>(values, tensor);
  return tensor;
}

template <class T>
std::vector<T> to_host(DeviceAdapter& adapter, const DeviceTensor& tensor) {
  std::vector<T> values(static_cast<std::size_t>(tensor.size));
  adapter.download<T, 2>(tensor, values);
  return values;
}

}  // namespace tensorbench::opencl
