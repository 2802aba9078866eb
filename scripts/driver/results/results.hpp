// A run's results, as results.json stores them. Every view reads this and nothing else.
// What is unknown is empty here and null in the file.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tensorbench/description.hpp>
#include <tensorbench/records.hpp>
#include <tensorbench/shape.hpp>
#include <vector>

namespace tensorbench::driver {

inline constexpr int results_format = 1;

using Details = std::map<std::string, std::string>;

struct Machine {
  std::string cpu;
  std::string architecture;
  std::string os;
  std::optional<int> logical_cpus;
  std::optional<int> usable_cpus;  ///< After affinity and container quotas.
  std::optional<std::int64_t> memory_bytes;
  std::map<std::string, std::int64_t> cache_bytes;  ///< By name: "L1d", "L2", "L3".
  std::string governor;
  std::optional<double> load_average;  ///< When the run began.
};

struct RunSettings {
  std::string label;
  std::string started;  ///< ISO 8601, UTC.
  std::string version;  ///< Of this suite.
  std::string commit;
  std::vector<std::string> command;  ///< The arguments that repeat the run.
  std::string profile;
  std::vector<int> threads;
  std::optional<int> rounds;
  std::optional<std::uint64_t> seed;
  std::string cache;  ///< "warm" or "cold".
  std::optional<double> duration_s;
  bool partial = false;  ///< Stopped before its end.
};

/// The adapter's lines for one operation.
struct Source {
  std::string file;
  int line = 0;
  std::string text;
};

struct VariantInfo {
  std::string name;
  std::string version;
  std::string summary;
  std::optional<Device> device;  ///< Empty for a library that works in host memory.
  Details details;
  std::map<std::string, Source> sources;  ///< By operation.
};

struct LibraryInfo {
  std::string name;
  std::string version;
  Status status = Status::ok;  ///< ok, skipped or failed.
  std::string reason;
  Details build;  ///< "compiler", "flags", "build_type", "simd", "catch2".
  std::vector<std::string> warnings;
  std::vector<VariantInfo> variants;
};

/// One limit of the hardware over all rounds. The fields are those of CeilingSample.
struct Ceiling {
  std::string device;
  std::string kind;
  std::string dtype;
  std::optional<std::int64_t> working_set_bytes;
  int threads = 0;
  double per_second = 0;       ///< The best round.
  std::vector<double> rounds;  ///< Each round's own figure.
};

struct Result {
  std::string library;
  std::string variant;
  std::string op;
  std::string dtype;
  Shape shape;
  std::optional<int> threads;
  Status status = Status::ok;
  std::string reason;
  std::optional<double> median_ns;
  std::optional<double> mean_ns;
  std::optional<double> stddev_ns;
  std::optional<double> ci_low_ns;
  std::optional<double> ci_high_ns;
  std::optional<std::int64_t> elements;
  std::optional<double> flops;
  std::optional<std::int64_t> bytes;
  std::optional<std::int64_t> bytes_written;  ///< The part of `bytes` that is output.
  std::optional<double> rel_error;
  std::string accumulator;
  std::optional<double> ceiling_fraction;
  bool suspect = false;  ///< Faster than the hardware allows.
  std::optional<std::int64_t> peak_bytes;
  std::optional<double> allocations;  ///< Per call.
  std::optional<std::int64_t> workspace_bytes;
  std::optional<double> device_ns;          ///< From device events.
  std::optional<double> cpu_per_wall;       ///< The cores really used.
  std::optional<std::int64_t> iterations;   ///< Calls in a sample.
  std::vector<std::vector<double>> rounds;  ///< Each round's samples, in ns a call.
};

struct Results {
  Machine machine;
  RunSettings settings;
  std::vector<std::string> warnings;  ///< About the run as a whole.
  std::vector<LibraryInfo> libraries;
  std::vector<Ceiling> ceilings;
  std::vector<Result> results;
  std::vector<CallResult> calls;
};

}  // namespace tensorbench::driver
