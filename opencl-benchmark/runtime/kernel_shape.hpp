// Whether kernels are shaped for a CPU or for a GPU. kernels/shape.cl is the device's side of it.
#pragma once

#include <cstdint>

#include "runtime/program.hpp"

namespace tensorbench::opencl {

constexpr std::int64_t divide_up(std::int64_t a, std::int64_t b) { return (a + b - 1) / b; }

class KernelShape {
 public:
  /// By the device's type, unless TENSORBENCH_OPENCL_SHAPE is `cpu` or `gpu`.
  explicit KernelShape(Session& session);
  KernelShape(Session& session, bool for_cpu, std::int64_t cache_bytes);

  [[nodiscard]] bool for_cpu() const { return for_cpu_; }
  [[nodiscard]] std::int64_t group_size() const { return group_size_; }
  /// One aligned access: a cache line on a CPU, and the widest load on a GPU.
  [[nodiscard]] std::int64_t vector_bytes() const { return for_cpu_ ? 64 : 16; }

  [[nodiscard]] Grid groups(std::int64_t count) const;
  /// For a kernel that shares out `count` pieces of work with FOR_EACH.
  [[nodiscard]] Grid cover(std::int64_t count) const;
  /// The work-groups that the device runs at one time.
  [[nodiscard]] std::int64_t resident_groups() const;

  /// Whether output should bypass the cache, which a working set of this size would not stay in.
  [[nodiscard]] bool streams(std::int64_t working_set_bytes) const;

  /// Compiles kernels/shape.cl and then these embedded files.
  [[nodiscard]] Program build(const std::vector<std::string_view>& files,
                              const std::string& defines) const;

 private:
  Session* session_;
  bool for_cpu_;
  std::int64_t group_size_ = 1;
  std::int64_t cache_bytes_;
};

}  // namespace tensorbench::opencl
