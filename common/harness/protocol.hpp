// What a program tells the driver: its description and its records. See docs/architecture.md.
#pragma once

#include <fstream>
#include <string>
#include <tensorbench/library.hpp>
#include <vector>

#include "harness/measurement.hpp"

namespace tensorbench {

/// A library as it was found on this machine.
struct OpenLibrary {
  std::string name;
  std::optional<std::string> unavailable;  ///< The reason, if it has no toolkit or device.
  std::vector<OpenVariant> variants;
  std::vector<Probe> probes;
  std::vector<std::string> warnings;
};

void write_description(const std::string& path, const OpenLibrary& library,
                       const std::vector<Device>& devices, const std::vector<Task>& tasks);

/// Appends one line of JSON for each event. Does nothing if `path` is empty.
class Recorder {
 public:
  explicit Recorder(std::string path);

  void begin(const std::string& name);
  void end(const std::string& name);
  void result(const Case& measured, int threads, const Measurement& measurement);
  void findings(const std::string& library, const Findings& findings);
  void error(const std::string& name, const std::string& reason);

 private:
  void append(const std::string& line);

  std::string path_;
  std::ofstream file_;
};

}  // namespace tensorbench
