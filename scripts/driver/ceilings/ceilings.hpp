// What the hardware can do, and how near each result comes. docs/ceilings.md gives the model.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "results/results.hpp"

namespace tensorbench::driver {

/// Peak FMA rates, and bandwidths from L1 to main memory, with `threads` working at once. Takes
/// about a second, or half that in the quick profile.
std::vector<CeilingSample> measure_cpu_ceilings(int threads, Profile profile);

/// The ceilings that hold for one place of work. It refers to the results that it was made from.
class Limits {
 public:
  /// An empty `device` is the host CPU.
  Limits(const Results& results, const std::optional<Device>& device, std::optional<int> threads);
  /// For the device and the thread count of `result`.
  Limits(const Results& results, const Result& result);

  /// For `kind` "read", "copy" or "add". It never rises with the working set.
  [[nodiscard]] std::optional<double> bytes_per_second(std::string_view kind,
                                                       double working_set_bytes) const;

  /// `dtype` is an element type, or "tf32".
  [[nodiscard]] std::optional<double> flops_per_second(std::string_view dtype) const;

  /// The least time that the result's FLOPs and bytes allow; nothing if that is not known.
  [[nodiscard]] std::optional<double> least_time_ns(const Result& result) const;

 private:
  [[nodiscard]] std::optional<double> least_memory_time_s(const Result& result) const;

  std::vector<const Ceiling*> host_;
  std::vector<const Ceiling*> device_;
  bool on_cpu_;
  bool cold_cache_;
};

/// A result this many times faster than its ceiling is suspect. A virtual machine's bandwidth can
/// change by half when its cores are moved, while work that is left undone shows as tenfold or
/// more.
inline constexpr double suspect_fraction = 2;

/// Fills in every result's `ceiling_fraction` and `suspect`.
void apply_ceilings(Results& results);

}  // namespace tensorbench::driver
