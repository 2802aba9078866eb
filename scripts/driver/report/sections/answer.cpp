// Which library to use: the winners, the heat map and the overall score.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "report/model/figures.hpp"
#include "report/model/findings.hpp"
#include "report/sections/by_contender.hpp"
#include "report/sections/sections.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace tensorbench::driver {
namespace {

TableCell winner_cell(const Contest& contest) {
  TableCell cell;
  for (const Entry* leader : contest.leaders()) {
    cell.names.push_back(leader->contender->marked());
  }
  std::string margin = cell.names.size() > 1 ? "a tie" : "unopposed";
  if (const Entry* next = runner_up(contest)) {
    // A tie is only as far ahead as its slowest member.
    cell.sort = *next->slowdown / *contest.leaders().back()->slowdown;
    margin = fmt::format("{}{} as fast as {}", cell.names.size() > 1 ? "a tie, " : "",
                         format_ratio(*cell.sort), next->contender->name());
  }
  cell.note = fmt::format("{}: {}", shape_text(contest.shape), margin);
  return cell;
}

PageTable winners_table(const std::vector<Discipline>& disciplines, bool main_types) {
  PageTable table{.columns = table_columns({"Operation", "Smallest size", "Largest size"}),
                  .classes = "sortable winners"};
  for (const Discipline& discipline : disciplines) {
    const std::vector<const Contest*> decided = discipline.decided();
    if (discipline.main == main_types && !decided.empty()) {
      const TableCell small = decided.size() > 1 ? winner_cell(*decided.front())
                                                 : TableCell{"one size only", "", "muted"};
      table.rows.push_back({{discipline_cell(discipline), small, winner_cell(*decided.back())},
                            discipline.facets()});
    }
  }
  return table;
}

std::string heat_class(double factor) {
  constexpr std::array steps{1.25, 2.0, 4.0, 10.0};
  return fmt::format("t{}", 1 + std::ranges::upper_bound(steps, factor) - steps.begin());
}

TableCell heat_cell(const Discipline& discipline, const Contender& contender) {
  const MeanSlowdown mean = mean_slowdown(discipline, contender);
  TableCell cell;
  if (mean.sizes > 0) {
    const bool partial = mean.sizes < discipline.decided().size();
    cell = {
        .text = format_ratio(mean.factor) + (partial ? "*" : ""),
        .classes = mean.leads == mean.sizes ? "best" : heat_class(mean.factor),
        .sort = mean.factor,
        .tip = fmt::format("fastest or tied at {} of {}", mean.leads, counted(mean.sizes, "size"))};
  }
  for (const Contest& contest : discipline.contests) {
    const Entry* entry = contest.find(contender);
    const std::string word = entry != nullptr ? standing_word(*entry->result) : "";
    if (word == "wrong" || word == "failed" || word == "suspect") {
      return {.text = word, .classes = "bad", .link = entry->id};
    }
  }
  return cell;
}

PageTable heat_table(const Standings& standings, bool main_types) {
  std::vector<ContenderRow> rows;
  for (const Discipline& discipline : standings.disciplines) {
    if (discipline.main == main_types) {
      rows.push_back(
          {discipline_cell(discipline), discipline.facets(),
           [&](const Contender& contender) { return heat_cell(discipline, contender); }});
    }
  }
  PageTable table = contender_table(standings, "Operation", rows);
  table.classes += " heat";
  return table;
}

std::string library_title(const Standings& standings, const Contender& contender) {
  return standings.labelled(contender.library + contender.device_suffix(), contender.setup);
}

Part overall_part(const Standings& standings, const OverallScores& overall) {
  PageTable table{.columns = table_columns({"Library"}, {"Slowdown", "Fastest or tied"}),
                  .classes = "sortable heat overall"};
  for (const LibraryScore& score : overall.scores) {
    const Contender& first = *score.first;
    table.rows.push_back({{{.names = {{library_title(standings, first), {first.look.hue}}}},
                           {.text = format_ratio(score.factor),
                            .classes = heat_class(score.factor),
                            .sort = score.factor},
                           {.text = fmt::format("{} of {}", score.leads, overall.common_cases),
                            .sort = static_cast<double>(score.leads)}},
                          {.library = first.library}});
  }
  Part part;
  part.table(table,
             fmt::format("The geometric mean of the slowdown from the best, over only the {} "
                         "that all of these libraries ran, each with its faster variant.",
                         counted(overall.common_cases, "case")));
  return part;
}

std::string headline(const Standings& standings, const OverallScores& overall) {
  if (overall.scores.empty()) {
    return {};
  }
  const LibraryScore& best = overall.scores[0];
  const LibraryScore& next = overall.scores[1];
  const double margin = next.factor / best.factor;
  const std::string scope = fmt::format("Over the {} that every ranked library ran",
                                        counted(overall.common_cases, "case"));
  // A mean of leads that are each too small to call is no lead either.
  if (margin < 1.05 || next.leads == overall.common_cases) {
    return fmt::format("{}, {} and {} are level on average.", scope,
                       library_title(standings, *best.first),
                       library_title(standings, *next.first));
  }
  return fmt::format("{}, {} is the fastest on average: {} as fast as {}.", scope,
                     library_title(standings, *best.first), format_ratio(margin),
                     library_title(standings, *next.first));
}

std::string fault_alert(const Standings& standings) {
  std::size_t faults = 0;
  for (const Contender& contender : standings.contenders) {
    faults +=
        static_cast<std::size_t>(std::ranges::count_if(contender.results, [](const Result* r) {
          return r->status == Status::wrong || r->status == Status::failed || r->suspect;
        }));
  }
  return faults == 0 ? ""
                     : fmt::format(
                           "Not ranked, because wrong, failed or suspect: {}. See \"What to "
                           "doubt\".",
                           counted(faults, "case"));
}

}  // namespace

Part answer_section(const Standings& standings) {
  Part part;
  const OverallScores overall = overall_scores(standings);
  part.paragraph(headline(standings, overall), "lead");
  part.paragraph(fault_alert(standings), "alert");

  part.table(winners_table(standings.disciplines, true),
             "The fastest at each operation. Libraries that the measurements cannot tell apart are "
             "a tie.");
  part.html += other_types(winners_table(standings.disciplines, false));
  for (std::size_t i = 0; standings.setups.size() > 1 && i < standings.setups.size(); ++i) {
    if (std::ranges::count(standings.contenders, i, &Contender::setup) > 1) {
      const std::vector<Discipline> own = standings.within(i);
      Part alone;
      alone.table(winners_table(own, true));
      alone.html += other_types(winners_table(own, false));
      part.titled(fmt::format("Within {} alone", standings.setups[i].label), alone);
    }
  }

  if (standings.contenders.size() > 1) {
    Part heat;
    heat.table(heat_table(standings, true),
               "Time over the best time at each size, as a geometric mean over the sizes. Bold is "
               "fastest or tied at every size; * marks one that ran only some of the sizes.");
    heat.html += other_types(heat_table(standings, false));
    part.titled("Slowdown from the best", heat);
  }
  part.titled("Overall", overall_part(standings, overall));
  return part;
}

}  // namespace tensorbench::driver
