#include "ab/command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ab/cpu_pin.hpp"
#include "ab/lineup.hpp"
#include "compare/command.hpp"
#include "compare/views.hpp"
#include "run/interrupt.hpp"
#include "run/machine_lock.hpp"
#include "run/planning.hpp"
#include "run/programs.hpp"
#include "run/run_command.hpp"
#include "support/files.hpp"
#include "support/stopwatch.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace tensorbench::driver {
namespace {

void run_bout(Bout& bout, const ContestRules& rules, double timeout_s,
              const std::filesystem::path& logs) {
  const std::string title = bout.library + ", " + counted(bout.threads, "thread");
  print_error(wrapped("", title + ": " + counted(bout.entrants.size(), "case")));
  const auto start_pair = [&](std::size_t pair) {
    const CpuPin pin(bout.threads, pair);
    BothSides<std::unique_ptr<Responder>> sides;
    // Which side starts first changes every second pair, so that it does not go with the CPUs.
    for (const std::size_t side : {pair / 2 % 2, 1 - pair / 2 % 2}) {
      const auto log = logs / fmt::format("{}-{}.log", bout.library, side_names[side]);
      sides[side] = std::make_unique<Server>(bout.programs[side], bout.arguments, log, timeout_s);
    }
    return sides;
  };
  const auto on_progress = [&title, since = Stopwatch()](std::size_t pair,
                                                         std::size_t open) mutable {
    if (since.ns() > 10e9) {
      since = Stopwatch();
      print_error(wrapped(
          "", fmt::format("{}: process pair {}, {} open", title, pair + 1, counted(open, "case"))));
    }
  };
  run_contest(bout.entrants, rules, {start_pair, on_progress});
}

}  // namespace

int ab_command(const AbOptions& options) {
  const CheckedFilters checked = check_filters(options.filters);
  Comparison comparison{"ab", options.baseline, options.candidate,
                        parse_threshold(options.threshold)};
  ContestRules rules{.threshold = comparison.threshold_percent / 100,
                     .budget_s = parse_positive_number(options.budget, "--budget"),
                     .cases = 0,
                     .seed = checked.seed,
                     .cold_cache = checked.cache == "cold"};
  const double timeout_s = parse_positive_number(options.timeout, "--timeout");
  if (options.baseline.empty() || options.candidate.empty()) {
    throw UsageError("--baseline and --candidate must each name a build tree");
  }
  if (checked.plan.tasks.empty()) {
    throw UsageError("ab compares tensor operations, and these filters select none");
  }
  require_new_or_empty_folder(options.out);
  const BothSides<std::filesystem::path> trees{find_tree(options.baseline),
                                               find_tree(options.candidate)};

  const MachineLock lock;
  std::vector<Bout> bouts = line_up(trees, options.filters, comparison);
  for (const Bout& bout : bouts) {
    rules.cases += bout.entrants.size();
  }
  if (rules.cases > 0) {
    comparison.significance =
        DecisionRule{rules.threshold, rules.cases, looks_at_pairs.size()}.significance();
  }
  const auto folder =
      options.out.empty() ? default_folder("ab-" + utc_now()) : std::filesystem::path(options.out);
  require_new_or_empty_folder(folder);
  make_folder(folder / "logs");

  catch_interrupts();
  bool candidate_faulty = false;
  for (Bout& bout : bouts) {
    run_bout(bout, rules, timeout_s, folder / "logs");
    for (Entrant& entrant : bout.entrants) {
      const auto& [before, after] = entrant.standings;
      candidate_faulty = candidate_faulty || after.faulty();
      if (!before.status || before.ran() || after.ran()) {
        comparison.cases.push_back(std::move(entrant.compared));
      } else if (after.status == Status::skipped) {
        comparison.notes.push_back(compared_name(entrant.compared) +
                                   " is skipped: " + after.reason);
      }
    }
  }
  comparison.partial = interrupted() != 0;
  const int status = publish_comparison(comparison, folder);
  if (comparison.partial) {
    return interrupted_status();
  }
  if (status != 0 || candidate_faulty) {
    print_error(status == 0 ? "tensorbench: the candidate has wrong or failed cases\n" : "");
    return 1;
  }
  if (std::ranges::none_of(comparison.cases,
                           [](const ComparedCase& one) { return one.ratio.has_value(); })) {
    throw UsageError("the two trees have no case in common that both can run");
  }
  return 0;
}

}  // namespace tensorbench::driver
