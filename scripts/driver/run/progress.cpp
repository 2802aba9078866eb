#include "run/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <utility>

#include "results/names.hpp"
#include "support/escape.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace tensorbench::driver {
namespace {

using namespace std::chrono_literals;

}  // namespace

Progress::Progress(const Manifest& manifest, const Ledger& ledger)
    : settings_(manifest.header.settings),
      forecast_(manifest, ledger),
      live_(is_terminal(STDERR_FILENO)) {
  std::vector<std::string> libraries;
  std::size_t cases = 0;
  for (const PlannedProgram& program : manifest.programs) {
    libraries.push_back(program.library);
    cases += (program.cases.size() - program.unsupported.size()) * settings_.threads.size();
  }
  if (!libraries.empty()) {
    note(fmt::format("Profile {}: {} in {}, on {}.", settings_.profile, counted(cases, "case"),
                     counted(*settings_.rounds, "round"), join(libraries, ", ")));
    note(fmt::format("Expect about {}.", format_duration(forecast_.seconds_left())));
  }
}

Progress::~Progress() { erase_line(); }

void Progress::begin_step(std::size_t index, const Step& step) {
  forecast_.begin_step(index);
  library_ = step.program != nullptr ? step.library() : "CPU ceilings";
  step_ = fmt::format("round {}/{}  {}{}", step.round, *settings_.rounds, library_,
                      settings_.threads.size() > 1 ? ", " + counted(step.threads, "thread") : "");
  item_.clear();
  item_began_ = Clock::now();
  show();
}

void Progress::begin_item(const std::string& name) { item_ = name; }

void Progress::finish_item(const std::string& name) {
  const auto began = std::exchange(item_began_, Clock::now());
  forecast_.finish_item(name, std::chrono::duration<double>(item_began_ - began).count());
}

void Progress::refresh() {
  // Drawing takes CPU time from what is being measured, in the terminal as well as here.
  if (Clock::now() - shown_ >= (live_ ? 1s : 20s)) {
    show();
  }
}

void Progress::note(const std::string& text) {
  erase_line();
  print_error(wrapped("", text));
}

void Progress::note_trouble(Status status, const std::string& name, const std::string& reason) {
  note(fmt::format("{}: {}: {}", status_word(status), trimmed(library_ + ' ' + name), reason));
}

void Progress::show() {
  shown_ = Clock::now();
  const std::string line =
      fmt::format("[{} left]  {}  {}", format_duration(forecast_.seconds_left()), step_, item_);
  if (live_) {
    erase_line();
    print_error(escape_terminal(line.substr(0, columns_of(STDERR_FILENO) - 1)));
  } else {
    print_error(escape_terminal(trimmed(line)) + '\n');
  }
}

void Progress::erase_line() const {
  if (live_) {
    print_error("\r\033[K");
  }
}

}  // namespace tensorbench::driver
