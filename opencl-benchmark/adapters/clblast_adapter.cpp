#include "adapters/clblast_adapter.hpp"

#include <algorithm>
#include <initializer_list>

#include "adapters/clblast_binaries.hpp"

namespace tensorbench::opencl {
namespace {

bool is_among(std::string_view op, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), op) != names.end();
}

/// These routines may launch several kernels and allocate for themselves. CLBlast's event covers
/// only the last kernel.
bool hides_its_steps(std::string_view op) {
  return is_among(op, {"sum", "mean", "dot", "matmul", "batched_matmul", "conv2d"});
}

}  // namespace

// The files are read first, so that a mistake in them is reported even where there is no device.
ClblastAdapter::ClblastAdapter(const Settings& settings)
    : ClblastAdapter(settings, read_tuner_results(settings.clblast_params)) {}

ClblastAdapter::ClblastAdapter(const Settings& settings,
                               const std::vector<TunerResult>& tuner_results)
    : DeviceAdapter(settings), tuning_(apply_tuner_results(tuner_results, session_.device())) {
  if (session_.device().is_pocl()) {
    withhold_program_binaries();
  }
}

// Left to its own destructors, CLBlast releases its programs after the driver has shut down.
ClblastAdapter::~ClblastAdapter() { clblast::ClearCache(); }

Description ClblastAdapter::describe() const {
  Description description = describe_device();
  description.version = TENSORBENCH_CLBLAST_VERSION;
  description.summary = "CLBlast's routines";
  description.details.emplace_back("clblast_parameters", tuning_.parameters);
  description.warnings.insert(description.warnings.end(), tuning_.warnings.begin(),
                              tuning_.warnings.end());
  return description;
}

std::optional<std::string> ClblastAdapter::unsupported(std::string_view op, DType dtype) const {
  if (is_among(op, {"upload", "download"})) {
    return "the kernel variant times transfers, which are the same for both";
  }
  if (is_among(op, {"create_random", "sin", "atan2", "softmax", "max_pool2d", "avg_pool2d"})) {
    return "CLBlast has no such routine";
  }
  if (dtype == DType::bf16 || dtype >= DType::s32) {
    return "CLBlast has no " + std::string(info(dtype).name);
  }
  if (op == "mean" && dtype == DType::f16) {
    return "CLBlast scales in f16, which cannot hold one over a large count";
  }
  return missing_type(dtype);
}

std::optional<std::int64_t> ClblastAdapter::workspace_bytes(std::string_view op) const {
  if (op == "matmul") {
    return scratch_bytes_;
  }
  if (is_among(op, {"broadcast_add", "sum_rows", "sum_cols"})) {
    return ones_.size * static_cast<std::int64_t>(info(ones_dtype_).bytes);
  }
  return hides_its_steps(op) ? std::nullopt : std::optional<std::int64_t>(0);
}

std::optional<double> ClblastAdapter::device_time_ns(std::string_view op,
                                                     const std::function<void()>& enqueue) {
  return hides_its_steps(op) ? std::nullopt : session_.device_time_ns(enqueue);
}

cl_mem ClblastAdapter::without_nan(DeviceTensor& out) {
  if (!out.cleared) {
    out.buffer.fill(0);
    out.cleared = true;
  }
  return mem(out);
}

cl_mem ClblastAdapter::scratch() {
  if (scratch_.bytes() < scratch_bytes_) {
    scratch_ = Buffer(session_, scratch_bytes_);
  }
  return scratch_.get();
}

}  // namespace tensorbench::opencl
