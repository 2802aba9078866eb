// What a benchmark program tells the driver: its description and its records.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "results/results.hpp"

namespace tensorbench::driver {

inline constexpr int program_protocol = 1;

/// By operation, then type: nothing if it runs, else the reason.
using Support = std::map<std::string, std::map<std::string, std::optional<std::string>>>;

struct ProgramDescription {
  LibraryInfo library;
  std::vector<Device> devices;
  std::map<std::string, Support> support;  ///< By variant.
  std::vector<std::string> cases;
  std::vector<std::string> probes;
};

/// Throws UsageError.
ProgramDescription parse_description(std::string_view text);

bool supports(const ProgramDescription& description, const std::string& variant,
              std::string_view op, std::string_view dtype);

/// One line of a program's records. `event` says which of the other fields it has.
struct Record {
  std::string event;
  std::string name;
  std::string reason;
  Result result;  ///< With one round of samples, and no library.
  CeilingSample ceiling;
  CallResult call;
};

/// Throws UsageError.
Record parse_record(std::string_view line);

/// Lines in the programs' own form, with their newline, for what the driver records itself.
std::string ceiling_record(const CeilingSample& sample);
std::string event_record(const std::string& event, const std::string& name,
                         const std::string& reason = {});

}  // namespace tensorbench::driver
