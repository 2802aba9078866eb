#include "run/ledger.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "operations/selection.hpp"
#include "results/aggregate.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "views/xml.hpp"

namespace tensorbench::driver {

std::vector<Step> schedule(const Manifest& manifest) {
  const RunSettings& settings = manifest.header.settings;
  const std::size_t count = manifest.programs.size();
  std::vector<Step> steps;
  for (int round = 1; round <= *settings.rounds && count > 0; ++round) {
    for (const int threads : settings.threads) {
      steps.push_back({nullptr, threads, round});
      for (std::size_t turn = 0; turn < count; ++turn) {
        steps.push_back({&manifest.programs[(turn + round - 1) % count], threads, round});
      }
    }
  }
  return steps;
}

Manifest load_manifest(const std::filesystem::path& folder) {
  const auto file = folder / "raw/run.json";
  try {
    return manifest_from_json(read_file(file));
  } catch (const UsageError& error) {
    throw UsageError(
        fmt::format("{} holds no run to resume: raw/run.json: {}", folder.string(), error.what()));
  }
}

void save_manifest(const Manifest& manifest, const std::filesystem::path& folder) {
  write_file(folder / "raw/run.json", to_json(manifest));
}

Ledger::Ledger(const Manifest& manifest, const std::filesystem::path& folder)
    : manifest_(manifest), raw_(std::filesystem::absolute(folder) / "raw") {
  for (const Step& step : schedule(manifest)) {
    for (int number = 1; std::filesystem::exists(attempt_of(step, number).cases()); ++number) {
      absorb(step, attempt_of(step, number).records());
      absorb(step, attempt_of(step, number).deaths());
    }
  }
}

Attempt Ledger::attempt_of(const Step& step, int number) const {
  std::string name = "cpu.ceilings";
  if (step.program != nullptr) {
    name = file_stem(step.library());
    // Two odd names can have one stem.
    if (name != step.library()) {
      name += fmt::format(".{}", step.program - manifest_.programs.data());
    }
  }
  return {raw_ / fmt::format("{}.threads{}.round{}{}", name, step.threads, step.round,
                             number == 1 ? "" : fmt::format(".try{}", number))};
}

Attempt Ledger::next_attempt(const Step& step) const {
  int number = 1;
  while (std::filesystem::exists(attempt_of(step, number).cases())) {
    ++number;
  }
  return attempt_of(step, number);
}

bool Ledger::is_pending(const Step& step, const std::string& name) const {
  if (name.starts_with("ceilings/") && !manifest_.ceilings) {
    return false;
  }
  if (name.starts_with("calls/") &&
      (step.round > 1 || step.threads != manifest_.header.settings.threads.back())) {
    return false;
  }
  const Key key{step.library(), step.threads, name};
  const auto done = rounds_done_.find(key);
  return !closed_.contains(key) &&
         (done == rounds_done_.end() || !done->second.contains(step.round));
}

std::vector<std::string> Ledger::pending(const Step& step) const {
  std::vector<std::string> names{host_ceilings_probe};
  if (step.program != nullptr) {
    names = step.program->cases;
    names.insert(names.end(), step.program->probes.begin(), step.program->probes.end());
  }
  std::erase_if(names, [&](const std::string& name) { return !is_pending(step, name); });
  return names;
}

void Ledger::absorb(const Step& step, const std::filesystem::path& file) {
  const std::string text = read_file_or_empty(file);
  std::vector<Record> findings;  // A probe's findings count once it has ended.
  std::string open;
  for (const std::string_view line : split_lines(text)) {
    Record record;
    try {
      record = parse_record(line);
    } catch (const UsageError&) {
      continue;
    }
    if (record.event == "begin") {
      open = record.name;
      findings.clear();
    } else if (record.event == "result") {
      add_result(step, record.name, std::move(record.result));
    } else if (record.event == "ceiling" || record.event == "call") {
      findings.push_back(std::move(record));
    } else if (record.event == "error" || record.event == "died") {
      add_failure(step, record.name, record.reason);
    } else if (record.event == "abandoned") {
      abandon(step, record.reason);
    } else if (record.event == "end" &&
               (open.starts_with("ceilings/") || open.starts_with("calls/"))) {
      for (const Record& finding : std::exchange(findings, {})) {
        add_finding(step, finding);
      }
      rounds_done_[{step.library(), step.threads, open}].insert(step.round);
    }
  }
}

void Ledger::add_result(const Step& step, const std::string& name, Result result) {
  const Key key{step.library(), step.threads, name};
  result.library = step.library();
  result.threads = step.threads;
  if (result.status != Status::ok) {
    closed_.insert(key);
  }
  rounds_done_[key].insert(step.round);
  rounds_[key].push_back(std::move(result));
}

void Ledger::add_failure(const Step& step, const std::string& name, const std::string& reason) {
  closed_.insert({step.library(), step.threads, name});
  if (name.empty() || name.starts_with("ceilings/")) {
    append_once(warnings_[step.library()],
                name.empty() ? reason : fmt::format("{} failed: {}", name, reason));
  } else if (name.starts_with("calls/")) {
    CallResult& call = calls_.emplace_back();
    call.library = step.library();
    call.function = name.substr(name.find('/') + 1);
    call.status = Status::failed;
    call.reason = reason;
  } else {
    Result result;
    result.op = name;
    if (const auto named = parse_case_name(name)) {
      result.op = named->task.operation->name;
      result.dtype = info(named->task.dtype).name;
      result.shape = named->task.shape;
      result.variant = named->variant;
    }
    result.status = Status::failed;
    result.reason = reason;
    add_result(step, name, std::move(result));
  }
}

void Ledger::abandon(const Step& step, const std::string& reason) {
  failures_[step.library()] = reason;
  for (const std::string& name : pending(step)) {
    const Key key{step.library(), step.threads, name};
    // No case is to blame, so those that have finished a round keep it.
    if (!rounds_.contains(key)) {
      add_failure(step, name, reason);
    }
    closed_.insert(key);
  }
}

void Ledger::add_finding(const Step& step, const Record& record) {
  if (record.event == "call") {
    calls_.emplace_back(record.call).library = step.library();
    return;
  }
  const CeilingSample& sample = record.ceiling;
  auto ceiling = std::find_if(ceilings_.begin(), ceilings_.end(), [&](const Ceiling& known) {
    return known.device == sample.device && known.kind == sample.kind &&
           known.dtype == sample.dtype && known.working_set_bytes == sample.working_set_bytes &&
           known.threads == step.threads;
  });
  if (ceiling == ceilings_.end()) {
    ceiling = ceilings_.insert(
        ceiling,
        {sample.device, sample.kind, sample.dtype, sample.working_set_bytes, step.threads, 0, {}});
  }
  ceiling->per_second = std::max(ceiling->per_second, sample.per_second);
  ceiling->rounds.push_back(sample.per_second);
}

Results Ledger::results() const {
  Results results = manifest_.header;
  results.ceilings = ceilings_;
  results.calls = calls_;
  for (const PlannedProgram& program : manifest_.programs) {
    for (const int threads : results.settings.threads) {
      for (const std::string& name : program.cases) {
        if (const auto found = rounds_.find({program.library, threads, name});
            found != rounds_.end()) {
          results.results.push_back(merge_rounds(found->second));
        }
      }
    }
  }
  const auto add_warnings = [&](const std::string& library, std::vector<std::string>& list) {
    if (const auto found = warnings_.find(library); found != warnings_.end()) {
      list.insert(list.end(), found->second.begin(), found->second.end());
    }
  };
  add_warnings("", results.warnings);
  for (LibraryInfo& library : results.libraries) {
    add_warnings(library.name, library.warnings);
    if (const auto failure = failures_.find(library.name); failure != failures_.end()) {
      library.status = Status::failed;
      library.reason = failure->second;
    }
  }
  const std::vector<Step> steps = schedule(manifest_);
  results.settings.partial = std::any_of(steps.begin(), steps.end(),
                                         [&](const Step& step) { return !pending(step).empty(); });
  return results;
}

}  // namespace tensorbench::driver
