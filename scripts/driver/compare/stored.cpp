#include "compare/stored.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "calls/lookup.hpp"
#include "compare/drift.hpp"
#include "compare/matching.hpp"
#include "compare/standing.hpp"
#include "report/model/setups.hpp"
#include "results/aggregate.hpp"
#include "results/names.hpp"
#include "statistics/changes.hpp"
#include "statistics/moderation.hpp"
#include "statistics/summary.hpp"

namespace tensorbench::driver {
namespace {

// Rounds that agree more closely than this do so by luck, or by the grain of the clock.
constexpr double least_standard_error = 1e-3;

/// Another project's benchmarks become cases that have only a name.
Results with_foreign_cases(const Input& input) {
  Results results = input.results;
  for (const XmlBenchmark& benchmark : input.foreign) {
    Result& result = results.results.emplace_back();
    result.op = benchmark.full_name();
    result.status = benchmark.status;
    result.reason = benchmark.reason;
    if (benchmark.mean) {
      result.mean_ns = benchmark.mean->value_ns;
    }
  }
  return results;
}

/// A library that failed to build or to start has no results, but its cases are broken.
Standing standing_in(const Results& results, const Result* result, const std::string& library) {
  if (result != nullptr) {
    return {result->status, result->reason};
  }
  const LibraryInfo* info = find_library(results, library);
  return info != nullptr && info->status != Status::ok ? Standing{info->status, info->reason}
                                                       : Standing{};
}

ComparedCase identified(const Result& result) {
  ComparedCase compared;
  compared.library = result.library;
  compared.variant = result.variant;
  compared.op = result.op;
  compared.dtype = result.dtype;
  compared.shape = result.shape;
  compared.threads = result.threads;
  return compared;
}

/// A median on one side and a mean on the other would differ by the skew alone.
void set_times(ComparedCase& compared, const Match& match) {
  const bool alike =
      match.baseline->median_ns.has_value() == match.candidate->median_ns.has_value();
  const auto time_of = [&](const Result& result) {
    return alike || !result.mean_ns ? typical_ns(result) : result.mean_ns;
  };
  compared.baseline_ns = time_of(*match.baseline);
  compared.candidate_ns = time_of(*match.candidate);
  if (compared.baseline_ns > 0.0 && compared.candidate_ns > 0.0) {
    compared.ratio = *compared.candidate_ns / *compared.baseline_ns;
  }
}

/// Also sets the case's times to the geometric means that the change is the ratio of.
std::optional<Estimate> change_over_rounds(const Match& match, ComparedCase& compared) {
  const std::vector<double> before = logs(round_medians(*match.baseline));
  const std::vector<double> after = logs(round_medians(*match.candidate));
  if (before.size() < 2 || after.size() < 2) {
    return std::nullopt;
  }
  compared.baseline_ns = std::exp(mean(before));
  compared.candidate_ns = std::exp(mean(after));
  Estimate change = change_of_mean(before, after);
  change.standard_error = std::max(change.standard_error, least_standard_error);
  return change;
}

std::string device_of(const Results& results, const ComparedCase& compared) {
  const VariantInfo* variant = find_variant(results, compared.library, compared.variant);
  return variant != nullptr && variant->device ? variant->device->name : "";
}

/// A device's ceilings are measured through its driver, so a slower driver would pass for drift.
bool same_platform(const Results& baseline, const Results& candidate,
                   const ComparedCase& compared) {
  const VariantInfo* before = find_variant(baseline, compared.library, compared.variant);
  const VariantInfo* after = find_variant(candidate, compared.library, compared.variant);
  return before == nullptr || after == nullptr || !before->device || !after->device ||
         before->device->platform == after->device->platform;
}

std::string advice(const Estimate& change, const DecisionRule& rule, Interval drift) {
  if (decide(change, rule).change != decide(change, rule, drift).change) {
    return "the machine drifted too much to tell: use `tensorbench ab`";
  }
  return "too noisy to tell: use more --rounds, or `tensorbench ab`";
}

struct TimedCase {
  std::size_t position = 0;  ///< In the comparison.
  Interval drift;
};

void judge_changes(Comparison& comparison, std::vector<Estimate>& changes,
                   const std::vector<TimedCase>& timed) {
  DecisionRule rule{comparison.threshold_percent / 100, changes.size()};
  const NoisePrior prior = fit_noise_prior(changes);
  std::vector<double> p_values(changes.size());
  for (std::size_t index = 0; index < changes.size(); ++index) {
    changes[index] = moderated(changes[index], prior);
    p_values[index] = decide(changes[index], rule, timed[index].drift).p_value;
  }
  rule.discoveries = count_discoveries(p_values);
  for (std::size_t index = 0; index < changes.size(); ++index) {
    ComparedCase& compared = comparison.cases[timed[index].position];
    compared.adopt(decide(changes[index], rule, timed[index].drift));
    if (compared.change == Change::inconclusive) {
      compared.reason = advice(changes[index], rule, timed[index].drift);
    }
  }
  comparison.significance = rule.significance();
  comparison.notes.push_back(drift_note(comparison.drift, rule.threshold));
}

void add_notes(Comparison& comparison, const Input& input, std::string_view side) {
  for (const std::string& warning : input.warnings) {
    comparison.notes.push_back(warning);
  }
  if (input.results.settings.partial) {
    comparison.notes.push_back(fmt::format("The {} was stopped before its end.", side));
  }
  if (input.from_xml) {
    comparison.notes.push_back(fmt::format(
        "The {} is Catch2 XML, which holds the evidence of one process at most. Processes differ "
        "far more than the samples within one, so its ratios are shown but do not gate.",
        side));
  }
}

/// Cycles have no rounds, so a call gets no verdict on its speed. It can still break.
std::vector<ComparedCase> broken_calls(const Results& baseline, const Results& candidate) {
  std::vector<ComparedCase> broken;
  for (const CallResult& call : candidate.calls) {
    const Standing is{call.status, call.reason};
    const auto was_right = [&](const CallResult& before) {
      // A probe that failed as a whole names no implementation, and stands for all of its calls.
      return before.status == Status::ok && before.library == call.library &&
             (call.implementation.empty() ||
              (call_name(before) == call_name(call) && before.threads == call.threads));
    };
    if (is.faulty() && std::ranges::any_of(baseline.calls, was_right)) {
      ComparedCase& compared = broken.emplace_back();
      compared.library = call.library;
      compared.op = call_name(call);
      compared.threads = call.threads;
      judge_standings(compared, {Status::ok}, is);
    }
  }
  return broken;
}

}  // namespace

std::vector<SideBySide> differences_between(const Input& baseline, const Input& candidate) {
  std::vector<SideBySide> differences;
  for (const SetupDifference& row :
       setup_differences({{"baseline", {&baseline}}, {"candidate", {&candidate}}})) {
    differences.push_back({row.what, row.values[0], row.values[1]});
  }
  for (const auto& [what, field] : {std::pair{"Suite version", &RunSettings::version},
                                    std::pair{"Suite commit", &RunSettings::commit}}) {
    const std::string& before = baseline.results.settings.*field;
    const std::string& after = candidate.results.settings.*field;
    if (before != after && !before.empty() && !after.empty()) {
      differences.push_back({what, before, after});
    }
  }
  return differences;
}

Comparison compare_runs(const Input& baseline, const Input& candidate, double threshold_percent) {
  const Results before = with_foreign_cases(baseline);
  const Results after = with_foreign_cases(candidate);
  Comparison comparison{.method = "compare",
                        .baseline = baseline.name,
                        .candidate = candidate.name,
                        .threshold_percent = threshold_percent,
                        .differences = differences_between(baseline, candidate),
                        .drift = measure_drift(before.ceilings, after.ceilings)};
  add_notes(comparison, baseline, "baseline");
  add_notes(comparison, candidate, "candidate");

  std::vector<Estimate> changes;
  std::vector<TimedCase> timed;
  bool any_in_common = false;
  for (const Match& match : match_results(before, after)) {
    ComparedCase compared = identified(match.candidate ? *match.candidate : *match.baseline);
    const Standing was = standing_in(before, match.baseline, compared.library);
    const Standing is = standing_in(after, match.candidate, compared.library);
    if (!was.ran() && !is.ran()) {
      continue;
    }
    if (!was.ok() || !is.ok()) {
      judge_standings(compared, was, is);
    } else {
      set_times(compared, match);
      if (const auto change = change_over_rounds(match, compared)) {
        changes.push_back(*change);
        timed.push_back({comparison.cases.size(),
                         same_platform(before, after, compared)
                             ? drift_allowance(comparison.drift, device_of(after, compared),
                                               threshold_percent / 100)
                             : Interval{}});
      } else {
        compared.reason =
            "one process on a side is no evidence: run with --rounds 5, or use `tensorbench ab`";
      }
    }
    any_in_common = any_in_common || (was.ran() && is.ran());
    comparison.cases.push_back(std::move(compared));
  }
  const std::vector<ComparedCase> broken = broken_calls(before, after);
  comparison.cases.insert(comparison.cases.end(), broken.begin(), broken.end());
  if (!any_in_common && broken.empty()) {
    throw UsageError(fmt::format("{} and {} have no case in common", baseline.file.string(),
                                 candidate.file.string()));
  }

  if (!changes.empty()) {
    judge_changes(comparison, changes, timed);
  }
  return comparison;
}

}  // namespace tensorbench::driver
