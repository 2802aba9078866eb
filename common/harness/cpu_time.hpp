// How much CPU the process uses, thread pools included.
#pragma once

namespace tensorbench {

/// The CPU time of all live threads. The process's own clock would lag by a scheduler tick for
/// each running thread, which is longer than some cases.
double threads_cpu_ns();

/// Waits, for 0.3 s at most, until idle thread pools have stopped spinning. Otherwise they would
/// compete with the next case and count as cores that it used.
void wait_for_idle_threads();

}  // namespace tensorbench
