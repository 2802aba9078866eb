// The charts of one operation in one element type.
#include <fmt/format.h>

#include "report/model/figures.hpp"
#include "report/model/findings.hpp"
#include "report/sections/by_contender.hpp"
#include "report/sections/sections.hpp"
#include "support/text.hpp"

namespace tensorbench::driver {
namespace {

double ladder_position(const SizeLadder& ladder, const Contest& step) {
  return ladder.regular ? static_cast<double>(step.shape[0]) : shape_volume(step.shape);
}

Chart ladder_chart(const Standings& standings, const Discipline& type, const SizeLadder& ladder) {
  const std::size_t rank = ladder.steps.front()->shape.size();
  const bool by_side = ladder.regular && rank > 1;
  Chart chart{.title = type.op + ", " + type.dtype,
              .x = {by_side ? fmt::format("Side n of {} (elements)",
                                          join(std::vector<std::string>(rank, "n"), "×"))
                            : "Size (elements)"},
              .y = {fmt::format("Throughput ({})", speed_unit(type.op))}};
  std::vector<double> positions;
  for (const Contest* step : ladder.steps) {
    positions.push_back(ladder_position(ladder, *step));
    if (by_side && ladder.steps.size() <= 12) {
      chart.x.ticks.push_back({positions.back(), std::to_string(step->shape[0])});
    }
  }
  add_speed_series(standings, ladder.steps, positions, chart);
  return chart;
}

/// A log axis flattens the gaps that decide a choice, so this one is linear.
Chart share_chart(const Standings& standings, const SizeLadder& ladder, const Chart& speeds) {
  Chart chart{.title = speeds.title + ": against the fastest",
              .x = speeds.x,
              .y = {.title = "Speed (% of the fastest)", .log = false, .includes = {0, 100}}};
  for (const Contender& contender : standings.contenders) {
    ChartSeries& series = chart.series.emplace_back(contender_series(contender, Stroke::line));
    for (const Contest* step : ladder.steps) {
      if (const Entry* entry = step->ranked(contender)) {
        series.points.push_back(
            entry_point(*entry, ladder_position(ladder, *step), 100 / *entry->slowdown));
      }
    }
  }
  return chart;
}

}  // namespace

std::string discipline_figures(const Standings& standings, const Discipline& type,
                               Gallery& gallery) {
  const SizeLadder ladder = size_ladder(type);
  const std::string name = type.op + "-" + type.dtype;
  std::string figures;
  if (!ladder.steps.empty()) {
    const Chart speeds = ladder_chart(standings, type, ladder);
    figures += gallery.figure(name, speeds, type.facets());
    if (type.main && ladder.steps.back()->ranked_count() > 1) {
      figures +=
          gallery.figure(name + "-share", share_chart(standings, ladder, speeds), type.facets());
    }
  }
  // Another type at one size is a point for the precision and transpose views, not a chart.
  if (!ladder.others.empty() && (type.main || type.contests.size() > 1)) {
    std::vector<std::string> shapes;
    shapes.reserve(ladder.others.size());
    for (const Contest* contest : ladder.others) {
      shapes.push_back(shape_text(contest->shape));
    }
    const std::string title =
        fmt::format("{}, {}{}", type.op, type.dtype, ladder.steps.empty() ? "" : ": other shapes");
    figures +=
        gallery.figure(name + "-shapes",
                       speed_rows(standings, title, type.op, ladder.others, shapes), type.facets());
  }
  return figures;
}

}  // namespace tensorbench::driver
