#include "ab/lineup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compare/stored.hpp"
#include "run/programs.hpp"
#include "support/text.hpp"

namespace tensorbench::driver {
namespace {

/// The built-in libraries, and any other that a tree has a folder for.
std::vector<std::string> libraries_in(const BothSides<std::filesystem::path>& trees,
                                      const std::string& wanted) {
  constexpr std::string_view suffix = "-benchmark";
  std::set<std::string> found;
  for (const std::filesystem::path& tree : trees) {
    for (const auto& entry : std::filesystem::directory_iterator(tree)) {
      const std::string folder = entry.path().filename();
      if (folder.ends_with(suffix)) {
        found.insert(folder.substr(0, folder.size() - suffix.size()));
      }
    }
  }
  std::vector<std::string> known = builtin_libraries();
  for (const std::string& name : found) {
    append_once(known, name);
  }
  std::vector<std::string> named;
  for (const std::string& word : split_list(wanted)) {
    append_once(named, known[parse_choice(word, known, "library")]);
  }
  std::erase_if(known, [&](const std::string& name) { return !found.contains(name); });
  return named.empty() ? known : named;
}

/// What a program's description promises for a case.
Standing promised_standing(const Program& program, const std::string& name, const Case& named) {
  const ProgramDescription& description = program.description;
  if (!program.runs()) {
    return {description.library.status, description.library.reason};
  }
  if (std::ranges::find(description.cases, name) == description.cases.end()) {
    return {};
  }
  const bool supported =
      supports(description, named.variant, named.task.operation->name, info(named.task.dtype).name);
  return {supported ? Status::ok : Status::unsupported};
}

void enter_cases(Bout& bout, const BothSides<Program>& programs, Comparison& comparison) {
  std::vector<std::string> names = programs[0].description.cases;
  for (const std::string& name : programs[1].description.cases) {
    append_once(names, name);
  }
  for (const std::string& name : names) {
    const std::optional<Case> named = parse_case_name(name);
    if (!named) {
      append_once(comparison.notes, name + " is left out: it needs a newer tensorbench.");
      continue;
    }
    Entrant entrant{name, {}};
    entrant.compared.library = bout.library;
    entrant.compared.variant = named->variant;
    entrant.compared.op = named->task.operation->name;
    entrant.compared.dtype = info(named->task.dtype).name;
    entrant.compared.shape = named->task.shape;
    entrant.compared.threads = bout.threads;
    const Standing before = promised_standing(programs[0], name, *named);
    const Standing after = promised_standing(programs[1], name, *named);
    if (before.ok() && after.ok()) {
      bout.entrants.push_back(std::move(entrant));
    } else if (before.ok() || after.ok()) {
      judge_standings(entrant.compared, before, after);
      comparison.cases.push_back(std::move(entrant.compared));
    }
  }
}

}  // namespace

std::vector<Bout> line_up(const BothSides<std::filesystem::path>& trees, const Filters& filters,
                          Comparison& comparison) {
  const std::vector<int> thread_counts = check_filters(filters).threads;
  std::vector<Bout> bouts;
  BothSides<Input> builds;
  for (const std::string& library : libraries_in(trees, filters.libraries)) {
    for (const int threads : thread_counts) {
      Bout bout{library, threads, {}, program_arguments(filters, threads)};
      BothSides<Program> programs;
      bool skipped = false;
      for (std::size_t side = 0; side < 2; ++side) {
        bout.programs[side] = program_path(trees[side], library);
        programs[side] = describe_program(bout.programs[side], library, bout.arguments);
        const LibraryInfo& described = programs[side].description.library;
        if (threads == thread_counts.back()) {
          builds[side].results.libraries.push_back(described);
        }
        const auto note = [&](const std::string& text) {
          return fmt::format("{} in the {}: {}", library, side_names[side], text);
        };
        if (described.status == Status::skipped && !filters.libraries.empty()) {
          throw UsageError(note(described.reason));
        }
        skipped = skipped || described.status == Status::skipped;
        if (!programs[side].runs()) {
          append_once(comparison.notes, note(described.reason));
        }
        for (const std::string& warning : described.warnings) {
          append_once(comparison.notes, note(warning));
        }
      }
      if (!skipped) {
        enter_cases(bout, programs, comparison);
        bouts.push_back(std::move(bout));
      }
    }
  }
  std::erase_if(bouts, [](const Bout& bout) { return bout.entrants.empty(); });
  if (bouts.empty() && !has_regression(comparison)) {
    throw UsageError(fmt::format(
        "{} and {} have no case in common: {}", trees[0].string(), trees[1].string(),
        comparison.notes.empty()
            ? "each needs a <library>-benchmark/<library>_benchmark that has the selected cases"
            : join(comparison.notes, "; ")));
  }
  for (std::size_t side = 0; side < 2; ++side) {
    builds[side].results.settings.commit = tree_commit(trees[side]);
  }
  comparison.differences = differences_between(builds[0], builds[1]);
  return bouts;
}

}  // namespace tensorbench::driver
