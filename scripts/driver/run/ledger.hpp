// What a run has done and has still to do, known from the files in raw/ and from nothing else.
// That is why a run can be killed at any moment and resumed.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "results/manifest.hpp"
#include "results/protocol.hpp"

namespace tensorbench::driver {

/// The one probe of a step that has no program.
inline constexpr const char* host_ceilings_probe = "ceilings/host";

/// One library at one thread count in one round: one process, unless that dies.
struct Step {
  const PlannedProgram* program = nullptr;  ///< Null for the CPU's ceilings.
  int threads = 1;
  int round = 1;

  [[nodiscard]] std::string library() const { return program != nullptr ? program->library : ""; }
};

/// The files of one process, by their common stem.
struct Attempt {
  std::filesystem::path stem;

  [[nodiscard]] std::string file(const char* extension) const { return stem.string() + extension; }
  [[nodiscard]] std::string cases() const { return file(".cases"); }
  [[nodiscard]] std::string records() const { return file(".jsonl"); }
  [[nodiscard]] std::string log() const { return file(".log"); }
  /// The driver's own records: what the process died in, and how.
  [[nodiscard]] std::string deaths() const { return file(".deaths.jsonl"); }
};

/// Every step in order. The libraries rotate from round to round.
std::vector<Step> schedule(const Manifest& manifest);

Manifest load_manifest(const std::filesystem::path& folder);
void save_manifest(const Manifest& manifest, const std::filesystem::path& folder);

class Ledger {
 public:
  /// Reads what the results folder holds already. The manifest must outlive the ledger.
  Ledger(const Manifest& manifest, const std::filesystem::path& folder);

  /// The cases and probes that the step has still to run.
  [[nodiscard]] std::vector<std::string> pending(const Step& step) const;

  /// The first of the step's attempts that has no files yet.
  [[nodiscard]] Attempt next_attempt(const Step& step) const;

  /// Takes in a finished file of records. A line cut off by a crash is left out.
  void absorb(const Step& step, const std::filesystem::path& file);

  /// Partial if any step has work pending.
  [[nodiscard]] Results results() const;

 private:
  using Key = std::tuple<std::string, int, std::string>;  ///< Library, threads, name.

  [[nodiscard]] Attempt attempt_of(const Step& step, int number) const;
  [[nodiscard]] bool is_pending(const Step& step, const std::string& name) const;
  void add_result(const Step& step, const std::string& name, Result result);
  void add_failure(const Step& step, const std::string& name, const std::string& reason);
  void abandon(const Step& step, const std::string& reason);
  void add_finding(const Step& step, const Record& record);

  const Manifest& manifest_;
  std::filesystem::path raw_;
  std::map<Key, std::set<int>> rounds_done_;
  std::set<Key> closed_;  ///< Not to be run again: anything but a good result.
  std::map<Key, std::vector<Result>> rounds_;
  std::vector<Ceiling> ceilings_;
  std::vector<CallResult> calls_;
  std::map<std::string, std::vector<std::string>> warnings_;  ///< By library.
  std::map<std::string, std::string> failures_;               ///< Likewise.
};

}  // namespace tensorbench::driver
