// Measures how often `tensorbench ab` and `compare` are right on this machine, by running them as
// a user would on programs whose slowdown is known. Prints the tables of docs/regressions.md.
#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "calibration/laboratory.hpp"
#include "calibration/placement.hpp"
#include "operations/selection.hpp"
#include "run/filters.hpp"
#include "run/process.hpp"
#include "statistics/decision.hpp"
#include "statistics/summary.hpp"
#include "support/terminal.hpp"
#include "support/units.hpp"

namespace tensorbench::driver {
namespace {

struct Trial {
  std::string name;
  std::string title;
  std::string target;
  int extra_percent = 0;
  bool live = true;  ///< `ab`, not `compare`.
  std::vector<std::string> options = {};
  bool busy = false;
};

std::vector<Trial> all_trials() {
  return {
      {"ab-same", "`ab`, identical builds", "at most 1% flagged"},
      {"ab-busy",
       "`ab --budget 1`, identical builds, beside a busy process",
       "at most 1% flagged",
       0,
       true,
       {"--budget", "1"},
       true},
      {"ab-10", "`ab --threshold 5`, 10% more work", "90% found", 10},
      {"ab-5",
       "`ab --threshold 2 --threads 1`, 5% more work",
       "80% found",
       5,
       true,
       {"--threshold", "2", "--threads", "1"}},
      {"compare-same", "`compare`, identical builds", "at most 1% flagged", 0, false},
      {"compare-2x", "`compare`, twice the work", "95% found", 100, false},
  };
}

std::vector<Outcome> run_trial(Laboratory& laboratory, const Trial& trial, std::size_t verdicts) {
  std::optional<Process> busy;
  if (trial.busy) {
    busy.emplace(ProcessOptions{{"/bin/sh", "-c", "while :; do :; done"}});
  }
  std::vector<Outcome> outcomes;
  for (int repeat = 0; outcomes.size() < verdicts; ++repeat) {
    print_error(fmt::format("{}: {} of {} verdicts\n", trial.name, outcomes.size(), verdicts));
    const std::vector<Outcome> more = trial.live ? laboratory.ab(trial.extra_percent, trial.options)
                                                 : laboratory.compare(trial.extra_percent, repeat);
    outcomes.insert(outcomes.end(), more.begin(), more.end());
  }
  return outcomes;
}

std::vector<std::string> trial_row(const Trial& trial, const std::vector<Outcome>& outcomes) {
  const auto share = [&](const std::function<bool(const Outcome&)>& counts) {
    const auto count = std::ranges::count_if(outcomes, counts);
    return fmt::format("{:.1f}%",
                       100 * static_cast<double>(count) / static_cast<double>(outcomes.size()));
  };
  std::vector<double> ratios;
  std::vector<double> seconds;
  for (const Outcome& outcome : outcomes) {
    ratios.push_back(outcome.ratio);
    if (trial.live && outcome.baseline_ns < 10e6) {
      seconds.push_back(outcome.seconds);
    }
  }
  const auto slower = [](const Outcome& outcome) { return outcome.verdict == "slower"; };
  std::string measured = share(slower) + " found";
  if (trial.extra_percent == 0) {
    measured = share([&](const Outcome& one) { return slower(one) || one.verdict == "faster"; }) +
               " flagged";
  } else if (!trial.live) {
    // Here every case is slower. One alone in a whole standard run needs more evidence.
    const double significance = DecisionRule{.cases = 700}.significance();
    measured += fmt::format(" ({} if it were the only one of 700)", share([&](const Outcome& one) {
                              return slower(one) && one.p_value < significance;
                            }));
  }
  return {trial.title,
          trial.target,
          measured,
          std::to_string(outcomes.size()),
          share([](const Outcome& one) { return one.verdict == "inconclusive"; }),
          fmt::format("{:.3f}", median(ratios)),
          seconds.empty() ? "" : fmt::format("{:.2f} s", median(seconds))};
}

/// The titles are Markdown already, so they are not escaped.
void print_row(const std::vector<std::string>& cells) {
  print_out("| " + join(cells, " | ") + " |\n");
}

int calibrate(const std::vector<std::string>& words) {
  const std::vector<Trial> trials = all_trials();
  std::vector<std::string> names(trials.size());
  std::ranges::transform(trials, names.begin(), &Trial::name);
  names.emplace_back("placement");

  std::vector<std::size_t> chosen;
  std::size_t verdicts = 200;
  std::filesystem::path keep;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "--verdicts" && word + 1 != words.end()) {
      verdicts = parse_whole_number(*++word, "--verdicts", 1, 1'000'000);
    } else if (*word == "--out" && word + 1 != words.end()) {
      keep = *++word;
    } else {
      chosen.push_back(parse_choice(*word, names, "row"));
    }
  }
  const auto wanted = [&](std::size_t row) {
    return chosen.empty() || std::ranges::find(chosen, row) != chosen.end();
  };

  Laboratory laboratory(keep);
  TextRows rows;
  for (std::size_t row = 0; row < trials.size(); ++row) {
    if (wanted(row)) {
      rows.push_back(trial_row(trials[row], run_trial(laboratory, trials[row], verdicts)));
      print_error(join(rows.back(), " | ") + '\n');
    }
  }
  if (!rows.empty()) {
    print_row({"Trial", "Target", "Measured", "Verdicts", "Inconclusive", "Median ratio",
               "Median time a case"});
    print_out("|---|---|---|--:|--:|--:|--:|\n");
    std::ranges::for_each(rows, print_row);
  }
  if (wanted(trials.size())) {
    print_out('\n' + markdown_table(placement_table(), "lr"));
  }
  return 0;
}

}  // namespace
}  // namespace tensorbench::driver

int main(int argc, char** argv) {
  try {
    return tensorbench::driver::calibrate({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    tensorbench::driver::print_error(fmt::format("calibrate: {}\n", error.what()));
    return 2;
  }
}
