// Catch2 version 2 is a single header, whose implementation one source file must compile.
#if TENSORBENCH_CATCH2 == 2
#define CATCH_CONFIG_RUNNER
#include "harness/catch2/catch2.hpp"
#endif
