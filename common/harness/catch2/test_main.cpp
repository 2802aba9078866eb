// The main function of the unit-test programs.
#include "harness/catch2/session.hpp"

int main(int argc, char** argv) {
  return tensorbench::catch2::run_session(argc, argv, {}, [] { return true; });
}
