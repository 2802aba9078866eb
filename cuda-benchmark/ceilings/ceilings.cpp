#include "ceilings/ceilings.hpp"

#include <algorithm>
#include <bit>
#include <iostream>

#include "adapters/timer.hpp"
#include "kernels/kernels.hpp"
#include "kernels/probes.hpp"
#include "runtime/throttling.hpp"
#include "vendor/blas.hpp"

namespace tensorbench::gpu {
namespace {

constexpr std::int64_t mebibyte = std::int64_t{1} << 20;

/// A ceiling is the best that the device can do, so this takes the least of several times. The
/// first call may load code, and is not charged to the budget.
double least_ns(const TimeWork& time_ns, double budget_ns, const std::function<void()>& enqueue) {
  double least = time_ns(enqueue);
  double spent_ns = 0;
  for (int sample = 0; sample < 2 || (spent_ns < budget_ns && sample < 20); ++sample) {
    const double ns = time_ns(enqueue);
    least = std::min(least, ns);
    spent_ns += ns;
  }
  return least;
}

/// The largest working set that leaves room for whatever else uses the device.
std::int64_t affordable_bytes() {
  return static_cast<std::int64_t>(
      std::bit_floor(static_cast<std::uint64_t>(*device().description.memory_bytes / 4)));
}

template <class T>
double fma_rate(const TimeWork& time_ns, int rounds) {
  Buffer<T> out(1);
  double flops = 0;
  const double ns =
      least_ns(time_ns, 50e6, [&] { flops = kernels::multiply_add(out.data(), T{0.5}, rounds); });
  return flops / ns * 1e9;
}

/// Each generation's tensor cores need other instructions to reach their peak, and cuBLAS has them
/// all. Zeros draw the least power, so the clock stays higher than on any real input.
double gemm_rate(const TimeWork& time_ns, Blas& blas, DType dtype) {
  double rate = 0;
  for (std::int64_t side = 1024; side <= 8192; side *= 2) {
    const std::int64_t bytes = side * side * static_cast<std::int64_t>(info(dtype).bytes);
    if (2 * bytes > affordable_bytes()) {
      break;
    }
    Buffer<std::byte> in(bytes);
    Buffer<std::byte> out(bytes);
    fill_bytes(in.data(), 0, bytes);
    const double ns = least_ns(time_ns, 8e6, [&] {
      blas.gemm(dtype, {side, side, side}, in.data(), in.data(), out.data());
    });
    rate = std::max(rate, 2 * static_cast<double>(side * side * side) / ns * 1e9);
    if (ns > 2e6) {
      break;  // The next size takes eight times as long.
    }
  }
  return rate;
}

}  // namespace

std::vector<CeilingSample> arithmetic_ceilings(const TimeWork& time_ns) {
  const double f32_rate = fma_rate<float>(time_ns, 2048);
  const double f64_rate = fma_rate<double>(time_ns, 128);  // Most GPUs do it at 1/32 or 1/64.

  std::vector<CeilingSample> samples;
  const auto add = [&](const char* name, double without_tensor_cores, Blas& blas, DType dtype) {
    samples.push_back({device().description.name, "fma", name, std::nullopt,
                       std::max(without_tensor_cores, gemm_rate(time_ns, blas, dtype))});
  };
  Blas blas;
  add("f32", f32_rate, blas, DType::f32);
  add("f64", f64_rate, blas, DType::f64);
  add("f16", f32_rate, blas, DType::f16);
  if (device().compute_capability >= 80) {
    add("bf16", f32_rate, blas, DType::bf16);
    Blas tf32_blas(/*tf32=*/true);
    add("tf32", f32_rate, tf32_blas, DType::f32);
  }
  return samples;
}

std::vector<CeilingSample> bandwidth_ceilings(const TimeWork& time_ns) {
  const std::int64_t largest = std::min(1024 * mebibyte, affordable_bytes());
  Buffer<std::byte> memory(largest);
  // Full-entropy data, as the cases have.
  kernels::fill_uniform(reinterpret_cast<float*>(memory.data()), largest / 4, 1, 0);
  Buffer<unsigned> found(1);

  std::vector<CeilingSample> samples;
  const auto add = [&](const char* kind, std::int64_t working_set, double bytes_per_ns) {
    samples.push_back({device().description.name, kind, "", working_set, bytes_per_ns * 1e9});
  };
  const auto rate = [&](std::int64_t moved_bytes, const std::function<void()>& enqueue) {
    return static_cast<double>(moved_bytes) / least_ns(time_ns, 4e6, enqueue);
  };
  for (std::int64_t bytes = mebibyte; bytes <= largest; bytes *= 2) {
    // Every launch moves as much as the largest set holds, so that its fixed cost is negligible.
    add("read", bytes,
        rate(largest, [&] { kernels::sweep_read(memory.data(), bytes, largest, found.data()); }));

    const std::int64_t half = bytes / 2;
    std::byte* to = memory.data() + half;
    const double by_kernel =
        rate(largest, [&] { kernels::sweep_copy(memory.data(), to, half, largest / 2); });
    const double by_driver = rate(bytes, [&] {
      check(cudaMemcpyAsync(to, memory.data(), half, cudaMemcpyDeviceToDevice, stream()),
            "cudaMemcpyAsync");
    });
    add("copy", bytes, std::max(by_kernel, by_driver));
  }
  return samples;
}

std::vector<Probe> ceiling_probes() {
  const auto probe = [](const char* name, decltype(&arithmetic_ceilings) measure) {
    return Probe{name, [measure] {
                   Timer timer;
                   Findings findings;
                   findings.ceilings =
                       measure([&](const auto& work) { return timer.time_ns(work); });
                   if (const auto warning = throttling_warning()) {
                     std::cerr << "warning: under load, " << *warning << '\n';
                   }
                   return findings;
                 }};
  };
  return {probe("ceilings/fma", arithmetic_ceilings),
          probe("ceilings/bandwidth", bandwidth_ceilings)};
}

}  // namespace tensorbench::gpu
