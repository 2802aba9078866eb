#include "calibration/laboratory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <tensorbench/description.hpp>

#include "run/process.hpp"
#include "run/programs.hpp"
#include "support/system.hpp"

namespace tensorbench::driver {
namespace {

/// Adds the filters that `words` does not have already.
std::vector<std::string> with_cases(std::vector<std::string> words) {
  words.insert(words.end(), {"--libraries", "calibration", "--sizes", "64,128,256,512,1024",
                             "--ops", "create_random,add,add_new,sin,sum,transpose,matmul"});
  if (std::ranges::find(words, "--threads") == words.end()) {
    words.insert(words.end(), {"--threads", fmt::format("1,{}", usable_cpus())});
  }
  return words;
}

std::vector<Outcome> read_outcomes(const std::filesystem::path& folder) {
  const auto comparison = nlohmann::json::parse(read_file(folder / "comparison.json"));
  std::vector<Outcome> outcomes;
  for (const auto& entry : comparison.at("cases")) {
    if (entry.at("p_value").is_null()) {
      throw UsageError("a case was not measured on both sides: " + entry.dump());
    }
    outcomes.push_back({entry.at("verdict"), entry.at("ratio"), entry.at("p_value"),
                        entry.at("baseline_ns"),
                        entry.at("seconds").is_null() ? 0 : entry.at("seconds").get<double>()});
  }
  return outcomes;
}

}  // namespace

Laboratory::Laboratory(const std::filesystem::path& folder)
    : folder_(folder.empty() ? scratch_.path() / "runs" : folder) {
  require_new_or_empty_folder(folder_);
  make_folder(folder_);
}

std::filesystem::path Laboratory::tree(const std::string& side, int extra_percent) {
  auto root = scratch_.path() / fmt::format("{}-{}", side, extra_percent);
  const auto program = program_path(root, "calibration");
  make_folder(program.parent_path());
  std::filesystem::copy_file(CALIBRATION_PROGRAM, program,
                             std::filesystem::copy_options::skip_existing);
  write_file(program.parent_path() / "extra-percent", std::to_string(extra_percent));
  return root;
}

std::filesystem::path Laboratory::drive(std::vector<std::string> words) {
  auto out = folder_ / fmt::format("{:03}-{}", ++commands_, words.front());
  words.insert(words.begin(), TENSORBENCH_DRIVER);
  words.insert(words.end(), {"--out", out});
  const std::filesystem::path log = out.string() + ".log";
  const auto exit = Process({words, log}).wait(24 * 3600);
  if (!exit || exit->signal != 0 || exit->code > 1) {
    throw UsageError(fmt::format("tensorbench {} failed: {}", words[1], last_log_line(log)));
  }
  return out;
}

std::vector<Outcome> Laboratory::ab(int extra_percent, const std::vector<std::string>& options) {
  std::vector<std::string> words{"ab",
                                 "--baseline",
                                 tree("baseline", 0),
                                 "--candidate",
                                 tree("candidate", extra_percent),
                                 "--seed",
                                 std::to_string(commands_)};
  words.insert(words.end(), options.begin(), options.end());
  return read_outcomes(drive(with_cases(words)));
}

std::filesystem::path Laboratory::stored_run(int extra_percent) {
  return drive(
      with_cases({"run", "--add", program_path(tree("candidate", extra_percent), "calibration")}));
}

std::vector<Outcome> Laboratory::compare(int extra_percent, int repeat) {
  if (!baseline_runs_.contains(repeat)) {
    baseline_runs_[repeat] = stored_run(0);
  }
  return read_outcomes(drive({"compare", baseline_runs_[repeat], stored_run(extra_percent)}));
}

}  // namespace tensorbench::driver
