#include "calls/probes.hpp"

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "calls/measure.hpp"

namespace tensorbench::calls {
namespace {

/// Every N runs through the same arguments, so that the costs can be compared. They are too many
/// for a CPU's branch predictor to learn.
constexpr std::size_t arguments_per_range = std::size_t{32} * 4096;

struct ProbePlan {
  std::string name;
  DType dtype;
  Range range;
  std::vector<CallCase> cases;
};

void plan_function(const Function& function, Profile profile, std::vector<ProbePlan>& plans) {
  for (const CaseGroup& group : case_groups(function, profile)) {
    const auto name = "calls/" + std::string(function.name) + "/" + std::string(group.range.name);
    auto plan = std::ranges::find(plans, name, &ProbePlan::name);
    if (plan == plans.end()) {
      plan = plans.insert(plan, {name, function.dtype, group.range, {}});
    } else if (plan->dtype != function.dtype) {
      throw std::invalid_argument("function_list.h: the implementations of " +
                                  std::string(function.name) + " differ in type");
    }
    for (const Load& load : group.loads) {
      const auto place = std::ranges::upper_bound(plan->cases, load.n, {},
                                                  [](const CallCase& one) { return one.load.n; });
      plan->cases.insert(place, {function, load});
    }
  }
}

Findings run_plan(Runner& runner, const ProbePlan& plan, std::uint64_t seed) {
  Findings findings;
  findings.calls = measure_cases(
      runner, plan.cases, random_arguments(plan.dtype, plan.range, arguments_per_range, seed));
  for (CallResult& result : findings.calls) {
    result.range = plan.range.name;
  }
  return findings;
}

}  // namespace

std::vector<Probe> make_probes(const std::vector<Function>& functions,
                               const std::shared_ptr<Runner>& runner, const Settings& settings) {
  std::vector<ProbePlan> plans;
  for (const Function& function : functions) {
    plan_function(function, settings.profile, plans);
  }
  std::vector<Probe> probes;
  probes.reserve(plans.size());
  for (const ProbePlan& plan : plans) {
    probes.push_back({plan.name, [runner, plan, seed = settings.seed] {
                        return run_plan(*runner, plan, seed);
                      }});
  }
  return probes;
}

std::string summary_lines(const std::vector<CallResult>& results) {
  std::ostringstream text;
  text.precision(4);
  text << results.at(0).clock;
  for (const CallResult& result : results) {
    text << '\n' << result.implementation << ", N " << result.n << ", threads " << result.threads;
    if (result.status != Status::ok) {
      text << ": " << result.reason;
      continue;
    }
    text << ": " << result.cycles.value() << " cycles";
    if (result.max_ulp) {
      text << ", " << *result.max_ulp << " ULP";
    }
  }
  return text.str();
}

}  // namespace tensorbench::calls
