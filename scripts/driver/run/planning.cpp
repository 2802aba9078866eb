#include "run/planning.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <fstream>

#include "results/names.hpp"
#include "run/ledger.hpp"
#include "run/machine.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace tensorbench::driver {
namespace {

constexpr std::uint64_t most_rounds = 10000;

int round_count(const RunOptions& options, Profile profile) {
  if (options.rounds.empty()) {
    return profile == Profile::quick ? 3 : 5;
  }
  return static_cast<int>(parse_whole_number(options.rounds, "--rounds", 1, most_rounds));
}

/// FNV-1a of the content: a rebuild that gives the same program is no change.
std::string fingerprint(const std::filesystem::path& file) {
  std::ifstream input(file, std::ios::binary);
  std::array<char, 65536> buffer;
  std::uint64_t hash = 0xCBF29CE484222325;
  while (input.read(buffer.data(), buffer.size()).gcount() > 0) {
    for (const char byte : std::string_view(buffer.data(), input.gcount())) {
      hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    }
  }
  return fmt::format("{:016x}", hash);
}

std::vector<Program> describe_added(const RunOptions& options,
                                    const std::vector<std::string>& arguments) {
  std::vector<Program> programs;
  for (const std::string& path : options.added_programs) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) {
      throw UsageError("--add: there is no program at " + path);
    }
    Program program = describe_program(path, std::filesystem::path(path).filename(), arguments);
    if (program.description.library.status == Status::failed) {
      throw UsageError(fmt::format("--add: {} is not a working benchmark program: {}", path,
                                   program.description.library.reason));
    }
    programs.push_back(std::move(program));
  }
  return programs;
}

/// What `--libraries` names, in its proper spelling.
std::vector<std::string> named_libraries(const RunOptions& options,
                                         const std::vector<Program>& added) {
  std::vector<std::string> valid = builtin_libraries();
  for (const Program& program : added) {
    append_once(valid, program.name());
  }
  std::vector<std::string> names;
  for (const std::string& word : split_list(options.filters.libraries)) {
    append_once(names, valid[parse_choice(word, valid, "library")]);
  }
  return names;
}

bool has_device(const Program& program) {
  const auto& variants = program.description.library.variants;
  return program.runs() && std::any_of(variants.begin(), variants.end(),
                                       [](const VariantInfo& variant) { return variant.device; });
}

/// A program may refuse a device that another one has. It may refuse nothing else.
void check_refusals(const Filters& filters, const std::vector<Program>& programs) {
  Filters any_device = filters;
  any_device.device.clear();
  std::string refusals;
  for (const Program& program : programs) {
    if (program.refused) {
      const Program retried = describe_program(program.path, "", program_arguments(any_device));
      if (retried.refused) {
        throw UsageError(program.name() + ": " + retried.description.library.reason);
      }
    }
    if (!program.runs()) {
      refusals += fmt::format("\n  {}: {}", program.name(), program.description.library.reason);
    }
  }
  if (!filters.device.empty() && std::none_of(programs.begin(), programs.end(), has_device)) {
    throw UsageError(fmt::format("no selected library has a device that matches '{}'{}",
                                 filters.device, refusals));
  }
}

std::vector<std::string> repeating_command(const RunOptions& options, const RunSettings& settings) {
  std::vector<std::string> command{"tensorbench", "run"};
  const auto add = [&](const char* option, const std::string& value,
                       const std::string& usual = {}) {
    if (value != usual) {
      command.insert(command.end(), {option, value});
    }
  };
  const Filters& filters = options.filters;
  add("--profile", settings.profile);
  add("--libraries", filters.libraries);
  for (const std::string& path : options.added_programs) {
    add("--add", path);
  }
  add("--ops", filters.selection.ops);
  add("--dtypes", filters.selection.dtypes);
  add("--sizes", filters.selection.sizes);
  std::vector<std::string> threads(settings.threads.size());
  std::transform(settings.threads.begin(), settings.threads.end(), threads.begin(),
                 [](int count) { return std::to_string(count); });
  add("--threads", join(threads, ","));
  add("--rounds", std::to_string(*settings.rounds));
  add("--seed", std::to_string(*settings.seed));
  add("--cache", settings.cache, "warm");
  add("--device", filters.device);
  add("--clblast-params", filters.clblast_params);
  add("--timeout", options.timeout_s, RunOptions().timeout_s);
  add("--label", options.label);
  if (options.no_ceilings) {
    command.emplace_back("--no-ceilings");
  }
  return command;
}

std::set<std::string> unsupported_cases(const ProgramDescription& description) {
  std::set<std::string> names;
  for (const std::string& name : description.cases) {
    const auto named = parse_case_name(name);
    if (named && !supports(description, named->variant, named->task.operation->name,
                           info(named->task.dtype).name)) {
      names.insert(name);
    }
  }
  return names;
}

/// What a program loads can change while its own file stays the same.
std::string loaded_versions(const LibraryInfo& library) {
  std::vector<std::string> facts{library.version};
  for (const VariantInfo& variant : library.variants) {
    append_once(facts, variant.version);
    if (variant.device) {
      append_once(facts, variant.device->name + " " + variant.device->platform);
    }
    for (const auto& [name, value] : variant.details) {
      if (name.starts_with("blas") || name.ends_with("version")) {
        append_once(facts, value);
      }
    }
  }
  return join(facts, ", ");
}

}  // namespace

std::string utc_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", ::gmtime_r(&now, &parts));
  return text.data();
}

void check_run_options(const RunOptions& options) {
  round_count(options, check_filters(options.filters).plan.profile);
  parse_positive_number(options.timeout_s, "--timeout");
  named_libraries(options, describe_added(options, {}));
  require_new_or_empty_folder(options.out);
}

std::vector<Program> describe_programs(const RunOptions& options) {
  const auto arguments =
      program_arguments(options.filters, check_filters(options.filters).threads.back());
  const std::vector<Program> added = describe_added(options, arguments);
  const std::vector<std::string> named = named_libraries(options, added);
  const auto tree = find_tree(options.build_dir);
  std::vector<Program> programs;
  for (const std::string& name : builtin_libraries()) {
    // An added program stands in for the built-in library of the same name.
    if ((named.empty() || std::count(named.begin(), named.end(), name) > 0) &&
        std::none_of(added.begin(), added.end(),
                     [&](const Program& program) { return program.name() == name; })) {
      programs.push_back(describe_program(program_path(tree, name), name, arguments));
    }
  }
  for (const Program& program : added) {
    for (const Program& other : programs) {
      if (other.name() == program.name()) {
        throw UsageError(fmt::format("--add: {} and {} both call their library '{}'",
                                     other.path.string(), program.path.string(), program.name()));
      }
    }
    programs.push_back(program);
  }
  check_refusals(options.filters, programs);
  return programs;
}

Manifest plan_run(const RunOptions& options) {
  const CheckedFilters checked = check_filters(options.filters);
  Manifest manifest;
  manifest.arguments = program_arguments(options.filters);
  manifest.timeout_s = parse_positive_number(options.timeout_s, "--timeout");
  manifest.ceilings = !options.no_ceilings && !checked.plan.tasks.empty();
  manifest.header.machine = describe_machine();

  RunSettings& settings = manifest.header.settings;
  settings.label = options.label;
  settings.started = utc_now();
  settings.version = TENSORBENCH_VERSION;
  settings.commit = tree_commit(find_tree(options.build_dir));
  settings.profile = to_string(checked.plan.profile);
  settings.threads = checked.threads;
  settings.rounds = round_count(options, checked.plan.profile);
  settings.seed = checked.seed;
  settings.cache = checked.cache;
  settings.command = repeating_command(options, settings);
  if (checked.threads.back() > manifest.header.machine.usable_cpus) {
    manifest.header.warnings.push_back(
        fmt::format("{} threads are more than the {} that this process may use.",
                    checked.threads.back(), counted(*manifest.header.machine.usable_cpus, "CPU")));
  }

  const std::vector<Program> programs = describe_programs(options);
  manifest.required = named_libraries(options, programs);
  for (const Program& program : programs) {
    manifest.header.libraries.push_back(program.description.library);
    if (std::count(options.added_programs.begin(), options.added_programs.end(),
                   program.path.string()) > 0) {
      append_once(manifest.required, program.name());
    }
    if (program.runs()) {
      manifest.programs.push_back({program.name(), std::filesystem::absolute(program.path),
                                   fingerprint(program.path), program.description.cases,
                                   program.description.probes,
                                   unsupported_cases(program.description)});
    }
  }
  return manifest;
}

Manifest plan_resumed_run(const std::filesystem::path& folder) {
  Manifest manifest = load_manifest(folder);
  std::vector<std::string> changes = machine_changes(manifest.header.machine, describe_machine());
  std::vector<std::string> arguments = manifest.arguments;
  arguments.insert(arguments.end(),
                   {"--threads", std::to_string(manifest.header.settings.threads.back())});
  for (const PlannedProgram& planned : manifest.programs) {
    if (fingerprint(planned.path) != planned.fingerprint) {
      changes.push_back(planned.path + " is not the program that the run began with");
      continue;
    }
    const Program program = describe_program(planned.path, planned.library, arguments);
    const LibraryInfo& now = program.description.library;
    const LibraryInfo* before = find_library(manifest.header, planned.library);
    if (!program.runs()) {
      changes.push_back(fmt::format("{} no longer runs: {}", planned.library, now.reason));
    } else if (before != nullptr && loaded_versions(*before) != loaded_versions(now)) {
      changes.push_back(fmt::format("{}: {}, now {}", planned.library, loaded_versions(*before),
                                    loaded_versions(now)));
    }
  }
  if (!changes.empty()) {
    throw UsageError(fmt::format("cannot resume {}: the programs or the machine have changed\n  {}",
                                 folder.string(), join(changes, "\n  ")));
  }
  return manifest;
}

}  // namespace tensorbench::driver
