// The main function of the unit-test programs.
#include "harness/catch2/session.hpp"

int main(int argc, char** argv) { return Catch::Session().run(argc, argv); }
