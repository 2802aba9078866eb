// The kernels of the `kernel` variant: compiled on first use, and launched on grids that suit them.
#pragma once

#include <map>
#include <string>
#include <utility>

#include "adapters/device_adapter.hpp"
#include "runtime/kernel_shape.hpp"

namespace tensorbench::opencl {

class KernelSet {
 public:
  KernelSet(Session& session, const KernelShape& shape);

  [[nodiscard]] const KernelShape& shape() const { return shape_; }

  /// Launches a kernel of elementwise.cl or random.cl. An input is a Buffer or a scalar.
  template <class... Inputs>
  void each_element(const char* name, DType dtype, DeviceTensor& out, const Inputs&... inputs) {
    constexpr auto tensors = (1 + ... + std::int64_t{std::is_same_v<Inputs, Buffer>});
    const cl_long count = divide_up(out.size, wide_lanes(dtype));
    const cl_int stream = shape_.streams(tensors * static_cast<std::int64_t>(out.buffer.bytes()));
    arithmetic(name, dtype).launch(shape_.cover(count), count, stream, out.buffer, inputs...);
  }

  /// Launches a kernel of rows.cl on the rows of `a`.
  template <class... More>
  void each_row(const char* name, DType dtype, DeviceTensor& out, const DeviceTensor& a,
                const More&... more) {
    const cl_int team = row_team(a.cols());
    arithmetic(name, dtype)
        .launch(shape_.cover(a.rows() * team), a.rows(), a.cols(), team, out.buffer, a.buffer,
                more...);
  }

  /// Launches a kernel of reduce.cl, and leaves its sum over `divisor` in `out`.
  void reduce(const char* name, DType dtype, const DeviceTensor& a, const DeviceTensor& b,
              std::int64_t divisor, DeviceTensor& out);

  void sum_cols(DType dtype, const DeviceTensor& a, DeviceTensor& out);
  void pool(const char* name, DType dtype, const DeviceTensor& a, Window window, DeviceTensor& out);
  void transpose(DType dtype, bool conjugate, const DeviceTensor& a, DeviceTensor& out);

  /// What the last `reduce` or `sum_cols` needed for its partial sums.
  [[nodiscard]] std::int64_t scratch_bytes() const { return scratch_bytes_; }

 private:
  [[nodiscard]] std::int64_t wide_lanes(DType dtype) const;
  [[nodiscard]] cl_int row_team(std::int64_t cols) const;
  [[nodiscard]] std::int64_t transpose_tile(std::size_t element_bytes) const;
  [[nodiscard]] Program build_arithmetic(DType dtype) const;
  [[nodiscard]] Program build_transpose(std::size_t element_bytes, bool conjugate) const;
  Kernel& arithmetic(const char* name, DType dtype);
  const Buffer& scratch(std::int64_t count, DType dtype);

  Session& session_;
  KernelShape shape_;
  std::map<DType, Program> programs_;
  std::map<std::pair<DType, std::string_view>, Kernel> kernels_;
  std::map<std::pair<std::size_t, bool>, Kernel> transposes_;
  Buffer scratch_;
  std::int64_t scratch_bytes_ = 0;
  Buffer finished_groups_;
};

}  // namespace tensorbench::opencl
