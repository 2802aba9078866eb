#include "ab/server.hpp"

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "results/names.hpp"
#include "run/interrupt.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace tensorbench::driver {
namespace {

constexpr std::string_view reply_mark = "reply ";
constexpr std::string_view serve_protocol = "protocol 1";

ProcessOptions serve_options(const std::filesystem::path& program,
                             const std::vector<std::string>& arguments,
                             const std::filesystem::path& log) {
  ProcessOptions options{{std::filesystem::absolute(program), "--serve"}, log, true};
  options.arguments.insert(options.arguments.end(), arguments.begin(), arguments.end());
  return options;
}

}  // namespace

Server::Server(const std::filesystem::path& program, const std::vector<std::string>& arguments,
               std::filesystem::path log, double timeout_s)
    : log_(std::move(log)),
      timeout_s_(timeout_s),
      process_(serve_options(program, arguments, log_)) {
  const Reply greeting = await_reply();
  if (failure_.empty() && greeting.text != serve_protocol) {
    give_up(fmt::format("greeted with '{}', not '{}'", greeting.text, serve_protocol));
  }
}

Reply Server::ask(const std::string& request) {
  if (!failure_.empty()) {
    return {Status::failed, failure_};
  }
  process_.write_line(request);  // A program that has died shows in the reply.
  process_.signal(SIGCONT);
  return await_reply();
}

Reply Server::await_reply() {
  // A library may print while it loads, before the program has moved its output out of the way.
  while (const auto line = process_.read_line(timeout_s_)) {
    const std::size_t mark = line->find(reply_mark);
    if (mark == std::string::npos) {
      continue;
    }
    const std::string reply = line->substr(mark + reply_mark.size()) + ' ';
    const std::size_t space = reply.find(' ');
    if (const auto status = status_of_word(reply.substr(0, space))) {
      freeze();
      return {*status, std::string(trimmed(reply.substr(space)))};
    }
  }
  if (interrupted() != 0) {
    return give_up("interrupted");
  }
  const auto exit = process_.wait(1);
  return give_up(exit ? exit->text() : "timed out after " + format_duration(timeout_s_));
}

Reply Server::give_up(const std::string& cause) {
  process_.kill();
  const std::string last_words = last_log_line(log_);
  failure_ = cause + (last_words.empty() ? "" : "; its log ends: " + last_words);
  return {Status::failed, failure_};
}

/// Thread pools spin for a while after their work, each by rules of its own. Only a signal stops
/// them all, and the kernel reports the stop once the last thread has left its CPU.
void Server::freeze() {
  constexpr int most_tries = 10'000;
  constexpr useconds_t pause_us = 20;
  siginfo_t state{};
  for (int tries = 0; tries < most_tries && state.si_pid == 0; ++tries) {
    process_.signal(SIGSTOP);
    ::usleep(pause_us);
    ::waitid(P_PID, static_cast<id_t>(pid()), &state, WSTOPPED | WEXITED | WNOHANG | WNOWAIT);
  }
}

}  // namespace tensorbench::driver
