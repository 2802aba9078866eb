// Tables with a column, and charts with a series, for each contender.
#pragma once

#include <functional>
#include <vector>

#include "report/draw/chart.hpp"
#include "report/model/standings.hpp"

namespace tensorbench::driver {

/// A row of contender cells under a head cell.
struct ContenderRow {
  TableCell head;
  Facets facets;
  std::function<TableCell(const Contender&)> cell;
};

/// Leaves out each row and column whose cells all have no text; the other such cells get a dash.
PageTable contender_table(const Standings& standings, const std::string& corner,
                          const std::vector<ContenderRow>& rows);

/// An operation's name and type, linked to its part of the page.
TableCell discipline_cell(const Discipline& discipline);

/// The id of an operation's part of the page.
std::string operation_anchor(const std::string& op);

ChartSeries contender_series(const Contender& contender, Stroke stroke);

/// With the case's tip and link.
ChartPoint entry_point(const Entry& entry, double x, double y);

/// Throughput against `positions`, one for each contest, with intervals and each device's ceiling.
/// If `chart` has rows, the positions are their indices and throughput runs along x.
void add_speed_series(const Standings& standings, const std::vector<const Contest*>& contests,
                      const std::vector<double>& positions, Chart& chart);

/// A chart with a row for each contest.
Chart speed_rows(const Standings& standings, std::string title, const std::string& op,
                 const std::vector<const Contest*>& contests, std::vector<std::string> names);

}  // namespace tensorbench::driver
