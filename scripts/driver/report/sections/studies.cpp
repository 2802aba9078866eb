// Views across element types: the transpose study, and speed against error.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "report/model/figures.hpp"
#include "report/sections/by_contender.hpp"
#include "report/sections/sections.hpp"
#include "results/aggregate.hpp"
#include "support/units.hpp"

namespace tensorbench::driver {
namespace {

struct TypedContest {
  const Discipline* type = nullptr;
  const Contest* contest = nullptr;
};

/// Among the chosen disciplines, the shape that was run in the most types; the largest of those.
std::vector<TypedContest> widest_shape(const Standings& standings,
                                       const std::function<bool(const Discipline&)>& chosen) {
  std::map<std::pair<double, Shape>, std::vector<TypedContest>> by_shape;
  for (const Discipline& type : standings.disciplines) {
    if (chosen(type)) {
      for (const Contest* contest : type.decided()) {
        by_shape[{shape_volume(contest->shape), contest->shape}].push_back({&type, contest});
      }
    }
  }
  std::vector<TypedContest> widest;
  for (const auto& [shape, contests] : by_shape) {
    if (contests.size() >= widest.size()) {
      widest = contests;
    }
  }
  return widest;
}

TableCell bandwidth_cell(const Entry* entry) {
  if (entry == nullptr || !speed_of(*entry->result)) {
    return {};
  }
  const std::optional<double> speed = speed_of(*entry->result);
  const std::optional<double>& share = entry->result->ceiling_fraction;
  return {.text = format_number(*speed) + " GB/s",
          .note = share ? format_percent(*share) + " of a copy" : "",
          .classes = entry->leads ? "best" : "",
          .sort = speed,
          .link = entry->id};
}

/// Bytes a second would hide the gain of a narrow type, so speed is in elements or FLOPs.
Chart precision_chart(const Standings& standings, const std::vector<TypedContest>& contests) {
  const std::string& op = contests.front().type->op;
  const bool flops = speed_unit(op) == "GFLOP/s";
  Chart chart{.title = fmt::format("{}, {}", op, shape_text(contests.front().contest->shape)),
              .x = {"Relative error, lower is better"},
              .y = {flops ? "Throughput (GFLOP/s)" : "Throughput (elements/s)"}};
  for (const Contender& contender : standings.contenders) {
    ChartSeries series = contender_series(contender, Stroke::line);
    for (const auto& [type, contest] : contests) {
      const Entry* entry = contest->ranked(contender);
      if (entry == nullptr || !entry->result->rel_error) {
        continue;
      }
      const Result& result = *entry->result;
      const auto speed = flops ? gigaflops_per_second(result) : elements_per_second(result);
      // A log axis has no zero, so an exact answer stands just below the roundoff of f64.
      ChartPoint point = entry_point(*entry, std::max(*result.rel_error, 1e-17), speed.value_or(0));
      point.label = type->dtype + (*result.rel_error == 0 ? " exact" : "");
      point.tip += ", error " + error_text(*result.rel_error);
      point.tip += result.accumulator.empty() ? "" : ", accumulator " + result.accumulator;
      series.points.push_back(std::move(point));
    }
    std::ranges::stable_sort(series.points, {}, &ChartPoint::x);
    chart.series.push_back(std::move(series));
  }
  return chart;
}

/// Several types, or a variant such as TF32 that is far less exact than its rivals.
bool spans_precisions(const Chart& chart) {
  std::set<std::string> types;
  std::set<double> errors;
  for (const ChartSeries& series : chart.series) {
    for (const ChartPoint& point : series.points) {
      types.insert(point.label);
      errors.insert(point.x);
    }
  }
  const bool reduced = std::ranges::any_of(chart.series, [](const ChartSeries& series) {
    return !series.points.empty() && series.name.find("tf32") != std::string::npos;
  });
  return errors.size() > 1 && (types.size() > 1 || reduced);
}

}  // namespace

std::string transpose_section(const Standings& standings, Gallery& gallery) {
  const std::vector<TypedContest> study = widest_shape(standings, [](const Discipline& type) {
    return type.op == "transpose" || type.op == "conj_transpose";
  });
  if (study.size() < 2) {
    return {};
  }
  std::vector<const Contest*> contests;
  std::vector<std::string> names;
  std::vector<ContenderRow> rows;
  for (const TypedContest& typed : study) {
    contests.push_back(typed.contest);
    names.push_back(typed.type->dtype + (typed.type->op == "transpose" ? "" : ", conjugated"));
    rows.push_back({{names.back()}, typed.type->facets(), [&](const Contender& contender) {
                      return bandwidth_cell(typed.contest->ranked(contender));
                    }});
  }
  const std::string title = "transpose, " + shape_text(contests.front()->shape);
  const std::string figure =
      gallery.figure("transpose-study", speed_rows(standings, title, "transpose", contests, names),
                     {.op = "transpose"});
  return captioned("A transpose moves the same bytes as a copy, so a copy is its ceiling.",
                   figure_grid(figure) + table_html(contender_table(standings, "Type", rows)));
}

std::string precision_section(const Standings& standings, Gallery& gallery) {
  std::string figures;
  for (const Discipline& first : standings.disciplines) {
    if (!first.main) {
      continue;
    }
    const std::vector<TypedContest> contests =
        widest_shape(standings, [&](const Discipline& type) { return type.op == first.op; });
    if (contests.empty()) {
      continue;
    }
    if (const Chart chart = precision_chart(standings, contests); spans_precisions(chart)) {
      figures += gallery.figure("precision-" + first.op, chart, {.op = first.op});
    }
  }
  return captioned(
      "What each element type gains in speed and loses in accuracy. The error is the largest in "
      "the "
      "output, against a higher-precision reference on the same inputs.",
      figure_grid(figures));
}

}  // namespace tensorbench::driver
