// Runs one step, and outlives whatever its process does.
#pragma once

#include "run/ledger.hpp"
#include "run/progress.hpp"

namespace tensorbench::driver {

/// Starts processes until the step has nothing pending or the driver is interrupted. A case that
/// crashes or hangs is recorded as failed, and a fresh process takes the rest.
void run_step(const Manifest& manifest, const Step& step, Ledger& ledger, Progress& progress);

}  // namespace tensorbench::driver
