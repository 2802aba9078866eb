// A benchmark program started with `--serve`, which runs only while it answers a request.
// docs/regressions.md has the protocol.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "results/results.hpp"
#include "run/process.hpp"

namespace tensorbench::driver {

struct Reply {
  Status status = Status::ok;
  std::string text = {};  ///< What follows the status: the figures, or the reason.
};

/// One side of a pair.
class Responder {
 public:
  Responder() = default;
  Responder(const Responder&) = delete;
  Responder& operator=(const Responder&) = delete;
  virtual ~Responder() = default;

  virtual Reply ask(const std::string& request) = 0;
};

class Server final : public Responder {
 public:
  /// Waits for the program's greeting. One that gives none fails every request, with the cause.
  Server(const std::filesystem::path& program, const std::vector<std::string>& arguments,
         std::filesystem::path log, double timeout_s);

  /// A crash, a hang and an interrupt are each `failed`, and end the process.
  Reply ask(const std::string& request) override;

  [[nodiscard]] pid_t pid() const { return process_.pid(); }

 private:
  Reply await_reply();
  Reply give_up(const std::string& cause);
  void freeze();

  std::filesystem::path log_;
  double timeout_s_;
  Process process_;
  std::string failure_;
};

}  // namespace tensorbench::driver
