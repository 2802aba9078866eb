// How long a run will take: a model beforehand, and the run's own pace once there is one.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "run/ledger.hpp"

namespace tensorbench::driver {

/// The seconds that one case or probe should take in one round, on an ordinary CPU.
double expected_seconds(const std::string& name, Profile profile, const Step& step);

class Forecast {
 public:
  Forecast(const Manifest& manifest, const Ledger& ledger);

  /// `index` is the step's place in the schedule.
  void begin_step(std::size_t index);
  /// `seconds` have passed since the item before it, or since the step began.
  void finish_item(const std::string& name, double seconds);
  /// At least one.
  [[nodiscard]] double seconds_left() const;

 private:
  struct Pace {
    double expected_s = 0;
    double taken_s = 0;
  };
  using Items = std::map<std::string, double>;  ///< The model's seconds, by name.

  const Ledger& ledger_;
  std::vector<Step> steps_;
  std::vector<Items> work_;  ///< What each step has left.
  std::size_t current_ = 0;
  std::map<std::pair<std::string, int>, Pace> paces_;  ///< By library and threads.
};

}  // namespace tensorbench::driver
