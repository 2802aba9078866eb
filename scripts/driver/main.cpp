// The command line. Each command is a struct of options and a function that gives the exit status.
#include <CLI/CLI.hpp>
#include <cstdio>

#include "support/escape.hpp"

namespace tensorbench::driver {
namespace {

constexpr int usage_status = 2;

int dispatch(int argc, char** argv) {
  CLI::App app("Which C++ library is fastest for a tensor operation, and by how much.",
               "tensorbench");
  app.set_version_flag("--version", "tensorbench " TENSORBENCH_VERSION);
  app.require_subcommand(1);
  int status = 0;
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : usage_status;
  }
  return status;
}

}  // namespace
}  // namespace tensorbench::driver

int main(int argc, char** argv) {
  using namespace tensorbench::driver;
  try {
    return dispatch(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "tensorbench: %s\n", printable(error.what()).c_str());
    return usage_status;
  }
}
