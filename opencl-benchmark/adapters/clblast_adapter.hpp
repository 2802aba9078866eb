// CLBlast's routines, on row-major matrices.
#pragma once

#include <clblast.h>

#include <concepts>
#include <vector>

#include "adapters/clblast_tuning.hpp"
#include "adapters/device_adapter.hpp"

namespace tensorbench::opencl {

template <class T>
concept BlasReal = OneOf<T, f16, float, double>;

/// CLBlast's name for an element type.
template <class T>
using Blas = std::conditional_t<std::same_as<T, f16>, cl_half, T>;

class ClblastAdapter : public DeviceAdapter {
 public:
  static constexpr std::string_view name = "clblast";

  explicit ClblastAdapter(const Settings& settings);
  ClblastAdapter(const ClblastAdapter&) = delete;
  ClblastAdapter& operator=(const ClblastAdapter&) = delete;
  ~ClblastAdapter();

  [[nodiscard]] Description describe() const;
  [[nodiscard]] std::optional<std::string> unsupported(std::string_view op, DType dtype) const;
  [[nodiscard]] std::optional<std::int64_t> workspace_bytes(std::string_view op) const;
  std::optional<double> device_time_ns(std::string_view op, const std::function<void()>& enqueue);

  template <BlasReal T>
  void add(const DeviceTensor& a, const DeviceTensor& b, DeviceTensor& out) {
    copy<T>(a, out);  // BLAS adds only in place.
    check(clblast::Axpy(out.size, scalar<T>(1), mem(b), 0, 1, mem(out), 0, 1, queue(), event()),
          "Axpy");
  }

  template <BlasReal T>
  void multiply(const DeviceTensor& a, const DeviceTensor& b, DeviceTensor& out) {
    check(clblast::Had(out.size, scalar<T>(1), mem(a), 0, 1, mem(b), 0, 1, scalar<T>(0),
                       without_nan(out), 0, 1, queue(), event()),
          "Had");
  }

  template <BlasReal T>
  void sum(const DeviceTensor& a, DeviceTensor& out) {
    check(clblast::Sum<Blas<T>>(a.size, mem(out), 0, mem(a), 0, 1, queue()), "Sum");
  }

  template <std::floating_point T>
  void mean(const DeviceTensor& a, DeviceTensor& out) {
    sum<T>(a, out);
    const auto scale = static_cast<T>(1 / static_cast<double>(a.size));
    check(clblast::Scal(1, scale, mem(out), 0, 1, queue()), "Scal");
  }

  template <BlasReal T>
  void dot(const DeviceTensor& a, const DeviceTensor& b, DeviceTensor& out) {
    check(clblast::Dot<Blas<T>>(a.size, mem(out), 0, mem(a), 0, 1, mem(b), 0, 1, queue()), "Dot");
  }

  template <class T>
    requires BlasReal<T> || Complex<T>
  void transpose(const DeviceTensor& a, DeviceTensor& out) {
    check(clblast::Omatcopy(row_major, transposed, a.rows(), a.cols(), scalar<T>(1), mem(a), 0,
                            a.cols(), mem(out), 0, a.rows(), queue(), event()),
          "Omatcopy");
  }

  template <Complex T>
  void conj_transpose(const DeviceTensor& a, DeviceTensor& out) {
    check(clblast::Omatcopy(row_major, clblast::Transpose::kConjugate, a.rows(), a.cols(), T(1),
                            mem(a), 0, a.cols(), mem(out), 0, a.rows(), queue(), event()),
          "Omatcopy");
  }

  template <BlasReal T>
  void matmul(const DeviceTensor& a, const DeviceTensor& b, DeviceTensor& out) {
    const std::size_t m = a.rows(), k = a.cols(), n = b.cols();
    // Without a buffer of ours for its padded copies, Gemm allocates one in every call.
    check(clblast::GemmTempBufferSize<Blas<T>>(row_major, plain, plain, m, n, k, 0, k, 0, n, 0, n,
                                               queue(), scratch_bytes_),
          "GemmTempBufferSize");
    check(clblast::Gemm(row_major, plain, plain, m, n, k, scalar<T>(1), mem(a), 0, k, mem(b), 0, n,
                        scalar<T>(0), without_nan(out), 0, n, queue(), nullptr, scratch()),
          "Gemm");
  }

  template <std::floating_point T>
  void fused(const DeviceTensor& a, const DeviceTensor& b, const DeviceTensor& c,
             const DeviceTensor& d, DeviceTensor& out) {
    multiply<T>(a, b, out);
    check(clblast::Had(out.size, T{1}, mem(c), 0, 1, mem(d), 0, 1, T{1}, mem(out), 0, 1, queue(),
                       event()),
          "Had");
  }

  template <std::floating_point T>
  DeviceTensor add_new(const DeviceTensor& a, const DeviceTensor& b) {
    DeviceTensor out = allocate<T, 2>({a.rows(), a.cols()}, Lifetime::brief);
    add<T>(a, b, out);
    return out;
  }

  template <std::floating_point T>
  void broadcast_add(const DeviceTensor& a, const DeviceTensor& row, DeviceTensor& out) {
    copy<T>(a, out);
    check(clblast::Ger(row_major, a.rows(), a.cols(), T{1}, mem(ones<T>(a.rows())), 0, 1, mem(row),
                       0, 1, mem(out), 0, a.cols(), queue(), event()),
          "Ger");
  }

  template <std::floating_point T>
  void sum_rows(const DeviceTensor& a, DeviceTensor& out) {
    matvec<T>(a, ones<T>(a.cols()), out);
  }

  template <std::floating_point T>
  void sum_cols(const DeviceTensor& a, DeviceTensor& out) {
    check(
        clblast::Gemv(row_major, transposed, a.rows(), a.cols(), T{1}, mem(a), 0, a.cols(),
                      mem(ones<T>(a.rows())), 0, 1, T{0}, without_nan(out), 0, 1, queue(), event()),
        "Gemv");
  }

  template <std::floating_point T>
  void matvec(const DeviceTensor& a, const DeviceTensor& x, DeviceTensor& out) {
    check(clblast::Gemv(row_major, plain, a.rows(), a.cols(), T{1}, mem(a), 0, a.cols(), mem(x), 0,
                        1, T{0}, without_nan(out), 0, 1, queue(), event()),
          "Gemv");
  }

  template <std::floating_point T>
  void batched_matmul(const DeviceTensor& a, const DeviceTensor& b, DeviceTensor& out) {
    const std::size_t batch = a.extents[0], m = a.extents[1], k = a.extents[2], n = b.extents[2];
    check(clblast::GemmStridedBatched(row_major, plain, plain, m, n, k, T{1}, mem(a), 0, k, m * k,
                                      mem(b), 0, n, k * n, T{0}, without_nan(out), 0, n, m * n,
                                      batch, queue()),
          "GemmStridedBatched");
  }

  template <BlasReal T>
  void conv2d(const DeviceTensor& a, const DeviceTensor& filters, Window window,
              DeviceTensor& out) {
    const auto [batch, channels, rows, cols] = a.extents;
    const auto [size, stride, padding] = window;
    check(clblast::Convgemm<Blas<T>>(clblast::KernelMode::kCrossCorrelation, channels, rows, cols,
                                     size, size, padding, padding, stride, stride, 1, 1,
                                     filters.extents[0], batch, mem(a), 0, mem(filters), 0,
                                     mem(out), 0, queue()),
          "Convgemm");
  }

 private:
  static constexpr auto row_major = clblast::Layout::kRowMajor;
  static constexpr auto plain = clblast::Transpose::kNo;
  static constexpr auto transposed = clblast::Transpose::kYes;

  ClblastAdapter(const Settings& settings, const std::vector<TunerResult>& tuner_results);

  static void check(clblast::StatusCode status, std::string_view routine) {
    opencl::check(static_cast<cl_int>(status), routine);
  }

  template <class T>
  static Blas<T> scalar(float value) {
    if constexpr (std::same_as<T, f16>) {
      return f16(value).bits;
    } else {
      return T(value);
    }
  }

  static cl_mem mem(const DeviceTensor& tensor) { return tensor.buffer.get(); }

  /// CLBlast may read an output even when beta is 0, and 0 × NaN is NaN. So an output is cleared
  /// once, before its first use.
  static cl_mem without_nan(DeviceTensor& out);

  cl_command_queue* queue() { return &(queue_ = session_.queue()); }
  cl_event* event() { return session_.next_event(); }
  cl_mem scratch();

  template <class T>
  void copy(const DeviceTensor& from, DeviceTensor& to) {
    check(clblast::Copy<Blas<T>>(to.size, mem(from), 0, 1, mem(to), 0, 1, queue(), event()),
          "Copy");
  }

  /// Kept between calls.
  template <class T>
  const DeviceTensor& ones(std::int64_t size) {
    if (ones_.size != size || ones_dtype_ != dtype_of<T>) {
      ones_ = allocate<T, 1>({size});
      ones_dtype_ = dtype_of<T>;
      upload<T, 1>(std::vector<T>(static_cast<std::size_t>(size), T{1}), ones_);
    }
    return ones_;
  }

  TuningReport tuning_;
  cl_command_queue queue_ = nullptr;
  Buffer scratch_;
  std::size_t scratch_bytes_ = 0;
  DeviceTensor ones_;
  DType ones_dtype_ = DType::f32;
};

}  // namespace tensorbench::opencl
