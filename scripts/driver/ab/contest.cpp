#include "ab/contest.hpp"

#include <algorithm>
#include <cmath>

#include "run/interrupt.hpp"
#include "statistics/summary.hpp"
#include "support/stopwatch.hpp"

namespace tensorbench::driver {
namespace {

/// An entrant while its verdict is open.
class OpenCase {
 public:
  OpenCase(Entrant& entrant, const ContestRules& rules) : entrant_(&entrant), rules_(&rules) {
    entrant.compared.reason = "interrupted before a verdict";
  }

  [[nodiscard]] bool settled() const { return settled_; }

  /// The reference can cost more than the timing, so only the pairs that may be a case's last are
  /// verified, and the first.
  [[nodiscard]] VisitPlan next_visit() const {
    const Scrutiny scrutiny = log_ratios_.empty() ? Scrutiny::exact_too
                              : next_is_look()    ? Scrutiny::timed_output
                                                  : Scrutiny::none;
    return {entrant_->name, scrutiny, rules_->cold_cache};
  }

  void add(const Visit& visit, double seconds) {
    const bool look = next_is_look();
    const bool last = out_of_time() || log_ratios_.size() + 1 == looks_at_pairs.back();
    ComparedCase& compared = entrant_->compared;
    compared.seconds = compared.seconds.value_or(0) + seconds;
    entrant_->standings = visit.standings;
    if (!visit.ok()) {
      compared.ratio = compared.ci_low = compared.ci_high = compared.p_value = std::nullopt;
      compared.baseline_ns = compared.candidate_ns = std::nullopt;
      compared.pair_ratios.clear();
      judge_standings(compared, visit.standings[0], visit.standings[1]);
      settled_ = true;
      return;
    }
    log_ratios_.push_back(visit.log_ratio);
    compared.pair_ratios.push_back(std::exp(visit.log_ratio));
    call_ns_[0].push_back(visit.call_ns[0]);
    call_ns_[1].push_back(visit.call_ns[1]);
    if (look) {
      take_look(last);
    }
  }

 private:
  [[nodiscard]] bool out_of_time() const {
    return log_ratios_.size() + 1 >= looks_at_pairs.front() &&
           entrant_->compared.seconds.value_or(0) >= rules_->budget_s;
  }

  [[nodiscard]] bool next_is_look() const {
    return is_look(log_ratios_.size() + 1) || out_of_time();
  }

  void take_look(bool last) {
    ComparedCase& compared = entrant_->compared;
    compared.adopt(decide_on_pairs(log_ratios_, rules_->threshold, rules_->cases));
    compared.baseline_ns = median(call_ns_[0]);
    compared.candidate_ns = median(call_ns_[1]);
    settled_ = last || compared.change != Change::inconclusive;
    if (compared.change != Change::inconclusive) {
      compared.reason.clear();
    } else if (log_ratios_.size() == looks_at_pairs.back()) {
      compared.reason =
          "open after the most pairs allowed: the change is near the threshold, or the machine is "
          "too noisy";
    } else if (last) {
      compared.reason = "open when its time ran out: raise --budget, or select fewer cases";
    }
  }

  Entrant* entrant_;
  const ContestRules* rules_;
  std::vector<double> log_ratios_;
  BothSides<std::vector<double>> call_ns_;
  bool settled_ = false;
};

}  // namespace

void run_contest(std::span<Entrant> entrants, const ContestRules& rules,
                 const ContestHooks& hooks) {
  std::mt19937_64 random(rules.seed);
  std::vector<OpenCase> open;
  for (Entrant& entrant : entrants) {
    open.emplace_back(entrant, rules);
  }
  for (std::size_t pair = 0; !open.empty(); ++pair) {
    // What ran before a case shapes the heap that it gets.
    std::shuffle(open.begin(), open.end(), random);
    std::size_t still_open = open.size();
    BothSides<std::unique_ptr<Responder>> sides;
    for (OpenCase& current : open) {
      const Stopwatch stopwatch;
      if (!sides[0]) {
        sides = hooks.start_pair(pair);
      }
      const Visit visit =
          visit_case({sides[0].get(), sides[1].get()}, current.next_visit(), random);
      if (interrupted() != 0) {
        return;
      }
      current.add(visit, stopwatch.ns() / 1e9);
      if (std::ranges::any_of(visit.standings, &Standing::faulty)) {
        sides = {};  // A process that went wrong may spoil the next case, if it lives at all.
      }
      still_open -= current.settled() ? 1 : 0;
      if (hooks.on_progress) {
        hooks.on_progress(pair, still_open);
      }
    }
    std::erase_if(open, [](const OpenCase& current) { return current.settled(); });
  }
}

}  // namespace tensorbench::driver
