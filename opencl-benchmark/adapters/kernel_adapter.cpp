#include "adapters/kernel_adapter.hpp"

namespace tensorbench::opencl {

KernelAdapter::KernelAdapter(const Settings& settings)
    : KernelAdapter(settings, KernelShape(Session::open(settings))) {}

KernelAdapter::KernelAdapter(const Settings& settings, const KernelShape& shape)
    : DeviceAdapter(settings), kernels_(session_, shape), seed_(settings.seed) {}

Description KernelAdapter::describe() const {
  const bool for_cpu = kernels_.shape().for_cpu();
  Description description = describe_device();
  description.version = TENSORBENCH_VERSION;
  description.summary =
      std::string("This project's OpenCL kernels, shaped for a ") + (for_cpu ? "CPU" : "GPU");
  description.details.emplace_back("kernel_shape", for_cpu ? "cpu" : "gpu");
  if (for_cpu != session_.device().is_cpu()) {
    description.warnings.emplace_back(
        "TENSORBENCH_OPENCL_SHAPE chose kernels that do not suit this device.");
  }
  return description;
}

std::optional<std::string> KernelAdapter::unsupported(std::string_view op, DType dtype) const {
  if (op == "matmul" || op == "batched_matmul" || op == "conv2d") {
    return "left to the clblast variant";
  }
  const bool only_moves_bits = op.ends_with("transpose") || op == "upload" || op == "download";
  return only_moves_bits ? std::nullopt : missing_type(dtype);
}

std::optional<std::int64_t> KernelAdapter::workspace_bytes(std::string_view op) const {
  if (op == "upload" || op == "download") {
    return std::nullopt;  // A driver may stage them.
  }
  const bool has_partials = op == "sum" || op == "mean" || op == "dot" || op == "sum_cols";
  return has_partials ? kernels_.scratch_bytes() : 0;
}

}  // namespace tensorbench::opencl
