#include "report/sections/by_contender.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "report/model/figures.hpp"
#include "results/aggregate.hpp"
#include "support/units.hpp"
#include "views/xml.hpp"

namespace tensorbench::driver {
namespace {

/// The hardware's limit for each position, which a result's share of its ceiling implies.
void add_ceiling_series(const Standings& standings, const std::vector<const Contest*>& contests,
                        const std::vector<double>& positions, Chart& chart) {
  std::map<std::string, ChartSeries> ceilings;
  for (std::size_t i = 0; i < contests.size(); ++i) {
    std::map<std::string, double> highest;
    for (const Entry& entry : contests[i]->entries) {
      const Contender& contender = *entry.contender;
      const std::optional<double> speed = speed_of(*entry.result);
      if (!entry.slowdown || !speed || entry.result->ceiling_fraction.value_or(0) <= 0) {
        continue;
      }
      // A CPU device runs on the host's own cores, so the two share a line.
      const bool gpu = contender.on_gpu();
      const std::string name = standings.labelled(
          fmt::format("{} ceiling", gpu ? contender.device()->name : "CPU"), contender.setup);
      const Look look{gpu ? contender.look.hue : Look::neutral, static_cast<int>(contender.setup)};
      ceilings.try_emplace(name, ChartSeries{name, "", look, Stroke::limit});
      highest[name] = std::max(highest[name], *speed / *entry.result->ceiling_fraction);
    }
    for (const auto& [name, limit] : highest) {
      ceilings.at(name).points.push_back(chart.rows.empty() ? ChartPoint{positions[i], limit}
                                                            : ChartPoint{limit, positions[i]});
    }
  }
  for (auto& [name, series] : ceilings) {
    chart.series.push_back(std::move(series));
  }
}

}  // namespace

PageTable contender_table(const Standings& standings, const std::string& corner,
                          const std::vector<ContenderRow>& rows) {
  const auto blank = [](const TableCell& cell) { return cell.text.empty(); };
  PageTable table{.columns = table_columns({corner}), .classes = "sortable wide"};
  for (const ContenderRow& row : rows) {
    table.rows.push_back({{row.head}, row.facets});
  }
  for (const Contender& contender : standings.contenders) {
    std::vector<TableCell> cells;
    cells.reserve(rows.size());
    for (const ContenderRow& row : rows) {
      cells.push_back(row.cell(contender));
    }
    if (!std::ranges::all_of(cells, blank)) {
      table.columns.push_back(contender.column());
      for (std::size_t i = 0; i < rows.size(); ++i) {
        table.rows[i].cells.push_back(std::move(cells[i]));
      }
    }
  }
  std::erase_if(table.rows, [&](const TableRow& row) {
    return std::all_of(row.cells.begin() + 1, row.cells.end(), blank);
  });
  for (TableRow& row : table.rows) {
    for (TableCell& cell : row.cells) {
      if (blank(cell)) {
        cell = {.text = "–", .classes = "muted", .tip = cell.tip};
      }
    }
  }
  return table;
}

std::string operation_anchor(const std::string& op) { return "op-" + file_stem(op); }

TableCell discipline_cell(const Discipline& discipline) {
  return {.text = discipline.op + " " + discipline.dtype, .link = operation_anchor(discipline.op)};
}

ChartSeries contender_series(const Contender& contender, Stroke stroke) {
  return {contender.name(), contender.library, contender.look, stroke};
}

ChartPoint entry_point(const Entry& entry, double x, double y) {
  const Result& result = *entry.result;
  return {.x = x,
          .y = y,
          .tip = fmt::format("{}, {}: {}", entry.contender->name(), case_title(result),
                             format_time(*typical_ns(result))),
          .link = entry.id};
}

void add_speed_series(const Standings& standings, const std::vector<const Contest*>& contests,
                      const std::vector<double>& positions, Chart& chart) {
  const bool in_rows = !chart.rows.empty();
  for (const Contender& contender : standings.contenders) {
    ChartSeries series = contender_series(contender, in_rows ? Stroke::markers : Stroke::line);
    for (std::size_t i = 0; i < contests.size(); ++i) {
      const Entry* entry = contests[i]->ranked(contender);
      const std::optional<double> speed =
          entry != nullptr ? speed_of(*entry->result) : std::nullopt;
      if (!speed) {
        continue;
      }
      const Result& result = *entry->result;
      ChartPoint point = in_rows ? entry_point(*entry, *speed, positions[i])
                                 : entry_point(*entry, positions[i], *speed);
      point.tip += fmt::format(", {} {}", format_number(*speed), speed_unit(result.op));
      if (result.ci_low_ns > 0.0 && result.ci_high_ns > 0.0) {
        point.low = *work_amount(result) / *result.ci_high_ns;
        point.high = *work_amount(result) / *result.ci_low_ns;
      }
      series.points.push_back(std::move(point));
    }
    chart.series.push_back(std::move(series));
  }
  add_ceiling_series(standings, contests, positions, chart);
}

Chart speed_rows(const Standings& standings, std::string title, const std::string& op,
                 const std::vector<const Contest*>& contests, std::vector<std::string> names) {
  Chart chart{.title = std::move(title),
              .x = {fmt::format("Throughput ({}), higher is better", speed_unit(op))},
              .rows = std::move(names)};
  std::vector<double> positions(contests.size());
  std::iota(positions.begin(), positions.end(), 0.0);
  add_speed_series(standings, contests, positions, chart);
  return chart;
}

}  // namespace tensorbench::driver
