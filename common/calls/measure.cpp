#include "calls/measure.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "calls/sampler.hpp"

namespace tensorbench::calls {
namespace {

/// Into fresh memory, because what a baseline left there would pass for sin x where x is tiny.
Accuracy launch_and_judge(Runner& runner, const Function& function, const Problem& problem,
                          const Launch& launch) {
  Values results(function.dtype, launch.calls());
  runner.upload(problem.arguments, results);
  runner.launch(function, launch);
  runner.download(results);
  return judge_results(problem, results, runner.traits().flushes_f32);
}

void require_promise(const Function& function, const Accuracy& accuracy, CallResult& result) {
  if (!accuracy.all_written) {
    result.status = Status::wrong;
    result.reason = "some results were not written";
  } else if (accuracy.max_ulp > function.max_ulp) {
    result.status = Status::wrong;
    result.reason = "outside its promised accuracy: " + accuracy.worst;
  }
}

void verify_case(Runner& runner, const Function& function, const Problem& timed,
                 const Launch& launch, CallResult& result) {
  const Accuracy accuracy = launch_and_judge(runner, function, timed, launch);
  if (std::isinf(accuracy.max_ulp)) {
    result.reason = "no bound on the error: " + accuracy.worst;
  } else if (function.dtype != DType::s32) {
    result.max_ulp = accuracy.max_ulp;
  }
  const Problem edges(function, edge_arguments(function.dtype));
  require_promise(function, check_function(runner, function, edges, launch.threads), result);
  require_promise(function, accuracy, result);
}

std::vector<Sampler> sample_in_turns(Runner& runner, const std::vector<CallCase>& cases,
                                     const Arguments& arguments) {
  constexpr int most_passes = 1024;
  runner.upload(arguments, Values(arguments.x.dtype(), arguments.x.size()));
  std::vector<Sampler> samplers;
  for (const auto& [function, load] : cases) {
    const int passes = static_cast<int>(arguments.x.size()) / (load.threads * load.n);
    samplers.emplace_back(runner, function,
                          Launch{load.threads, load.n, std::min(passes, most_passes)});
  }
  for (bool busy = true; busy;) {
    busy = false;
    for (Sampler& sampler : samplers) {
      busy = sampler.take_turn() || busy;
    }
  }
  return samplers;
}

}  // namespace

Accuracy check_function(Runner& runner, const Function& function, const Problem& problem,
                        int threads) {
  const int n = static_cast<int>(problem.answers.size()) / threads;
  return launch_and_judge(runner, function, problem, {threads, n, 1});
}

std::vector<CallResult> measure_cases(Runner& runner, const std::vector<CallCase>& cases,
                                      const Arguments& arguments) {
  const RunnerTraits traits = runner.traits();
  const bool supported = traits.has_f64 || arguments.x.dtype() != DType::f64;
  const auto samplers =
      supported ? sample_in_turns(runner, cases, arguments) : std::vector<Sampler>();
  std::map<std::string_view, Problem> problems;
  std::vector<CallResult> results(cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const auto& [function, load] = cases[i];
    CallResult& result = results[i];
    result.device = traits.device;
    result.function = function.name;
    result.implementation = function.implementation;
    result.n = load.n;
    result.threads = load.threads;
    result.clock = traits.clock;
    if (!supported) {
      result.status = Status::unsupported;
      result.reason = "the device has no f64";
      continue;
    }
    samplers[i].report(result);
    const auto problem = problems.try_emplace(function.reference_text, function, arguments).first;
    verify_case(runner, function, problem->second, samplers[i].launch(), result);
  }
  return results;
}

}  // namespace tensorbench::calls
