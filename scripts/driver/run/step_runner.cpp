#include "run/step_runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <utility>

#include "run/interrupt.hpp"
#include "run/process.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace tensorbench::driver {
namespace {

constexpr double poll_s = 0.2;
/// `--timeout` is for a case. Starting a device can fairly take longer than a short one.
constexpr double least_startup_s = 30;

/// Follows a file of records as it grows.
class RecordTail {
 public:
  RecordTail(std::string path, Progress& progress) : path_(std::move(path)), progress_(progress) {}

  /// Whether a case or probe has begun or ended since the last call.
  bool advance() {
    if (!file_.is_open()) {
      file_.open(path_);
    }
    bool moved = false;
    file_.clear();
    for (std::string part; std::getline(file_, part);) {
      line_ += part;
      if (!file_.eof()) {
        moved = take(std::exchange(line_, {})) || moved;
      }
    }
    return moved;
  }

  /// The case or probe that has begun and not ended, or empty.
  [[nodiscard]] const std::string& open() const { return open_; }
  /// Why a line could not be read, if one could not.
  [[nodiscard]] const std::string& complaint() const { return complaint_; }

 private:
  bool take(const std::string& line) {
    Record record;
    try {
      record = parse_record(line);
    } catch (const UsageError& error) {
      complaint_ = error.what();
    }
    if (record.event == "begin") {
      open_ = record.name;
      progress_.begin_item(open_);
    } else if (record.event == "end") {
      progress_.finish_item(std::exchange(open_, {}));
    } else if (record.result.status == Status::wrong || record.result.status == Status::failed) {
      progress_.note_trouble(record.result.status, record.name, record.reason);
    }
    return record.event == "begin" || record.event == "end";
  }

  std::string path_;
  Progress& progress_;
  std::ifstream file_;
  std::string line_;
  std::string open_;
  std::string complaint_;
};

std::vector<std::string> step_command(const Manifest& manifest, const Step& step,
                                      const Attempt& attempt) {
  std::vector<std::string> command{"/proc/self/exe", "ceilings", "--profile",
                                   manifest.header.settings.profile};
  if (step.program != nullptr) {
    command = {step.program->path,
               "--benchmark-no-analysis",
               "-r",
               "xml",
               "-o",
               attempt.file(".xml"),
               "--cases",
               attempt.cases()};
    command.insert(command.end(), manifest.arguments.begin(), manifest.arguments.end());
    if (step.round > 1) {
      command.emplace_back("--later-round");
    }
  }
  command.insert(command.end(),
                 {"--threads", std::to_string(step.threads), "--records", attempt.records()});
  return command;
}

struct Ending {
  std::string how;
  bool orderly = false;
};

/// Watches the process to its end, and ends it if it stands still for too long.
Ending supervise(Process& process, RecordTail& tail, double timeout_s, Progress& progress) {
  double still_s = 0;
  while (interrupted() == 0) {
    const auto exit = process.wait(poll_s);
    still_s = tail.advance() ? 0 : still_s + poll_s;
    if (exit) {
      return {exit->text(), exit->signal == 0 && tail.open().empty()};
    }
    const bool in_case = !tail.open().empty() && !tail.open().starts_with("ceilings/");
    const double limit_s = in_case ? timeout_s : std::max(timeout_s, least_startup_s);
    if (still_s >= limit_s) {
      process.kill();
      return {fmt::format("timed out after {} s", limit_s)};
    }
    progress.refresh();
  }
  process.kill();
  return {};
}

/// `stuck` says that the process finished nothing, so that another would get no further.
std::string death_reason(const Ending& ending, const RecordTail& tail, bool stuck,
                         const Attempt& attempt) {
  std::string reason = ending.how;
  if (stuck) {
    reason += tail.complaint().empty() ? " before its first case"
                                       : " after an invalid record (" + tail.complaint() + ")";
  } else if (tail.open().empty()) {
    reason += " outside any case";
  }
  // Warnings are printed at the start, and have nothing to do with the end.
  if (const std::string said = last_log_line(attempt.log());
      !said.empty() && !said.starts_with("warning:")) {
    reason += ": " + said;
  }
  return fmt::format("{}; log: raw/{}.log", reason, attempt.stem.filename().string());
}

}  // namespace

void run_step(const Manifest& manifest, const Step& step, Ledger& ledger, Progress& progress) {
  for (auto names = ledger.pending(step); !names.empty() && interrupted() == 0;
       names = ledger.pending(step)) {
    const Attempt attempt = ledger.next_attempt(step);
    write_file(attempt.cases(), join(names, "\n") + '\n');
    RecordTail tail(attempt.records(), progress);
    Process process({step_command(manifest, step, attempt), attempt.log()});
    const Ending ending = supervise(process, tail, manifest.timeout_s, progress);
    ledger.absorb(step, attempt.records());
    // A signal to the whole job may have ended the process too. No case is to blame for that.
    if (interrupted() != 0) {
      return;
    }

    const bool stuck = tail.open().empty() && ledger.pending(step) == names;
    if (stuck || !ending.orderly) {
      const std::string reason = death_reason(ending, tail, stuck, attempt);
      write_file(attempt.deaths(), event_record(stuck ? "abandoned" : "died", tail.open(), reason));
      ledger.absorb(step, attempt.deaths());
      progress.note_trouble(Status::failed, tail.open(), reason);
    }
    // Only a program that dies in a case that it was not asked to run leaves this unchanged.
    if (ledger.pending(step) == names) {
      return;
    }
  }
}

}  // namespace tensorbench::driver
