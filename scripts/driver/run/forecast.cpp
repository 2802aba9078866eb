#include "run/forecast.hpp"

#include <algorithm>
#include <array>

#include "operations/selection.hpp"

namespace tensorbench::driver {
namespace {

// Rough by nature. The pace of the run corrects them within its first round.
constexpr std::array<double, 3> sampling_s{0.01, 0.02, 0.05};  // By profile.
constexpr double flops_per_thread_s = 20e9;
constexpr double bytes_per_s = 5e9;
constexpr double checked_bytes_per_s = 1e9;  // Making inputs and judging the output.
constexpr double least_calls = 4;
constexpr double probe_s = 1;
/// The model counts for this many seconds of evidence, so one slow start does not swing it.
constexpr double model_weight_s = 5;

}  // namespace

double expected_seconds(const std::string& name, Profile profile, const Step& step) {
  const auto named = parse_case_name(name);
  if (!named) {
    return probe_s;
  }
  if (step.program != nullptr && step.program->unsupported.contains(name)) {
    return 0;
  }
  const Task& task = named->task;
  const Work work = work_of(make_problem(*task.operation, task.shape), task.dtype);
  const auto bytes = static_cast<double>(work.bytes());
  const double call_s = work.flops / (flops_per_thread_s * step.threads) + bytes / bytes_per_s;
  const double once_s = bytes / checked_bytes_per_s + call_s;
  return std::max(sampling_s.at(static_cast<std::size_t>(profile)), least_calls * call_s) +
         (step.round == 1 ? 2 : 1) * once_s;
}

Forecast::Forecast(const Manifest& manifest, const Ledger& ledger)
    : ledger_(ledger), steps_(schedule(manifest)) {
  const Profile profile = parse_profile(manifest.header.settings.profile);
  for (const Step& step : steps_) {
    Items& items = work_.emplace_back();
    for (const std::string& name : ledger.pending(step)) {
      items[name] = expected_seconds(name, profile, step);
    }
  }
}

void Forecast::begin_step(std::size_t index) {
  // What the last step gave up on is not run in its later rounds either.
  for (std::size_t later = index; later < steps_.size(); ++later) {
    if (steps_[later].program == steps_[current_].program) {
      Items left;
      for (const std::string& name : ledger_.pending(steps_[later])) {
        left[name] = work_[later][name];
      }
      work_[later] = std::move(left);
    }
  }
  // The first round compiles kernels and fills caches, so the second is a better guide.
  if (steps_[index].round == 2) {
    Pace& pace = paces_[{steps_[index].library(), steps_[index].threads}];
    pace = {pace.expected_s / 4, pace.taken_s / 4};
  }
  current_ = index;
}

void Forecast::finish_item(const std::string& name, double seconds) {
  Pace& pace = paces_[{steps_[current_].library(), steps_[current_].threads}];
  pace.expected_s += work_[current_][name];
  pace.taken_s += seconds;
  work_[current_].erase(name);
}

double Forecast::seconds_left() const {
  double left_s = 0;
  for (std::size_t index = current_; index < steps_.size(); ++index) {
    const auto found = paces_.find({steps_[index].library(), steps_[index].threads});
    const Pace pace = found == paces_.end() ? Pace{} : found->second;
    const double scale = (pace.taken_s + model_weight_s) / (pace.expected_s + model_weight_s);
    for (const auto& [name, seconds] : work_[index]) {
      left_s += scale * seconds;
    }
  }
  return std::max(left_s, 1.0);
}

}  // namespace tensorbench::driver
