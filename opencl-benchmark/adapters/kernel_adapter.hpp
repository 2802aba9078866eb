// This project's own kernels, in the shape that suits the device. Their source is in kernels/.
#pragma once

#include <concepts>

#include "adapters/kernel_set.hpp"

namespace tensorbench::opencl {

template <class T>
concept Real = OneOf<T, f16, float, double>;

class KernelAdapter : public DeviceAdapter {
 public:
  static constexpr std::string_view name = "kernel";
  static constexpr bool times_transfers = true;

  explicit KernelAdapter(const Settings& settings);
  KernelAdapter(const Settings& settings, const KernelShape& shape);

  [[nodiscard]] Description describe() const;
  [[nodiscard]] std::optional<std::string> unsupported(std::string_view op, DType dtype) const;
  [[nodiscard]] std::optional<std::int64_t> workspace_bytes(std::string_view op) const;

  static Precision precision(std::string_view /*op*/, DType dtype) {
    return {dtype == DType::f16 ? DType::f32 : dtype, std::nullopt};
  }

  std::optional<double> device_time_ns(std::string_view /*op*/,
                                       const std::function<void()>& enqueue) {
    return session_.device_time_ns(enqueue);
  }

  template <std::floating_point T>
  DeviceTensor create_random(Extents<2> extents) {
    DeviceTensor out = allocate<T, 2>(extents, Lifetime::brief);
    kernels_.each_element("fill_random", dtype_of<T>, out, seed_, random_calls_++);
    return out;
  }

  template <Real T>
  void add(const DeviceTensor& a, const DeviceTensor& b, DeviceTensor& out) {
    kernels_.each_element("add", dtype_of<T>, out, a.buffer, b.buffer);
  }

  template <Real T>
  void multiply(const DeviceTensor& a, const DeviceTensor& b, DeviceTensor& out) {
    kernels_.each_element("multiply", dtype_of<T>, out, a.buffer, b.buffer);
  }

  template <Real T>
  void sum(const DeviceTensor& a, DeviceTensor& out) {
    kernels_.reduce("sum_elements", dtype_of<T>, a, a, /*divisor=*/1, out);
  }

  template <Real T>
  void mean(const DeviceTensor& a, DeviceTensor& out) {
    kernels_.reduce("sum_elements", dtype_of<T>, a, a, /*divisor=*/a.size, out);
  }

  template <Real T>
  void dot(const DeviceTensor& a, const DeviceTensor& b, DeviceTensor& out) {
    kernels_.reduce("sum_products", dtype_of<T>, a, b, /*divisor=*/1, out);
  }

  template <class T>
  void transpose(const DeviceTensor& a, DeviceTensor& out) {
    kernels_.transpose(dtype_of<T>, /*conjugate=*/false, a, out);
  }

  template <Complex T>
  void conj_transpose(const DeviceTensor& a, DeviceTensor& out) {
    kernels_.transpose(dtype_of<T>, /*conjugate=*/true, a, out);
  }

  template <std::floating_point T>
  void sin(const DeviceTensor& a, DeviceTensor& out) {
    kernels_.each_element("sine", dtype_of<T>, out, a.buffer);
  }

  template <std::floating_point T>
  void atan2(const DeviceTensor& y, const DeviceTensor& x, DeviceTensor& out) {
    kernels_.each_element("arctangent", dtype_of<T>, out, y.buffer, x.buffer);
  }

  template <std::floating_point T>
  void fused(const DeviceTensor& a, const DeviceTensor& b, const DeviceTensor& c,
             const DeviceTensor& d, DeviceTensor& out) {
    kernels_.each_element("fused", dtype_of<T>, out, a.buffer, b.buffer, c.buffer, d.buffer);
  }

  template <std::floating_point T>
  DeviceTensor add_new(const DeviceTensor& a, const DeviceTensor& b) {
    DeviceTensor out = allocate<T, 2>({a.rows(), a.cols()}, Lifetime::brief);
    add<T>(a, b, out);
    return out;
  }

  template <std::floating_point T>
  void broadcast_add(const DeviceTensor& a, const DeviceTensor& row, DeviceTensor& out) {
    kernels_.each_row("broadcast_add", dtype_of<T>, out, a, row.buffer);
  }

  template <std::floating_point T>
  void sum_rows(const DeviceTensor& a, DeviceTensor& out) {
    kernels_.each_row("sum_rows", dtype_of<T>, out, a);
  }

  template <std::floating_point T>
  void sum_cols(const DeviceTensor& a, DeviceTensor& out) {
    kernels_.sum_cols(dtype_of<T>, a, out);
  }

  template <std::floating_point T>
  void softmax(const DeviceTensor& a, DeviceTensor& out) {
    kernels_.each_row("softmax", dtype_of<T>, out, a);
  }

  template <std::floating_point T>
  void matvec(const DeviceTensor& a, const DeviceTensor& x, DeviceTensor& out) {
    kernels_.each_row("matvec", dtype_of<T>, out, a, x.buffer);
  }

  template <std::floating_point T>
  void max_pool2d(const DeviceTensor& a, Window window, DeviceTensor& out) {
    kernels_.pool("max_pool", dtype_of<T>, a, window, out);
  }

  template <std::floating_point T>
  void avg_pool2d(const DeviceTensor& a, Window window, DeviceTensor& out) {
    kernels_.pool("avg_pool", dtype_of<T>, a, window, out);
  }

 private:
  KernelSet kernels_;
  cl_ulong seed_;
  cl_ulong random_calls_ = 0;
};

}  // namespace tensorbench::opencl
