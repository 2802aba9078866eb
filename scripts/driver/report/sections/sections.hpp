// The sections of the report, in the order of the page. Each is empty if it has no data.
#pragma once

#include <string>
#include <vector>

#include "report/model/standings.hpp"
#include "report/sections/gallery.hpp"
#include "report/sections/part.hpp"

namespace tensorbench::driver {

/// What differs between the setups, if there are several.
Part setups_section(const Standings& standings);

/// The winners, the heat map and the overall score.
Part answer_section(const Standings& standings);

Part doubts_section(const Standings& standings, const std::vector<Input>& inputs);

/// For each operation: charts, changes of lead, the table, and the cases.
Part operations_section(const Standings& standings, Gallery& gallery);

/// Throughput against size, and by row for the shapes that no line can join.
std::string discipline_figures(const Standings& standings, const Discipline& type,
                               Gallery& gallery);

/// A card for each case of one operation, and the source that was timed.
std::string case_cards(const Standings& standings, const std::vector<const Discipline*>& types);

std::string transpose_section(const Standings& standings, Gallery& gallery);
std::string roofline_section(const Standings& standings, Gallery& gallery);
std::string precision_section(const Standings& standings, Gallery& gallery);
std::string memory_section(const Standings& standings);
std::string threads_section(const Standings& standings, Gallery& gallery);
Part calls_section(const Standings& standings, Gallery& gallery);

/// Other projects' benchmarks, under their own names.
Part foreign_section(const std::vector<Input>& inputs, Gallery& gallery);

/// The machine, the versions, the flags, and the command that repeats each run.
Part environment_section(const Standings& standings);

}  // namespace tensorbench::driver
