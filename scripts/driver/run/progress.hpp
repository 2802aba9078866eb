// The progress of a run, on standard error: one live line on a terminal, else plain lines.
#pragma once

#include <chrono>
#include <string>

#include "run/forecast.hpp"

namespace tensorbench::driver {

class Progress {
 public:
  /// Says what the run is and how long it should take.
  Progress(const Manifest& manifest, const Ledger& ledger);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// `index` is the step's place in the schedule.
  void begin_step(std::size_t index, const Step& step);
  void begin_item(const std::string& name);
  void finish_item(const std::string& name);
  void refresh();
  /// A line that stays.
  void note(const std::string& text);
  /// The same, for a case or probe of the current step.
  void note_trouble(Status status, const std::string& name, const std::string& reason);

 private:
  using Clock = std::chrono::steady_clock;

  void show();
  void erase_line() const;

  const RunSettings& settings_;
  Forecast forecast_;
  bool live_;
  std::string library_;
  std::string step_;
  std::string item_;
  Clock::time_point item_began_;
  Clock::time_point shown_;
};

}  // namespace tensorbench::driver
