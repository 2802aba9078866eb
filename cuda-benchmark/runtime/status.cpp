#include "runtime/status.hpp"

#include <stdexcept>

namespace tensorbench::gpu {

std::string status_text(cudaError_t status) {
  return std::string(cudaGetErrorString(status)) + " (CUDA error " + std::to_string(status) + ")";
}

void fail(std::string_view call, std::string_view cause) {
  throw std::runtime_error(std::string(call) + " failed: " + std::string(cause));
}

void check(cudaError_t status, std::string_view call) {
  if (status != cudaSuccess) {
    // The runtime remembers the error, and libraries that ask for it would blame a later case.
    static_cast<void>(cudaGetLastError());
    fail(call, status_text(status));
  }
}

}  // namespace tensorbench::gpu
