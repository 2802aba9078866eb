// The program's side of `tensorbench ab`. The protocol is in docs/regressions.md. Drivers meet
// programs of other releases, so requests may be added but never changed.
#pragma once

#include <iosfwd>
#include <span>

#include "harness/measurement.hpp"

namespace tensorbench {

/// Greets, then answers each line of `requests` until they end.
void serve(std::span<OpenVariant> variants, const Settings& settings, std::istream& requests,
           const std::function<void(const std::string& line)>& send);

/// The same on standard input and output. What a library prints goes to standard error instead.
void serve(std::span<OpenVariant> variants, const Settings& settings);

}  // namespace tensorbench
