#include "compare/views.hpp"
#include "results/json_writer.hpp"

// The writer finds these by the namespace of its own type.
namespace tensorbench::driver::json {

void fields(Writer& visit, const SideBySide& difference) {
  visit("what", difference.what);
  visit("baseline", difference.baseline);
  visit("candidate", difference.candidate);
}

void fields(Writer& visit, const Drift& drift) {
  visit("device", drift.device);
  visit("kind", drift.kind);
  visit("ratio", drift.ratio);
}

void fields(Writer& visit, const ComparedCase& compared) {
  visit("library", compared.library);
  visit("variant", compared.variant);
  visit("op", compared.op);
  visit("dtype", compared.dtype);
  visit("shape", compared.shape);
  visit("threads", compared.threads);
  visit("verdict", change_word(compared.change));
  visit("reason", compared.reason);
  visit("ratio", compared.ratio);
  visit("ci_low", compared.ci_low);
  visit("ci_high", compared.ci_high);
  visit("p_value", compared.p_value);
  visit("baseline_ns", compared.baseline_ns);
  visit("candidate_ns", compared.candidate_ns);
  visit("seconds", compared.seconds);
  visit("pair_ratios", compared.pair_ratios);
}

}  // namespace tensorbench::driver::json

namespace tensorbench::driver {

std::string comparison_json(const Comparison& comparison) {
  json::Writer visit(2);
  return visit.document([&] {
    visit("format", comparison_format);
    visit("method", comparison.method);
    visit("baseline", comparison.baseline);
    visit("candidate", comparison.candidate);
    visit("threshold_percent", comparison.threshold_percent);
    visit("significance", comparison.significance);
    visit("partial", comparison.partial);
    visit("regression", has_regression(comparison));
    visit("differences", comparison.differences);
    visit("drift", comparison.drift);
    visit("notes", comparison.notes);
    visit("cases", comparison.cases);
  });
}

}  // namespace tensorbench::driver
